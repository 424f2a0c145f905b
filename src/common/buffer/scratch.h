/* The scratch buffers, of which there is one for each use. */
#ifndef GSO_SCRATCH_BUFFERS_H
#define GSO_SCRATCH_BUFFERS_H

#include "common/device/device_buffer.h"
#include "common/device/scratch.h"

/*
 * It has at least `size` bytes, which hold anything. If it takes the place of a smaller one, that
 * lasts until the open passes have run. NULL on failure.
 */
gso_device_buffer *gso_scratch_buffer(gso_scratch_use use, size_t size);

#endif
