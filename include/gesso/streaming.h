/**
 * @file
 * Texture uploads that are spread over frames, and can be fed by loader threads.
 *
 * A loader takes memory from gesso_staging_create, decodes texels into it, and hands it to
 * gesso_texture_stream.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_STREAMING_H
#define GESSO_STREAMING_H

#include <gesso/texture.h>

/** Host memory for a loader to decode into. One thread at a time may use it. */
typedef struct gesso_staging gesso_staging;

/** What gesso_texture_stream writes. */
typedef struct gesso_stream_desc {
    gesso_region region;    /**< Zero means the whole first layer of the top level. */
    gesso_staging *staging; /**< Holds the region's texels. It must not be NULL. */
    gesso_pitch pitch;      /**< How they are laid out. Zero means tightly packed. */
    bool generate_mips;     /**< Makes the lower levels once the whole region has arrived. */
} gesso_stream_desc;

/**
 * Allocates `size` bytes of staging memory, or returns NULL.
 *
 * Errors: GESSO_ERROR_LIMIT for a size of 0.
 *
 * Threads: any, with or without a device.
 */
GESSO_API gesso_staging *gesso_staging_create(size_t size);

/**
 * Returns the bytes to fill.
 *
 * Threads: any, with or without a device.
 */
GESSO_API void *gesso_staging_data(gesso_staging *staging);

/**
 * Frees staging memory that was never given to gesso_texture_stream. NULL is ignored.
 *
 * Threads: any, with or without a device.
 */
GESSO_API void gesso_staging_destroy(gesso_staging *staging);

/**
 * Queues a write to a texture. Gesso owns the staging memory from here on, even if the call fails.
 *
 * Each gesso_frame_end or gesso_poll sends the oldest queued rows of texels, up to
 * gesso_desc.streaming_budget bytes but always at least one row. Draws sample whatever has arrived.
 * Any other transfer of the texture, or a pass that draws to it, first sends all that is queued for
 * it.
 *
 * Errors: those of gesso_texture_write, and GESSO_ERROR_USAGE for `generate_mips` on a texture with
 * `manual_mips`.
 *
 * Threads: any. On another thread than the device's, the write is checked later: the call returns
 * true, and an error is reported on the device thread.
 */
GESSO_API bool gesso_texture_stream(gesso_texture texture, const gesso_stream_desc *desc);

/** Returns true if nothing is queued for the texture, so that draws see all that was streamed. */
GESSO_API bool gesso_texture_ready(gesso_texture texture);

#endif
