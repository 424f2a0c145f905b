/* Filling buffers, and copying between them or within one. */
#include "common/buffer/buffer.h"
#include "common/buffer/scratch.h"
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/jobs.h"
#include "common/device/submissions.h"

#include <string.h>

/* An API that cannot fill gets this much of the pattern, and copies it on from there. */
enum { PATTERN_BYTES = 64 << 10 };

typedef struct fill {
    size_t size;
    uint32_t value;
} fill;

static void repeat_word(uint8_t *bytes, size_t size, uint32_t value) {
    for (size_t at = 0; at < size; at += sizeof value) {
        memcpy(bytes + at, &value, sizeof value);
    }
}

static bool upload_pattern(gso_device_buffer *buffer, size_t offset, size_t size, uint32_t value) {
    uint8_t *bytes = gso_allocate(size);
    if (!bytes) {
        return false;
    }
    repeat_word(bytes, size, value);
    bool written = gso_device_buffer_write(buffer, offset, (gesso_bytes){bytes, size});
    gesso_free(bytes);
    return written;
}

static bool fill_by_copies(gso_device_buffer *buffer, size_t offset, fill wanted) {
    if (wanted.size <= PATTERN_BYTES) {
        return upload_pattern(buffer, offset, wanted.size, wanted.value);
    }
    gso_device_buffer *pattern = gso_scratch_buffer(GSO_SCRATCH_COPY, PATTERN_BYTES);
    if (!pattern || !upload_pattern(pattern, 0, PATTERN_BYTES, wanted.value)) {
        return false;
    }
    for (size_t done = 0; done < wanted.size; done += PATTERN_BYTES) {
        gso_buffer_span piece = {&pattern->base, 0, GSO_MIN(wanted.size - done, PATTERN_BYTES)};
        gso_device_buffer_copy(buffer, offset + done, piece);
    }
    return true;
}

/* It is never streamed, so it runs whole. */
static bool run_fill(const gso_job *job, size_t from, size_t to) {
    gso_buffer_object *buffer = (gso_buffer_object *)job->object;
    gso_device_buffer *memory = &buffer->memory;
    fill wanted;
    memcpy(&wanted, job->data, to - from);
    bool rest_unkept = memory->unkept && wanted.size < buffer->size;
    gso_ready_copy_target(memory, job->offset, wanted.size);
    if (!gso_clear_api_buffer((gso_buffer_span){buffer->base, job->offset, wanted.size},
                              wanted.value) &&
        !fill_by_copies(memory, job->offset, wanted)) {
        return false;
    }
    if (memory->copy) {
        repeat_word(memory->copy + job->offset, wanted.size, wanted.value);
    }
    /* A buffer with no copy comes back as zero. */
    memory->unkept = rest_unkept || (!memory->copy && wanted.value != 0);
    return gso_pace(0);
}

static bool fill_buffer(gesso_buffer_range range, uint32_t value) {
    gso_buffer_part part;
    if (!gso_plain_buffer(range.buffer) || !gso_resolve_range(range, 0, sizeof value, &part)) {
        return false;
    }
    const fill wanted = {part.span.size, value};
    if (wanted.size % sizeof value != 0) {
        return gso_fail(GESSO_ERROR_SIZE, "%zu bytes of buffer \"%s\" are not whole 32-bit words",
                        wanted.size, gso_label(&part.buffer->object));
    }
    return wanted.size == 0 || gso_do_job(&(gso_job){.run = run_fill,
                                                     .object = &part.buffer->object,
                                                     .data = (const uint8_t *)&wanted,
                                                     .size = sizeof wanted,
                                                     .offset = part.span.offset});
}

bool gesso_buffer_fill(gesso_buffer_range range, uint32_t value) {
    return gso_begin_call(__func__) && gso_end_call(fill_buffer(range, value));
}

/*
 * Direct3D cannot copy within a buffer, and no API can where the bytes overlap. The pieces go in
 * the order that reads each byte before it is replaced.
 */
static bool move_bytes(gso_device_buffer *buffer, size_t to, size_t from, size_t size) {
    gso_device_buffer *scratch =
        gso_scratch_buffer(GSO_SCRATCH_COPY, GSO_MIN(size, GSO_UPLOAD_PIECE));
    if (!scratch) {
        return false;
    }
    bool unkept = buffer->unkept;
    for (size_t done = 0; done < size; done += GSO_UPLOAD_PIECE) {
        size_t piece = GSO_MIN(size - done, GSO_UPLOAD_PIECE);
        size_t start = to < from ? done : size - done - piece;
        gso_device_buffer_copy(scratch, 0, (gso_buffer_span){&buffer->base, from + start, piece});
        gso_device_buffer_copy(buffer, to + start, (gso_buffer_span){&scratch->base, 0, piece});
    }
    if (buffer->copy) {
        memmove(buffer->copy + to, buffer->copy + from, size);
    }
    buffer->unkept = unkept;
    return true;
}

bool gesso_buffer_copy(gesso_buffer target, size_t offset, gesso_buffer_range source) {
    gso_buffer_object *to = gso_enter_caught_up(__func__) ? gso_plain_buffer(target) : NULL;
    gso_buffer_part from;
    if (!to || !gso_resolve_range(source, 0, 1, &from) ||
        !gso_check_inside(to, offset, from.span.size)) {
        return false;
    }
    if (from.span.size == 0) {
        return true;
    }
    if (!gso_order_transfer(&to->object, &from.buffer->object)) {
        return false;
    }
    if (from.buffer == to) {
        return move_bytes(&to->memory, offset, from.span.offset, from.span.size) && gso_pace(0);
    }
    /* After a copy over all of it, only the source counts. */
    to->memory.unkept &= from.span.size < to->size;
    gso_device_buffer_copy(&to->memory, offset, from.span);
    return gso_pace(0);
}
