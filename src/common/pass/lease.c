#include "common/pass/lease.h"

#include "common/device/rings.h"

#include <string.h>

/* Only the latest lease can give back what it did not use, so only one may be of the full size. */
static const gso_pass *tenant;
static const gso_segment *tenants_segment;

void gso_end_lease(const gso_segment *segment) {
    if (segment == tenants_segment) {
        gso_ring_end_lease(&segment->uploads[GSO_DRAW_DATA], segment->arrays[GSO_DRAW_DATA].size);
        tenant = NULL;
        tenants_segment = NULL;
    }
}

/* Where there is no multi-draw, an any_order pass sorts its rows. */
static bool can_lease(const gso_pass *pass) {
    const gso_texture_table *table = pass->segment->table;
    bool has_sheets = gso_reads_rows_back(pass->wanted.pipeline->shader) ||
                      (table && table->count > 0 && !gso_device.traits.indexes_textures);
    return pass->kind == GSO_RENDER && !has_sheets && gso_on_device_thread() &&
           (pass->any_order ? gso_device.caps.multi_draw : !tenant || tenant == pass);
}

/*
 * The lanes of an any_order pass are all open at once. A frame mostly gets the segments of the last
 * in the same order, so each asks for a little more than it had then.
 */
static size_t size_to_lease(const gso_pass *pass) {
    size_t guess = pass->segment->last_row_bytes + pass->segment->last_row_bytes / 4;
    return pass->any_order ? gso_align(GSO_MIN(guess, GSO_SEGMENT_BYTES), 1 << 10)
                           : GSO_SEGMENT_BYTES;
}

void gso_place_rows(gso_pass *pass) {
    gso_segment *segment = pass->segment;
    gso_buffer_span *lease = &segment->uploads[GSO_DRAW_DATA];
    gso_array *rows = &segment->arrays[GSO_DRAW_DATA];
    size_t size = size_to_lease(pass);
    segment->rows_are = GSO_ROWS_ON_HOST;
    if (size < 2 * rows->size || !can_lease(pass)) {
        return;
    }
    if (tenant == pass) {
        gso_end_lease(tenants_segment);
    }
    if (gso_ring_lease(size, lease)) {
        uint8_t *mapped = memcpy(lease->buffer->mapped + lease->offset, rows->data, rows->size);
        segment->host_rows = *rows;
        *rows = (gso_array){.data = mapped, .size = rows->size, .capacity = lease->size};
        segment->rows_are = GSO_ROWS_LEASED;
        tenant = pass->any_order ? tenant : pass;
        tenants_segment = pass->any_order ? tenants_segment : segment;
    }
}
