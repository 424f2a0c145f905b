#include "common/buffer/scratch.h"

#include "common/buffer/buffer.h"
#include "common/device/device.h"
#include "common/device/submissions.h"

static const uint32_t usages[GSO_SCRATCH_TEXTURES] = {
    [GSO_SCRATCH_COPY] = GESSO_BUFFER_VERTEX,
    [GSO_SCRATCH_COMMANDS] = GESSO_BUFFER_STORAGE | GESSO_BUFFER_INDIRECT,
    [GSO_SCRATCH_COUNTER] = GESSO_BUFFER_STORAGE,
};

static gso_buffer_object *grow(gso_scratch_use use, size_t old_size, size_t size) {
    static const char label[] = "gesso scratch";
    size = GSO_MAX(size, GSO_MIN(2 * old_size, gso_device.caps.max_buffer_size));
    gso_buffer_object *larger = gso_check_buffer_size(label, size) &&
                                        gso_allow_device_memory(gso_device_buffer_size(size), label)
                                    ? gso_spare_buffer(size, usages[use], label)
                                    : NULL;
    if (larger) {
        gso_retire_handle(&larger->object);
        gso_scratch_release(&gso_kept_scratch[use]);
    }
    return larger;
}

gso_device_buffer *gso_scratch_buffer(gso_scratch_use use, size_t size) {
    gso_buffer_object *buffer = (gso_buffer_object *)gso_kept_scratch[use].object;
    if (!buffer || buffer->size < size) {
        buffer = grow(use, buffer ? buffer->size : 0, size);
    }
    if (!buffer) {
        return NULL;
    }
    gso_kept_scratch[use] = (gso_scratch){&buffer->object, gso_current_submission()};
    /* So a copy from it never writes to the target's host copy. */
    buffer->memory.unkept = true;
    return &buffer->memory;
}
