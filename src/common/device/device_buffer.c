#include "common/device/device_buffer.h"

#include "common/device/device.h"
#include "common/device/objects.h"
#include "common/device/submissions.h"

#include <string.h>

/* Long runs of zeros are copied from this, on the device, so that they cost no upload. */
enum { ZERO_BYTES = 64 << 10 };
static gso_device_buffer zeros;
static bool zeros_filled;
static uint64_t zeros_used_in; /* a submission */

bool gso_device_buffer_make(gso_device_buffer *buffer) {
    if (!buffer->made) {
        buffer->made = gso_create_api_buffer(&buffer->base);
        gso_device.stats.buffer_memory += buffer->made ? buffer->base.size : 0;
    }
    return buffer->made;
}

static void release_base(gso_device_buffer *buffer) {
    if (buffer->made) {
        gso_device.stats.buffer_memory -= buffer->base.size;
        gso_destroy_api_buffer(&buffer->base);
        buffer->made = false;
    }
}

bool gso_device_buffer_init(gso_device_buffer *buffer, size_t size, uint32_t usage,
                            const char *label, bool keep_copy) {
    size = gso_device_buffer_size(size);
    keep_copy |= gso_device.desc.keep_copies;
    buffer->copy = keep_copy ? gso_allocate(size) : NULL;
    if (keep_copy && !buffer->copy) {
        return false;
    }
    buffer->base = (gso_buffer){.size = size, .usage = usage, .label = label};
    return true;
}

void gso_device_buffer_destroy(gso_device_buffer *buffer) {
    release_base(buffer);
    gesso_free(buffer->copy);
    *buffer = (gso_device_buffer){0};
}

static void change_access(gso_device_buffer *buffer, gso_access access) {
    if (buffer->access != GSO_ACCESS_NONE) {
        gso_buffer_barrier(&buffer->base, buffer->access, access);
    }
    buffer->access = access;
}

void gso_buffer_use(gso_buffer *buffer, gso_access access) {
    if (buffer->ring) {
        return;
    }
    gso_device_buffer *tracked = (gso_device_buffer *)buffer;
    tracked->unkept |= access == GSO_ACCESS_STORAGE;
    if (access != GSO_ACCESS_READ || tracked->access != GSO_ACCESS_READ) {
        change_access(tracked, access);
    }
}

void gso_buffer_add_readers(gso_buffer *buffer, uint32_t stages) {
    if (!buffer->ring && stages & ~buffer->readers) {
        buffer->readers |= stages;
        gso_buffer_barrier(buffer, GSO_ACCESS_READ, GSO_ACCESS_READ);
    }
}

/* Copies to parts that do not overlap need no barrier between them: loading meshes is like that. */
void gso_ready_copy_target(gso_device_buffer *buffer, size_t offset, size_t size) {
    size_t end = offset + size;
    if (buffer->access == GSO_ACCESS_COPY_TARGET &&
        (offset >= buffer->written_to || end <= buffer->written_from)) {
        buffer->written_from = GSO_MIN(buffer->written_from, offset);
        buffer->written_to = GSO_MAX(buffer->written_to, end);
        return;
    }
    change_access(buffer, GSO_ACCESS_COPY_TARGET);
    buffer->written_from = offset;
    buffer->written_to = end;
}

/* With `advance` false, every piece is read from the start of `data`. */
static bool write_pieces(gso_device_buffer *buffer, size_t offset, gesso_bytes data, bool advance) {
    for (size_t done = 0; done < data.size; done += GSO_UPLOAD_PIECE) {
        gesso_bytes piece = {(const uint8_t *)data.data + (advance ? done : 0),
                             GSO_MIN(data.size - done, GSO_UPLOAD_PIECE)};
        gso_ready_copy_target(buffer, offset + done, piece.size);
        if (!gso_write_api_buffer(&buffer->base, offset + done, piece) ||
            !gso_pace_upload(piece.size)) {
            return false;
        }
    }
    return true;
}

/* `data` is NULL if the host does not have it. */
static void update_copy(gso_device_buffer *buffer, size_t offset, const void *data, size_t size) {
    if (buffer->copy && data) {
        memcpy(buffer->copy + offset, data, size);
    } else {
        buffer->unkept |= size > 0;
    }
}

bool gso_device_buffer_write(gso_device_buffer *buffer, size_t offset, gesso_bytes data) {
    gso_device.stats.bytes_uploaded += data.size;
    if (!write_pieces(buffer, offset, data, true)) {
        return false;
    }
    update_copy(buffer, offset, data.data, data.size);
    return true;
}

static bool upload_zeros(gso_device_buffer *buffer, size_t offset, size_t size) {
    void *piece = gso_allocate(GSO_MIN(size, GSO_UPLOAD_PIECE));
    bool written = piece && write_pieces(buffer, offset, (gesso_bytes){piece, size}, false);
    gesso_free(piece);
    return written;
}

/* Its memory is Gesso's own, as a ring's is, and is counted with those. */
static bool make_zeros(void) {
    zeros.base =
        (gso_buffer){.size = ZERO_BYTES, .usage = GESSO_BUFFER_VERTEX, .label = "gesso zeros"};
    zeros.made = gso_create_api_buffer(&zeros.base);
    gso_device.stats.stream_memory += zeros.made ? ZERO_BYTES : 0;
    return zeros.made;
}

static bool copy_zeros(gso_device_buffer *buffer, size_t offset, size_t size) {
    if (!zeros.made && !make_zeros()) {
        return false;
    }
    zeros_used_in = gso_current_submission();
    zeros_filled = zeros_filled || upload_zeros(&zeros, 0, ZERO_BYTES);
    if (!zeros_filled) {
        return false;
    }
    gso_buffer_use(&zeros.base, GSO_ACCESS_READ);
    for (size_t done = 0; done < size; done += ZERO_BYTES) {
        gso_buffer_span piece = {&zeros.base, 0, GSO_MIN(size - done, ZERO_BYTES)};
        gso_ready_copy_target(buffer, offset + done, piece.size);
        gso_copy_api_buffer(&buffer->base, offset + done, piece);
    }
    return gso_pace(size);
}

bool gso_device_buffer_zero(gso_device_buffer *buffer, size_t offset, size_t size) {
    if (buffer->copy) {
        memset(buffer->copy + offset, 0, size);
    }
    bool copies =
        size > ZERO_BYTES && (zeros.made || gso_offers_device_memory(ZERO_BYTES, "gesso zeros"));
    return size == 0 || (copies ? copy_zeros : upload_zeros)(buffer, offset, size);
}

void gso_device_buffers_collect(uint64_t finished) {
    if (finished > zeros_used_in + GSO_IDLE_SUBMISSIONS) {
        gso_device_buffers_close();
    }
}

void gso_device_buffers_close(void) {
    if (zeros.made) {
        gso_device.stats.stream_memory -= ZERO_BYTES;
        gso_destroy_api_buffer(&zeros.base);
    }
    zeros = (gso_device_buffer){0};
    zeros_filled = false;
}

void gso_device_buffer_copy(gso_device_buffer *target, size_t offset, gso_buffer_span source) {
    gso_buffer_use(source.buffer, GSO_ACCESS_READ);
    gso_ready_copy_target(target, offset, source.size);
    gso_copy_api_buffer(&target->base, offset, source);
    const gso_device_buffer *from = (const gso_device_buffer *)source.buffer;
    bool kept = !source.buffer->ring && from->copy && !from->unkept;
    update_copy(target, offset, kept ? from->copy + source.offset : NULL, source.size);
}

bool gso_device_buffer_release(gso_device_buffer *buffer) {
    bool lost = buffer->unkept;
    release_base(buffer);
    if (lost && buffer->copy) {
        memset(buffer->copy, 0, buffer->base.size);
    }
    memset(&buffer->base.api, 0, sizeof buffer->base.api);
    buffer->access = GSO_ACCESS_NONE;
    buffer->unkept = false;
    return lost;
}

bool gso_device_buffer_restore(gso_device_buffer *buffer) {
    size_t size = buffer->base.size;
    return size == 0 ||
           (gso_allow_device_memory(size, gso_or_unlabelled(buffer->base.label)) &&
            gso_device_buffer_make(buffer) &&
            (buffer->copy ? write_pieces(buffer, 0, (gesso_bytes){buffer->copy, size}, true)
                          : gso_device_buffer_zero(buffer, 0, size)));
}
