/*
 * The calls that a program makes for each object, when they are like those before them. They have a
 * file of their own so that the longer ways are not inlined, and cost them no saved register.
 */
#include "common/pass/fast_paths.h"

#include "common/device/calls.h"
#include "common/pass/run.h"

/* The pass, if a draw has entered it and nothing has interrupted it since. Otherwise NULL. */
static inline gso_pass *find_drawing_pass(gesso_pass handle) {
    gso_pass *pass = gso_find(GSO_PASS, sizeof *pass, handle.id);
    return pass && atomic_load_explicit(&pass->run.checked_at, memory_order_relaxed) ==
                       atomic_load_explicit(&gso_interruptions, memory_order_relaxed)
               ? pass
               : NULL;
}

void gesso_draw(gesso_pass pass, gesso_mesh mesh, gesso_bytes data) {
    gso_pass *found = find_drawing_pass(pass);
    if (!found) {
        gso_draw_checked(pass, mesh, data);
    } else if (!gso_join_run(found, mesh, data)) {
        gso_draw_after_run(found, mesh, data);
    }
}

void gesso_pipeline_activate(gesso_pass pass, gesso_pipeline pipeline) {
    const gso_pass *found = find_drawing_pass(pass);
    const gso_pipeline_object *wanted = gso_find(GSO_PIPELINE, sizeof *wanted, pipeline.id);
    if (!found || !wanted || wanted != found->wanted.pipeline) {
        gso_activate_pipeline_checked(pass, pipeline);
    }
}

static inline bool keeps_sampler(const gso_texture_binding *binding, gesso_sampler sampler) {
    return sampler.id ? gso_id(&binding->sampler->object) == sampler.id : binding->default_sampler;
}

/*
 * The usual case of a per_draw slot: a texture like the last, which the segment has had before. The
 * table is searched by the handle, so that no load has to wait for the texture's own memory.
 */
static inline bool switch_texture(gso_pass *pass, uint32_t slot, gesso_texture handle,
                                  gesso_sampler sampler) {
    gso_texture_binding *binding = &pass->wanted.textures[slot];
    gso_texture_table *table = pass->segment->table;
    size_t place = *gso_table_bucket(table, handle.id, binding->sampler->base);
    if (!place) {
        return false;
    }
    const gso_table_entry *entry = &table->entries[place - 1];
    const gso_object *object = &entry->texture->object;
    if (entry->offers != binding->offers || !keeps_sampler(binding, sampler) ||
        gso_id(object) != handle.id || gso_is_held(object) ||
        !gso_can_serve_run(pass, slot, entry)) {
        return false;
    }
    binding->texture = entry->texture;
    gso_set_texture_index(pass, slot, entry);
    return true;
}

void gesso_texture_activate(gesso_pass pass, uint32_t slot, gesso_texture texture,
                            gesso_sampler sampler) {
    gso_pass *found = find_drawing_pass(pass);
    if (!found || slot >= GESSO_MAX_TEXTURE_SLOTS || !(found->run.per_draw_slots >> slot & 1) ||
        !switch_texture(found, slot, texture, sampler)) {
        gso_activate_texture_checked(pass, slot, texture, sampler);
    }
}
