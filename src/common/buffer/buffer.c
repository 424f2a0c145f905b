#include "common/buffer/buffer.h"

#include "common/device/device.h"
#include "common/device/rings.h"
#include "common/device/submissions.h"
#include "common/device/upward.h"

enum {
    GEOMETRY_USAGE = GESSO_BUFFER_VERTEX | GESSO_BUFFER_INDEX,
    ALL_USAGE = GEOMETRY_USAGE | GESSO_BUFFER_STORAGE | GESSO_BUFFER_INDIRECT
};

/* One for each ring block that this frame has used, the latest first. */
static gso_buffer_object *transients;

static void free_buffer(gso_object *object) {
    gso_device_buffer_destroy(&((gso_buffer_object *)object)->memory);
}

static const gso_class buffer_class = {GSO_BUFFER, sizeof(gso_buffer_object), NULL, free_buffer};

static bool check_size(const char *label, size_t size) {
    return (size > 0 && size <= gso_device.caps.max_buffer_size) ||
           gso_fail(GESSO_ERROR_LIMIT, "buffer \"%s\" has a size of %zu; it must be from 1 to %zu",
                    label, size, gso_device.caps.max_buffer_size);
}

static bool check_desc(const gesso_buffer_desc *desc) {
    size_t size = desc->size;
    const char *label = gso_or_unlabelled(desc->label);
    gso_name_subject("buffer", desc->label);
    if (!gso_check_bytes("data", desc->data) || !check_size(label, size) ||
        !gso_check_bits("usage", desc->usage, ALL_USAGE)) {
        return false;
    }
    if (desc->data.size > size) {
        return gso_fail(GESSO_ERROR_SIZE, "buffer \"%s\" has a size of %zu, but %zu bytes of data",
                        label, size, desc->data.size);
    }
    return gso_check_support("indirect draws",
                             gso_device.caps.indirect || !(desc->usage & GESSO_BUFFER_INDIRECT));
}

gso_buffer_object *gso_buffer_create(const gesso_buffer_desc *desc) {
    gso_buffer_object *buffer = gso_object_create(&buffer_class, desc->label);
    if (!buffer) {
        return NULL;
    }
    gso_device_buffer *memory = &buffer->memory;
    buffer->base = &memory->base;
    buffer->size = desc->size;
    buffer->usage = desc->usage;
    if (!gso_device_buffer_create(memory, desc->size, desc->usage, buffer->object.label) ||
        !gso_device_buffer_write(memory, 0, desc->data) ||
        !gso_device_buffer_zero(memory, desc->data.size, desc->size - desc->data.size)) {
        gso_object_destroy(&buffer->object);
        return NULL;
    }
    return buffer;
}

bool gso_enlarge_buffer(gso_device_buffer *buffer, size_t size) {
    gso_buffer_object *spare = gso_object_create(&buffer_class, NULL);
    if (!spare) {
        return false;
    }
    bool made =
        gso_device_buffer_create(&spare->memory, size, buffer->base.usage, buffer->base.label);
    if (made) {
        gso_device_buffer_copy(&spare->memory, 0,
                               (gso_buffer_span){&buffer->base, 0, buffer->base.size});
        gso_device_buffer old = *buffer;
        *buffer = spare->memory;
        spare->memory = old;
    }
    gso_object_destroy(&spare->object);
    return made;
}

gesso_buffer gesso_buffer_create(const gesso_buffer_desc *desc) {
    if (!gso_enter(__func__) || !gso_check_pointer("desc", desc)) {
        return (gesso_buffer){0};
    }
    gesso_buffer_desc resolved = *desc;
    resolved.size = desc->size ? desc->size : desc->data.size;
    resolved.usage = gso_or_default(desc->usage, GEOMETRY_USAGE);
    const gso_buffer_object *buffer = check_desc(&resolved) ? gso_buffer_create(&resolved) : NULL;
    return (gesso_buffer){buffer ? gso_id(&buffer->object) : 0};
}

static bool check_plain(const gso_buffer_object *buffer) {
    return !buffer->base->ring ||
           gso_fail(GESSO_ERROR_USAGE, "a transient range can only be drawn from");
}

gso_buffer_object *gso_plain_buffer(gesso_buffer buffer) {
    gso_buffer_object *found = gso_resolve(GSO_BUFFER, sizeof *found, buffer.id);
    return found && check_plain(found) ? found : NULL;
}

void gesso_buffer_destroy(gesso_buffer buffer) {
    gso_buffer_object *found = gso_enter_destroy(__func__, &buffer_class, buffer.id);
    if (found && check_plain(found)) {
        gso_destroy_and_pace(&found->object, 0);
    }
}

bool gso_check_inside(const gso_buffer_object *buffer, size_t offset, size_t size) {
    size_t total = buffer->size;
    return gso_fits(offset, size, total) ||
           gso_fail(GESSO_ERROR_RANGE, "%zu bytes at %zu lie outside the %zu of buffer \"%s\"",
                    size, offset, total, gso_label(&buffer->object));
}

static const char *usage_name(uint32_t usage) {
    switch (usage) {
    case GESSO_BUFFER_VERTEX:
        return "GESSO_BUFFER_VERTEX";
    case GESSO_BUFFER_INDEX:
        return "GESSO_BUFFER_INDEX";
    case GESSO_BUFFER_STORAGE:
        return "GESSO_BUFFER_STORAGE";
    default:
        return "GESSO_BUFFER_INDIRECT";
    }
}

bool gso_resolve_range(gesso_buffer_range range, uint32_t usage, size_t alignment,
                       gso_buffer_part *part) {
    gso_buffer_object *buffer = gso_resolve(GSO_BUFFER, sizeof *buffer, range.buffer.id);
    if (!buffer || (!(usage & GEOMETRY_USAGE) && !check_plain(buffer))) {
        return false;
    }
    const char *label = gso_label(&buffer->object);
    if (usage & ~buffer->usage) {
        return gso_fail(GESSO_ERROR_USAGE, "buffer \"%s\" was made without %s", label,
                        usage_name(usage));
    }
    if (range.offset % alignment != 0) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "offset %zu in buffer \"%s\" is no multiple of %zu",
                        range.offset, label, alignment);
    }
    size_t total = buffer->size;
    bool has_length = range.length.set || range.length.value;
    if (!has_length && range.offset >= total) {
        return gso_fail(GESSO_ERROR_RANGE,
                        "offset %zu leaves none of the %zu bytes of buffer \"%s\"", range.offset,
                        total, label);
    }
    size_t size = has_length ? (size_t)GSO_MIN(range.length.value, SIZE_MAX) : total - range.offset;
    *part = (gso_buffer_part){buffer, {buffer->base, range.offset, size}};
    return gso_check_inside(buffer, range.offset, size);
}

bool gesso_buffer_write(gesso_buffer buffer, size_t offset, gesso_bytes data) {
    gso_buffer_object *target = gso_enter_transfer(__func__) ? gso_plain_buffer(buffer) : NULL;
    if (!target || !gso_check_bytes("data", data) || !gso_check_inside(target, offset, data.size)) {
        return false;
    }
    if (data.size > 0 && (!gso_order_transfer(&target->object, NULL) ||
                          !gso_device_buffer_write(&target->memory, offset, data))) {
        return false;
    }
    if (data.size == target->size && target->memory.copy) {
        target->memory.unkept = false;
    }
    return true;
}

bool gesso_buffer_copy(gesso_buffer target, size_t offset, gesso_buffer_range source) {
    gso_buffer_object *to = gso_enter_transfer(__func__) ? gso_plain_buffer(target) : NULL;
    gso_buffer_part from;
    if (!to || !gso_resolve_range(source, 0, 1, &from) ||
        !gso_check_inside(to, offset, from.span.size)) {
        return false;
    }
    if (from.buffer == to) {
        return gso_fail(GESSO_ERROR_FEEDBACK, "buffer \"%s\" cannot be copied to itself",
                        gso_label(&to->object));
    }
    if (from.span.size == 0) {
        return true;
    }
    if (!gso_order_transfer(&to->object, &from.buffer->object)) {
        return false;
    }
    /* After a copy over all of it, only the source counts. */
    to->memory.unkept &= from.span.size < to->size;
    gso_device_buffer_copy(&to->memory, offset, from.span);
    return gso_pace(0);
}

static gso_buffer_object *transient_for(gso_buffer *block) {
    if (transients && transients->base == block) {
        return transients;
    }
    gso_buffer_object *transient = gso_object_create(&buffer_class, "transient, for one frame");
    if (transient) {
        transient->base = block;
        transient->usage = GEOMETRY_USAGE;
        transient->next_transient = transients;
        transients = transient;
    }
    return transient;
}

gesso_buffer_range gesso_transient(gesso_bytes data) {
    gso_buffer_span span;
    if (!gso_enter(__func__) || !gso_check_bytes("data", data) ||
        (data.size > 0 && !check_size("transient", data.size)) ||
        !gso_ring_push(GSO_RING_TRANSIENT, data, &span)) {
        return (gesso_buffer_range){0};
    }
    gso_buffer_object *transient = transient_for(span.buffer);
    if (!transient) {
        return (gesso_buffer_range){0};
    }
    atomic_store_explicit(&transient->size, span.offset + span.size, memory_order_relaxed);
    gso_device.stats.bytes_uploaded += data.size;
    return (gesso_buffer_range){{gso_id(&transient->object)}, span.offset, GESSO_SET(span.size)};
}

void gso_transients_expire(void) {
    for (; transients; transients = transients->next_transient) {
        gso_object_destroy(&transients->object);
    }
}

void gso_buffers_close(void) {
    GSO_EACH_OBJECT (gso_buffer_object, buffer, GSO_BUFFER) {
        buffer->object.contents_lost |= gso_device_buffer_release(&buffer->memory);
    }
}

bool gso_buffers_open(void) {
    GSO_EACH_OBJECT (gso_buffer_object, buffer, GSO_BUFFER) {
        if (!gso_device_buffer_restore(&buffer->memory)) {
            return false;
        }
    }
    return true;
}

gso_buffer *gso_export_buffer(const char *call, gesso_buffer buffer) {
    gso_buffer_object *found = gso_enter_transfer(call) ? gso_plain_buffer(buffer) : NULL;
    if (!found || !gso_order_transfer(NULL, &found->object)) {
        return NULL;
    }
    /* The program may be about to change it. */
    found->memory.unkept = true;
    gso_buffer_use(found->base, GSO_ACCESS_READ);
    return gso_send_submission(NULL, 0) ? found->base : NULL;
}
