/* Memory that the host fills and the GPU reads once: blocks that are filled in turn and reused. */
#ifndef GSO_STREAMS_H
#define GSO_STREAMS_H

#include "common/seam/backend.h"

/* Apart, because APIs limit which uses one buffer can have, and their lifetimes differ. */
typedef enum gso_stream {
    GSO_STREAM_INSTANCES,
    GSO_STREAM_UNIFORMS,
    GSO_STREAM_COMMANDS,
    GSO_STREAM_STORAGE,
    GSO_STREAM_TRANSIENT,
    GSO_STREAM_STAGING,
    GSO_STREAM_COUNT
} gso_stream;

/* Sets `size` bytes aside, for the caller to fill from the start, at once at least in part. */
bool gso_stream_reserve(gso_stream stream, size_t size, gso_buffer_span *span);
bool gso_stream_push(gso_stream stream, gesso_bytes data, gso_buffer_span *span);

/* No submission after `serial` will read the stream's full blocks. */
void gso_stream_submitted(gso_stream stream, uint64_t serial);
/* That, for the streams that an open pass can still be using. */
void gso_streams_of_passes_submitted(uint64_t serial);
void gso_streams_collect(uint64_t finished);
void gso_streams_shutdown(void);

#endif
