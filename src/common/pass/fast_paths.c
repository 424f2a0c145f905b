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

/* Whether it would be bound just as the slot's texture is. No pass can be drawing to it. */
static inline bool is_alike(const gso_texture_binding *binding, const gso_texture_object *texture,
                            gesso_sampler sampler) {
    return texture->offers == binding->texture->offers && texture->owner == texture &&
           !(texture->info.usage & GESSO_TEXTURE_TARGET) &&
           (sampler.id
                ? gso_find(GSO_SAMPLER, sizeof(gso_sampler_object), sampler.id) == binding->sampler
                : binding->default_sampler);
}

/* The usual case of a per_draw slot: a texture like the last, which the segment has had before. */
static inline bool switch_texture(gso_pass *pass, uint32_t slot, gesso_texture handle,
                                  gesso_sampler sampler) {
    gso_texture_binding *binding = &pass->wanted.textures[slot];
    gso_texture_object *texture = gso_find(GSO_TEXTURE, sizeof *texture, handle.id);
    if (!texture || !is_alike(binding, texture, sampler) || gso_is_held(&texture->object)) {
        return false;
    }
    uint16_t place = *gso_table_bucket(pass->segment->table, texture, binding->sampler->base);
    const gso_table_entry *entry = &pass->segment->table->entries[place ? place - 1 : 0];
    if (!place || !gso_can_serve_run(pass, slot, entry)) {
        return false;
    }
    binding->texture = texture;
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
