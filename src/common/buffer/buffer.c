#include "common/buffer/buffer.h"

#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/jobs.h"
#include "common/device/submissions.h"

enum { ALL_USAGE = GSO_GEOMETRY_USAGE | GESSO_BUFFER_STORAGE | GESSO_BUFFER_INDIRECT };

static void free_buffer(gso_object *object) {
    gso_device_buffer_destroy(&((gso_buffer_object *)object)->memory);
}

static bool check_plain(const gso_object *buffer) {
    return !((const gso_buffer_object *)buffer)->transient ||
           gso_fail(GESSO_ERROR_USAGE, "a transient range can only be drawn from");
}

const gso_class gso_buffer_class = {.kind = GSO_BUFFER,
                                    .size = sizeof(gso_buffer_object),
                                    .free = free_buffer,
                                    .check_destroy = check_plain};

bool gso_check_buffer_size(const char *label, size_t size) {
    return (size > 0 && size <= gso_device.caps.max_buffer_size) ||
           gso_fail(GESSO_ERROR_LIMIT, "buffer \"%s\" has a size of %zu; it must be from 1 to %zu",
                    label, size, gso_device.caps.max_buffer_size);
}

static bool check_desc(const gesso_buffer_desc *desc) {
    size_t size = desc->size;
    const char *label = gso_or_unlabelled(desc->label);
    gso_name_subject("buffer", desc->label);
    if (!gso_check_bytes("data", desc->data) || !gso_check_buffer_size(label, size) ||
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

/* The host's part. The program's allocator has allowed it. */
static gso_buffer_object *create_object(const gesso_buffer_desc *desc) {
    gso_lock();
    gso_buffer_object *buffer = gso_object_create(&gso_buffer_class, desc->label);
    if (buffer && !gso_device_buffer_init(&buffer->memory, desc->size, desc->usage,
                                          buffer->object.label, desc->keep_copy)) {
        gso_object_destroy(&buffer->object);
        buffer = NULL;
    }
    if (buffer) {
        buffer->base = &buffer->memory.base;
        buffer->size = desc->size;
        buffer->usage = desc->usage;
    }
    gso_unlock();
    return buffer;
}

static bool make_buffer(const gso_job *job, size_t from, size_t to) {
    gso_buffer_object *buffer = (gso_buffer_object *)job->object;
    return gso_device_buffer_make(&buffer->memory) &&
           gso_device_buffer_write(&buffer->memory, from, gso_job_bytes(job, from, to)) &&
           gso_device_buffer_zero(&buffer->memory, to, buffer->size - to);
}

gso_buffer_object *gso_buffer_create(const gesso_buffer_desc *desc) {
    gso_buffer_object *buffer =
        gso_allow_device_memory(gso_device_buffer_size(desc->size), gso_or_unlabelled(desc->label))
            ? create_object(desc)
            : NULL;
    if (buffer && !gso_do_job(&(gso_job){.run = make_buffer,
                                         .object = &buffer->object,
                                         .data = desc->data.data,
                                         .size = desc->data.size,
                                         .creates = true})) {
        gso_object_destroy(&buffer->object);
        return NULL;
    }
    return buffer;
}

gso_buffer_object *gso_spare_buffer(size_t size, uint32_t usage, const char *label) {
    gso_buffer_object *spare = create_object(&(gesso_buffer_desc){.size = size, .usage = usage});
    if (!spare) {
        return NULL;
    }
    spare->memory.base.label = label;
    if (!gso_device_buffer_make(&spare->memory)) {
        gso_object_destroy(&spare->object);
        return NULL;
    }
    return spare;
}

static gso_buffer_object *create_buffer(const gesso_buffer_desc *desc) {
    if (!gso_check_pointer("desc", desc)) {
        return NULL;
    }
    gesso_buffer_desc resolved = *desc;
    resolved.size = desc->size ? desc->size : desc->data.size;
    resolved.usage = gso_or_default(desc->usage, GSO_GEOMETRY_USAGE);
    return check_desc(&resolved) ? gso_buffer_create(&resolved) : NULL;
}

gesso_buffer gesso_buffer_create(const gesso_buffer_desc *desc) {
    return (gesso_buffer){gso_begin_call(__func__) ? gso_end_creation(create_buffer(desc)) : 0};
}

gso_buffer_object *gso_plain_buffer(gesso_buffer buffer) {
    gso_buffer_object *found = gso_resolve_for_call(&gso_buffer_class, buffer.id);
    return found && check_plain(&found->object) ? found : NULL;
}

void gesso_buffer_destroy(gesso_buffer buffer) {
    gso_destroy(__func__, &gso_buffer_class, buffer.id);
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
    if (!buffer || (!(usage & GSO_GEOMETRY_USAGE) && !check_plain(&buffer->object))) {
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

static bool write_bytes(const gso_job *job, size_t from, size_t to) {
    gso_buffer_object *buffer = (gso_buffer_object *)job->object;
    gso_device_buffer *memory = &buffer->memory;
    if (!gso_device_buffer_write(memory, job->offset + from, gso_job_bytes(job, from, to))) {
        return false;
    }
    /* After a write of all of it, the host's copy is whole again. */
    memory->unkept &= !memory->copy || to < buffer->size;
    return true;
}

static bool write_buffer(gesso_buffer buffer, size_t offset, gesso_bytes data,
                         gesso_staging **staging) {
    gso_buffer_object *target = gso_plain_buffer(buffer);
    return target && gso_check_bytes("data", data) && gso_check_inside(target, offset, data.size) &&
           gso_write_or_stream(&(gso_job){.run = write_bytes,
                                          .object = &target->object,
                                          .data = data.data,
                                          .size = data.size,
                                          .step = sizeof(uint32_t),
                                          .offset = offset},
                               staging);
}

bool gesso_buffer_write(gesso_buffer buffer, size_t offset, gesso_bytes data) {
    return gso_begin_call(__func__) && gso_end_call(write_buffer(buffer, offset, data, NULL));
}

bool gesso_buffer_stream(gesso_buffer buffer, size_t offset, gesso_staging *staging) {
    gesso_bytes data;
    bool queued = gso_begin_even_if_lost(__func__) &&
                  gso_end_call(gso_staged_bytes(staging, &data) &&
                               write_buffer(buffer, offset, data, &staging));
    gesso_staging_destroy(staging);
    return queued;
}

bool gesso_buffer_ready(gesso_buffer buffer) {
    return gso_is_ready(__func__, &gso_buffer_class, buffer.id);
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
    gso_buffer_object *found = gso_enter_caught_up(call) ? gso_plain_buffer(buffer) : NULL;
    if (!found || !gso_order_transfer(NULL, &found->object)) {
        return NULL;
    }
    /* The program may be about to change it. */
    found->memory.unkept = true;
    gso_buffer_use(found->base, GSO_ACCESS_READ);
    gso_buffer_add_readers(found->base, GSO_IN_ANY_STAGE);
    return gso_send_submission(NULL, 0) ? found->base : NULL;
}
