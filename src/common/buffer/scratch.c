#include "common/buffer/scratch.h"

#include "common/buffer/buffer.h"
#include "common/device/device.h"
#include "common/device/submissions.h"

#include <string.h>

typedef struct scratch {
    gso_buffer_object *buffer;
    uint64_t used_in; /* a submission */
} scratch;

static scratch kept[GSO_SCRATCH_USES];

static const uint32_t usages[GSO_SCRATCH_USES] = {
    [GSO_SCRATCH_COPY] = GESSO_BUFFER_VERTEX,
    [GSO_SCRATCH_COMMANDS] = GESSO_BUFFER_STORAGE | GESSO_BUFFER_INDIRECT,
    [GSO_SCRATCH_COUNTER] = GESSO_BUFFER_STORAGE,
};

static void release(scratch *unwanted) {
    if (unwanted->buffer) {
        gso_release(&unwanted->buffer->object);
        unwanted->buffer = NULL;
    }
}

static bool grow(gso_scratch_use use, size_t size) {
    static const char label[] = "gesso scratch";
    size_t doubled = kept[use].buffer ? 2 * kept[use].buffer->size : 0;
    size = GSO_MAX(size, GSO_MIN(doubled, gso_device.caps.max_buffer_size));
    gso_buffer_object *larger = gso_check_buffer_size(label, size) &&
                                        gso_allow_device_memory(gso_device_buffer_size(size), label)
                                    ? gso_spare_buffer(size, usages[use], label)
                                    : NULL;
    if (larger) {
        gso_retire_handle(&larger->object);
        release(&kept[use]);
        kept[use].buffer = larger;
    }
    return larger != NULL;
}

gso_device_buffer *gso_scratch_buffer(gso_scratch_use use, size_t size) {
    scratch *wanted = &kept[use];
    if ((!wanted->buffer || wanted->buffer->size < size) && !grow(use, size)) {
        return NULL;
    }
    wanted->used_in = gso_current_submission();
    /* So a copy from it never writes to the target's host copy. */
    wanted->buffer->memory.unkept = true;
    return &wanted->buffer->memory;
}

void gso_scratch_buffers_collect(uint64_t finished) {
    for (scratch *each = kept; each < kept + GSO_SCRATCH_USES; each++) {
        if (finished > each->used_in + GSO_IDLE_SUBMISSIONS) {
            release(each);
        }
    }
}

void gso_scratch_buffers_close(void) {
    for (scratch *each = kept; each < kept + GSO_SCRATCH_USES; each++) {
        each->used_in = 0;
    }
}

void gso_scratch_buffers_stop(void) {
    memset(kept, 0, sizeof kept);
}
