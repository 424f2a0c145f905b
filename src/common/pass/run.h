/* Adding draws to a pass's open run. It is all inline, since it is most of what a draw costs. */
#ifndef GSO_RUN_H
#define GSO_RUN_H

#include "common/device/device.h"
#include "common/pass/awaits.h"
#include "common/pass/queue.h"

#include <string.h>

/* Up to four. Less than one is copied with the bytes before it. */
static inline void gso_copy_few_rows(uint8_t *to, const uint8_t *from, size_t size) {
    const size_t row = GSO_ROW_BYTES;
    if (size > 3 * row) {
        memcpy(to, from, 3 * row);
    } else if (size > 2 * row) {
        memcpy(to, from, 2 * row);
    } else if (size > row) {
        memcpy(to, from, row);
    }
    memcpy(to + size - row, from + size - row, row);
}

/*
 * Most per-draw data is a few rows, which take less time to copy than memcpy takes to call. Whole
 * rows are written once each and in order, as the GPU's write-combined memory wants.
 */
static inline void gso_copy_rows(uint8_t *to, const uint8_t *from, size_t size) {
    const size_t row = GSO_ROW_BYTES;
    if (size > 4 * row && size <= 8 * row) {
        memcpy(to, from, 4 * row);
        gso_copy_few_rows(to + 4 * row, from + 4 * row, size - 4 * row);
    } else if (size >= row && size <= 4 * row) {
        gso_copy_few_rows(to, from, size);
    } else if (size > 0) {
        memcpy(to, from, size);
    }
}

/* Some drivers can index textures only by a value that is the same for a whole draw command. */
static inline bool gso_textures_can_vary(void) {
    return !gso_device.traits.indexes_textures || gso_device.traits.indices_vary_in_draw;
}

static inline bool gso_run_fits(const gso_run *run, gesso_bytes data) {
    return data.size == run->data_size && (data.data || data.size == 0);
}

/* Whether all of the mesh lies in the buffers that the run has bound, and can be drawn at once. */
static inline bool gso_run_has_mesh(const gso_run *run, const gso_mesh *mesh) {
    return memcmp(&mesh->key, &run->key, sizeof mesh->key) == 0 && !gso_is_held(&mesh->object) &&
           (!gso_has_restarts(mesh) || run->takes_restarts);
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

/* Tells the run's batch how far it has come. */
static inline void gso_end_batch(gso_pass *pass) {
    const gso_run *run = &pass->run;
    const gso_draw *first = (gso_draw *)pass->segment->arrays[GSO_DRAWS].data + run->batch->first;
    run->draw->plain.instances = run->instance - run->draw_instance;
    run->batch->count = 1;
    if (run->draw != first) {
        run->batch->count += (uint32_t)(run->draw - first);
        pass->segment->has_multi_draw = true;
    }
}

/* Whether `draw` can be one more instance of `last`, the segment's last command. */
static inline bool gso_command_serves(const gso_pass *pass, const gso_draw *last,
                                      const gso_draw *draw, bool indexed) {
    const gso_texture_row *textures = &pass->segment->recorded.last_textures;
    return gso_same_range(last, draw, indexed) &&
           (gso_textures_can_vary() ||
            memcmp(textures, &pass->run.textures, sizeof *textures) == 0);
}

/* The last command draws no whole mesh. The pass's id, complemented, is that of no handle. */
static inline void gso_forget_run_mesh(gso_pass *pass) {
    pass->run.mesh_id = ~gso_id(&pass->object);
}

static inline bool gso_switch_mesh(gso_pass *pass, uint64_t id) {
    gso_run *run = &pass->run;
    gso_mesh *mesh = gso_find(GSO_MESH, sizeof *mesh, id);
    if (!mesh || !gso_run_has_mesh(run, mesh) || run->draw == run->last_draw) {
        return false;
    }
    gso_mark_use(&mesh->object, pass->epoch, false);
    run->mesh_id = id;
    gso_add_command(run, &mesh->whole);
    return true;
}

/* False if the draw needs more than that. */
static inline bool gso_join_run(gso_pass *pass, gesso_mesh mesh, gesso_bytes data) {
    bool joins = pass->run.instance != pass->run.instance_end && gso_run_fits(&pass->run, data) &&
                 (mesh.id == pass->run.mesh_id || gso_switch_mesh(pass, mesh.id));
    if (joins) {
        gso_add_instance(&pass->run, data.data);
    }
    return joins;
}

static inline bool gso_can_serve_run(const gso_pass *pass, uint32_t slot,
                                     const gso_table_entry *entry) {
    const gso_recorded_texture *bound = &pass->segment->recorded.textures[slot];
    return gso_device.traits.indexes_textures ||
           (entry->sheet && entry->sheet == bound->sheet && entry->sampler == bound->sampler);
}

static inline void gso_set_texture_index(gso_pass *pass, uint32_t slot,
                                         const gso_table_entry *entry) {
    uint32_t *index = &pass->run.textures.indices[pass->run.texture_places[slot]];
    if (!gso_textures_can_vary() && *index != entry->index) {
        /* The next draw must begin a command. No texture has this index. */
        pass->segment->recorded.last_textures.indices[0] = UINT32_MAX;
        gso_forget_run_mesh(pass);
    }
    *index = entry->index;
}

#endif
