/* The queue of texture writes that are spread over frames. */
#ifndef GSO_STREAMING_H
#define GSO_STREAMING_H

#include "common/texture/texture.h"

/* Sends the oldest rows that fit in so many bytes, and at least one. */
bool gso_streaming_advance(size_t whole_budget);
/* Sends all that is queued for the texture, before something else changes or reads it. */
bool gso_streaming_send_all(gso_texture_object *owner);
/* That, as a transfer: after what the open passes have done with the texture. */
bool gso_streaming_flush(gso_texture_object *owner);
void gso_streaming_shutdown(void);

/* What was sent of the queued writes went with a lost device. */
void gso_streaming_restart(void);

#endif
