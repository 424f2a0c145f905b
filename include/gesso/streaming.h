/**
 * @file
 * Uploads to textures, buffers and meshes that are spread over frames.
 *
 * A loader takes memory from gesso_staging_create, decodes into it, and hands it to a call that
 * streams. Gesso owns the memory from then on, even if that call fails.
 *
 * A stream to a resource that an open pass writes comes after what the pass has recorded. If the
 * pass cannot be split at once, the stream is held back as a write is, and is then sent whole.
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
 * Errors: GESSO_ERROR_LIMIT for a size that no machine has.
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
 * Frees staging memory that was never streamed. NULL is ignored.
 *
 * Threads: any, with or without a device.
 */
GESSO_API void gesso_staging_destroy(gesso_staging *staging);

/**
 * Queues a write to a texture.
 *
 * Each gesso_frame_end or gesso_poll sends the oldest queued rows of texels, up to
 * gesso_desc.streaming_budget bytes but always at least one row. Draws sample whatever has arrived.
 * Any other transfer of the texture, or a pass that draws to it, first sends all that is queued for
 * it.
 *
 * Errors: those of gesso_texture_write, and GESSO_ERROR_USAGE for `generate_mips` on a texture with
 * `manual_mips`.
 *
 * Threads: any.
 */
GESSO_API bool gesso_texture_stream(gesso_texture texture, const gesso_stream_desc *desc);

/**
 * Returns true if nothing is queued for the texture, so that draws see all that was streamed.
 *
 * Threads: any.
 */
GESSO_API bool gesso_texture_ready(gesso_texture texture);

/**
 * Queues a write of all the staging memory to a buffer, from `offset` on. It is sent a few bytes at
 * a time, as gesso_texture_stream sends rows. A dispatch that can write the buffer sends the rest.
 *
 * Errors: those of gesso_buffer_write.
 *
 * Threads: any.
 */
GESSO_API bool gesso_buffer_stream(gesso_buffer buffer, size_t offset, gesso_staging *staging);

/**
 * Returns true if nothing is queued for the buffer.
 *
 * Threads: any.
 */
GESSO_API bool gesso_buffer_ready(gesso_buffer buffer);

/**
 * Queues a write of the vertices in the staging memory to one stream of a mesh, from vertex number
 * `first` on. To make a mesh that has room for them, set gesso_mesh_desc.vertex_count.
 *
 * Errors: those of gesso_mesh_write_vertices.
 *
 * Threads: any.
 */
GESSO_API bool gesso_mesh_stream_vertices(gesso_mesh mesh, uint32_t stream, uint32_t first,
                                          gesso_staging *staging);

/**
 * Queues a write of the indices in the staging memory to a mesh, from index number `first` on.
 *
 * Errors: those of gesso_mesh_write_indices.
 *
 * Threads: any.
 */
GESSO_API bool gesso_mesh_stream_indices(gesso_mesh mesh, uint32_t first, gesso_staging *staging);

/**
 * Returns true if nothing is queued for the mesh. Until then, a draw sees a part of what was
 * streamed.
 *
 * Threads: any.
 */
GESSO_API bool gesso_mesh_ready(gesso_mesh mesh);

#endif
