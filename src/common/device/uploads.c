#include "common/seam/uploads.h"

#include "common/device/rings.h"

enum { STAGING_ALIGNMENT = 16 };

/* Each is compared with all those before it, so a batch of them stays short. */
enum { BATCHED_TEXTURE_WRITES = 32 };

bool gso_stage_upload(gesso_bytes data, gso_buffer_span *span) {
    return gso_ring_push(GSO_RING_STAGING, data, span);
}

bool gso_stage_uniforms(gesso_bytes data, gso_buffer_span *span) {
    return gso_ring_push(GSO_RING_UNIFORMS, data, span);
}

bool gso_stage_buffer_write(gso_buffer *buffer, size_t offset, gesso_bytes data,
                            gso_staged_write *write) {
    *write = (gso_staged_write){.buffer = buffer, .offset = offset};
    return gso_stage_upload(data, &write->source);
}

static bool fill_rows(const gso_staged_write *write, gesso_bytes data, size_t row_size) {
    const gso_buffer_span *source = &write->source;
    size_t piece = write->row_pitch == row_size ? data.size : row_size;
    for (size_t i = 0; i < data.size / piece; i++) {
        const gesso_bytes rows = {(const uint8_t *)data.data + i * piece, piece};
        if (!gso_fill_api_ring(source->buffer, source->offset + i * write->row_pitch, rows)) {
            return false;
        }
    }
    return true;
}

bool gso_stage_texture_write(gso_texture *texture, const gso_box *box, gesso_bytes data,
                             gso_texel_alignment alignment, gso_staged_write *write) {
    size_t row_size = gesso_format_size(texture->format, box->width, 1, 1);
    size_t row_pitch = gso_align(row_size, alignment.row_pitch);
    size_t size = data.size / row_size * row_pitch;
    size_t step = GSO_MAX(alignment.offset, STAGING_ALIGNMENT);
    *write = (gso_staged_write){.texture = texture, .box = *box, .row_pitch = row_pitch};
    if (!gso_ring_reserve(GSO_RING_STAGING, size + step - STAGING_ALIGNMENT, &write->source)) {
        return false;
    }
    write->source.offset = gso_align(write->source.offset, step);
    write->source.size = size;
    return fill_rows(write, data, row_size);
}

static bool lies_beside(const gso_box *one, const gso_box *other) {
    return one->level == other->level && one->z == other->z && one->depth == other->depth &&
           (one->x + one->width <= other->x || other->x + other->width <= one->x ||
            one->y + one->height <= other->y || other->y + other->height <= one->y);
}

/* Writes to a buffer need no comparing, as common puts a barrier between those that overlap. */
static bool can_join(const gso_upload_batch *batch, const gso_staged_write *write) {
    const gso_staged_write *first = &batch->writes[0];
    bool joins = first->source.buffer == write->source.buffer && first->buffer == write->buffer &&
                 first->texture == write->texture &&
                 batch->count < (write->texture ? BATCHED_TEXTURE_WRITES : GSO_BATCHED_WRITES);
    for (uint32_t i = 0; joins && write->texture && i < batch->count; i++) {
        joins = lies_beside(&batch->writes[i].box, &write->box);
    }
    return joins;
}

static void add_batch(gso_uploads *held, const gso_staged_write *write) {
    gso_upload_batch *batch = &held->batches[held->count++];
    batch->writes[0] = *write;
    batch->count = 1;
}

bool gso_join_uploads(gso_uploads *held, const gso_staged_write *write) {
    for (gso_upload_batch *batch = held->batches; batch < held->batches + held->count; batch++) {
        if (can_join(batch, write)) {
            batch->writes[batch->count++] = *write;
            return true;
        }
    }
    /* The barrier that waits for a write to other images has to come before it. */
    if (write->texture || held->count == GSO_UPLOAD_BATCHES) {
        return false;
    }
    add_batch(held, write);
    return true;
}

void gso_restart_uploads(gso_uploads *held, const gso_staged_write *write) {
    held->count = 0;
    add_batch(held, write);
}
