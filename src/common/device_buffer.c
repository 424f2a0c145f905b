#include "common/device_buffer.h"

#include "common/device.h"
#include "common/submissions.h"

bool gso_device_buffer_create(gso_device_buffer *buffer, size_t size, uint32_t usage,
                              const char *label) {
    buffer->base = (gso_buffer){.size = gso_align(size, 16), .usage = usage, .label = label};
    if (!gso_create_api_buffer(&buffer->base)) {
        buffer->base.size = 0;
        return false;
    }
    gso_device.stats.buffer_memory += buffer->base.size;
    return true;
}

void gso_device_buffer_destroy(gso_device_buffer *buffer) {
    if (buffer->base.size) {
        gso_device.stats.buffer_memory -= buffer->base.size;
        gso_destroy_api_buffer(&buffer->base);
    }
}

static void change_access(gso_device_buffer *buffer, gso_access access) {
    if (buffer->access != GSO_ACCESS_NONE) {
        gso_buffer_barrier(&buffer->base, buffer->access, access);
    }
    buffer->access = access;
}

void gso_buffer_use(gso_buffer *buffer, gso_access access) {
    if (buffer->stream) {
        return;
    }
    gso_device_buffer *tracked = (gso_device_buffer *)buffer;
    if (access != GSO_ACCESS_READ || tracked->access != GSO_ACCESS_READ) {
        change_access(tracked, access);
    }
}

/* Copies to parts that do not overlap need no barrier between them: loading meshes is like that. */
static void use_as_copy_target(gso_device_buffer *buffer, size_t offset, size_t size) {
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
        use_as_copy_target(buffer, offset + done, piece.size);
        if (!gso_write_api_buffer(&buffer->base, offset + done, piece) || !gso_pace(piece.size)) {
            return false;
        }
    }
    return true;
}

bool gso_device_buffer_write(gso_device_buffer *buffer, size_t offset, gesso_bytes data) {
    gso_device.stats.bytes_uploaded += data.size;
    return write_pieces(buffer, offset, data, true);
}

bool gso_device_buffer_zero(gso_device_buffer *buffer, size_t offset, size_t size) {
    if (size == 0) {
        return true;
    }
    void *zeros = gso_allocate(GSO_MIN(size, GSO_UPLOAD_PIECE));
    bool written = zeros && write_pieces(buffer, offset, (gesso_bytes){zeros, size}, false);
    gso_free(zeros);
    return written;
}

void gso_device_buffer_copy(gso_device_buffer *target, size_t offset, gso_buffer_span source) {
    gso_buffer_use(source.buffer, GSO_ACCESS_READ);
    use_as_copy_target(target, offset, source.size);
    gso_copy_api_buffer(&target->base, offset, source);
}
