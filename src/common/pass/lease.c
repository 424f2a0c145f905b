#include "common/pass/lease.h"

#include "common/device/rings.h"

#include <string.h>

/* Only the latest lease can give back what it did not use, so only one is open at a time. */
static const gso_pass *tenant;
static const gso_segment *tenants_segment;

void gso_end_lease(const gso_segment *segment) {
    if (segment == tenants_segment) {
        gso_ring_end_lease(&segment->uploads[GSO_DRAW_DATA], segment->arrays[GSO_DRAW_DATA].size);
        tenant = NULL;
        tenants_segment = NULL;
    }
}

/* An any_order pass comes back to its earlier segments, and may sort their rows. */
static bool can_lease(const gso_pass *pass) {
    const gso_texture_table *table = pass->segment->table;
    bool has_sheets = gso_reads_rows_back(pass->wanted.pipeline->shader) ||
                      (table && table->count > 0 && !gso_device.traits.indexes_textures);
    return pass->kind == GSO_RENDER && !has_sheets && gso_on_device_thread() &&
           (pass->any_order ? !tenant && gso_device.caps.multi_draw : !tenant || tenant == pass);
}

void gso_place_rows(gso_pass *pass) {
    gso_segment *segment = pass->segment;
    gso_buffer_span *lease = &segment->uploads[GSO_DRAW_DATA];
    gso_array *rows = &segment->arrays[GSO_DRAW_DATA];
    segment->rows_are = GSO_ROWS_ON_HOST;
    if (!can_lease(pass)) {
        return;
    }
    if (tenant) {
        gso_end_lease(tenants_segment);
    }
    if (gso_ring_lease(GSO_SEGMENT_BYTES, lease)) {
        uint8_t *mapped = memcpy(lease->buffer->mapped + lease->offset, rows->data, rows->size);
        segment->host_rows = *rows;
        *rows = (gso_array){.data = mapped, .size = rows->size, .capacity = lease->size};
        segment->rows_are = GSO_ROWS_LEASED;
        tenant = pass;
        tenants_segment = segment;
    }
}
