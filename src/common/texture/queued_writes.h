/* The writes of gesso_texture_stream, which wait in a queue and are spread over frames. */
#ifndef GSO_QUEUED_WRITES_H
#define GSO_QUEUED_WRITES_H

#include "common/texture/texture.h"

/* Sends the oldest rows that fit in so many bytes, and at least one. */
bool gso_send_queued_bytes(size_t whole_budget);
/* Sends all that is queued for the texture, before something else changes or reads it. */
bool gso_send_queued_writes(gso_texture_object *owner);
/* That, as a transfer: after what the open passes have done with the texture. */
bool gso_order_queued_writes(gso_texture_object *owner);

/* See modules.h. After a close, each write starts again from its first row. */
void gso_queued_writes_close(void);
void gso_queued_writes_stop(void);

#endif
