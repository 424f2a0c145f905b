/*
 * Memory that the host fills and the GPU reads once, such as uniforms and per-draw data. A ring is
 * a set of buffers, its blocks, that are filled in turn and used again when the GPU is done with
 * them.
 */
#ifndef GSO_RINGS_H
#define GSO_RINGS_H

#include "common/seam/backend.h"

/* Apart, because APIs limit which uses one buffer can have, and their lifetimes differ. */
typedef enum gso_ring {
    GSO_RING_INSTANCES,
    GSO_RING_LEASED, /* instances too, which are written in place: see gso_ring_lease */
    GSO_RING_UNIFORMS,
    GSO_RING_COMMANDS,
    GSO_RING_STORAGE,
    GSO_RING_TRANSIENT,
    GSO_RING_QUEUED, /* transient too, for other threads than the device's: only under gso_lock */
    GSO_RING_STAGING,
    GSO_RING_COUNT
} gso_ring;

/* Sets `size` bytes aside, for the caller to fill from the start, at once at least in part. */
bool gso_ring_reserve(gso_ring ring, size_t size, gso_buffer_span *span);
/* The same, from an offset that is a multiple of `step`. */
bool gso_ring_reserve_on(gso_ring ring, size_t size, uint32_t step, gso_buffer_span *span);
/* On the device thread. The API gets a block of GSO_RING_QUEUED only now. */
bool gso_ring_fill(gso_buffer *buffer, size_t offset, gesso_bytes data);
bool gso_ring_push(gso_ring ring, gesso_bytes data, gso_buffer_span *span);

/*
 * Sets room aside for the caller to write through `span->buffer->mapped`, and never to read. False,
 * and perhaps with no error, if there is none like that. Once the caller knows how much it has
 * used, the second function gives the rest back, unless a later lease has followed it.
 */
bool gso_ring_lease(size_t size, gso_buffer_span *span);
void gso_ring_end_lease(const gso_buffer_span *span, size_t used);

/* No submission after `serial` will read the ring's full blocks. */
void gso_ring_submitted(gso_ring ring, uint64_t serial);
/* That, for the rings that an open pass can still be using. */
void gso_rings_of_passes_submitted(uint64_t serial);
void gso_rings_collect(uint64_t finished);
void gso_rings_close(void);

#endif
