/* Adding draws to a pass's open run. It is all inline, since it is most of what a draw costs. */
#ifndef GSO_RUN_H
#define GSO_RUN_H

#include "common/device/device.h"
#include "common/pass/pass.h"

#include <string.h>

/* Most per-draw data is a few rows, which take less time to copy than memcpy takes to call. */
static inline void gso_copy_rows(uint8_t *to, const uint8_t *from, size_t size) {
    const size_t row = GSO_ROW_BYTES;
    if (size >= row && size <= 2 * row) {
        memcpy(to, from, row);
        memcpy(to + size - row, from + size - row, row);
    } else if (size > 2 * row && size <= 4 * row) {
        memcpy(to, from, 2 * row);
        memcpy(to + size - 2 * row, from + size - 2 * row, 2 * row);
    } else if (size > 4 * row && size <= 6 * row) {
        memcpy(to, from, 4 * row);
        memcpy(to + size - 2 * row, from + size - 2 * row, 2 * row);
    } else if (size > 0) {
        memcpy(to, from, size);
    }
}

static inline void gso_add_instance(gso_pass *pass, gesso_bytes data) {
    gso_run *run = &pass->run;
    run->room--;
    run->draw->plain.instances++;
    pass->segment->recorded.next_instance++;
    uint8_t *row = run->rows->data + run->rows->size;
    run->rows->size += run->stride;
    if (run->has_textures) {
        memcpy(row + run->stride - sizeof run->textures, &run->textures, sizeof run->textures);
    }
    if (run->stride) {
        gso_copy_rows(row, data.data, data.size);
    }
}

/* The segment's draws have room. */
static inline void gso_add_command(gso_pass *pass, const gso_draw *draw) {
    gso_run *run = &pass->run;
    gso_array *draws = &pass->segment->arrays[GSO_DRAWS];
    run->draw = (gso_draw *)(draws->data + draws->size);
    draws->size += sizeof *draw;
    *run->draw = *draw;
    run->draw->plain.instances = 0;
    *gso_first_instance(run->draw, run->batch->draws.indexed) =
        pass->segment->recorded.next_instance;
    pass->segment->has_multi_draw |= run->batch->draws.count++ > 0;
}

/* The last command draws no whole mesh. The pass's id, complemented, is that of no handle. */
static inline void gso_forget_run_mesh(gso_pass *pass) {
    pass->run.mesh_id = ~gso_id(&pass->object);
}

#endif
