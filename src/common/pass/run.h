/* Adding draws to a pass's open run. It is all inline, since it is most of what a draw costs. */
#ifndef GSO_RUN_H
#define GSO_RUN_H

#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/pass/pass.h"

#include <string.h>

/* The pass, if a draw has entered it and nothing has interrupted it since. Otherwise NULL. */
static inline gso_pass *gso_find_drawing_pass(gesso_pass handle) {
    gso_pass *pass = gso_find(GSO_PASS, sizeof *pass, handle.id);
    return pass && atomic_load_explicit(&pass->run.checked_at, memory_order_relaxed) ==
                       atomic_load_explicit(&gso_interruptions, memory_order_relaxed)
               ? pass
               : NULL;
}

/*
 * Most per-draw data is a few rows, which take less time to copy than memcpy takes to call. Whole
 * rows are written once each and in order, as the GPU's write-combined memory wants.
 */
static inline void gso_copy_rows(uint8_t *to, const uint8_t *from, size_t size) {
    const size_t row = GSO_ROW_BYTES;
    if (size < row || size > 8 * row) {
        if (size > 0) {
            memcpy(to, from, size);
        }
        return;
    }
    size_t done = 0;
    if (size > 4 * row) {
        memcpy(to, from, 4 * row);
        done = 4 * row;
    }
    if (size > done + 2 * row) {
        memcpy(to + done, from + done, 2 * row);
        done += 2 * row;
    }
    if (size > done + row) {
        memcpy(to + done, from + done, row);
    }
    memcpy(to + size - row, from + size - row, row);
}

/* Some drivers can index textures only by a value that is the same for a whole draw command. */
static inline bool gso_textures_can_vary(void) {
    return !gso_device.traits.indexes_textures || gso_device.traits.indices_vary_in_draw;
}

static inline bool gso_run_takes(const gso_run *run, gesso_bytes data) {
    return run->instance != run->instance_end && data.size == run->data_size &&
           (data.data || data.size == 0);
}

static inline void gso_add_instance(gso_run *run, const void *data) {
    uint8_t *row = run->row;
    size_t size = run->copied_size;
    run->instance++;
    run->row += run->stride;
    if (run->has_textures) {
        /* Word by word, since a wider load would wait for the word that has just been stored. */
        volatile const uint32_t *indices = run->textures.indices;
        const gso_texture_row textures = {{indices[0], indices[1], indices[2], indices[3]}};
        memcpy(run->row - sizeof textures, &textures, sizeof textures);
    }
    gso_copy_rows(row, data, size);
}

/* Makes `draw` the last command, with no instance yet. */
static inline void gso_begin_command(gso_run *run, gso_draw *command, const gso_draw *draw) {
    uint32_t instance = run->instance;
    size_t word = run->instance_word;
    run->draw = command;
    run->draw_instance = instance;
    *command = *draw;
    ((uint32_t *)command)[word] = instance;
}

/* The run has room for it. */
static inline void gso_add_command(gso_run *run, const gso_draw *draw) {
    run->draw->plain.instances = run->instance - run->draw_instance;
    gso_begin_command(run, run->draw + 1, draw);
}

/* The last command draws no whole mesh. The pass's id, complemented, is that of no handle. */
static inline void gso_forget_run_mesh(gso_pass *pass) {
    pass->run.mesh_id = ~gso_id(&pass->object);
}

#endif
