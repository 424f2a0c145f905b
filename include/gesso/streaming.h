/* Uploads spread over frames, fed by loader threads. */
#ifndef GESSO_STREAMING_H
#define GESSO_STREAMING_H

#include <gesso/texture.h>

/* Memory for a loader to decode into. It belongs to one thread at a time. */
typedef struct gesso_staging gesso_staging;

typedef struct gesso_stream_desc {
    gesso_region region;
    gesso_staging *staging;
    gesso_pitch pitch;
    bool generate_mips; /* once the region has arrived */
} gesso_stream_desc;

/* NULL on failure. Any thread, at any time. Errors: LIMIT for a size of 0. */
GESSO_API gesso_staging *gesso_staging_create(size_t size);

/* The bytes to fill. Any thread, at any time. */
GESSO_API void *gesso_staging_data(gesso_staging *staging);

/* Frees staging memory that was never streamed; NULL is allowed. Any thread, at any time. */
GESSO_API void gesso_staging_destroy(gesso_staging *staging);

/*
 * Queues a write, and owns the staging memory from here on, even if it fails. Each
 * gesso_frame_end or gesso_poll sends the oldest rows, up to gesso_desc.streaming_budget and at
 * least one. Draws see what has arrived; any other transfer or drawing to the texture first sends
 * all that is queued for it. Any thread. The errors are those of gesso_texture_write; for a call
 * on another thread they are reported later, on the device thread.
 */
GESSO_API bool gesso_texture_stream(gesso_texture texture, const gesso_stream_desc *desc);

/* True when nothing is queued for the texture, so that draws see all that was streamed. */
GESSO_API bool gesso_texture_ready(gesso_texture texture);

#endif
