/*
 * Buffers of Gesso's own that data passes through on the GPU. Each is kept while it is in use, so
 * that a program which needs one in every frame allocates nothing.
 */
#ifndef GSO_SCRATCH_BUFFERS_H
#define GSO_SCRATCH_BUFFERS_H

#include "common/device/device_buffer.h"

typedef enum gso_scratch_use {
    GSO_SCRATCH_COPY,
    GSO_SCRATCH_COMMANDS,
    GSO_SCRATCH_COUNTER,
    GSO_SCRATCH_USES
} gso_scratch_use;

/*
 * It has at least `size` bytes, which hold anything. If it takes the place of a smaller one, that
 * lasts until the open passes have run. NULL on failure.
 */
gso_device_buffer *gso_scratch_buffer(gso_scratch_use use, size_t size);

/* See modules.h. */
void gso_scratch_buffers_collect(uint64_t finished);
void gso_scratch_buffers_close(void);
void gso_scratch_buffers_stop(void);

#endif
