#include "common/pass/script.h"

#include "common/device/calls.h"
#include "common/pass/batch.h"

#include <string.h>

typedef enum change_kind { PIPELINE, UNIFORMS, TEXTURE, STORAGE, SUPPLY } change_kind;

/* The new value follows it, at any alignment. */
typedef struct change {
    uint8_t kind, slot;
    uint16_t size;
} change;

/* ---- Holding ---- */

static bool hold(gso_holder *holder, gso_object *object) {
    gso_kind kind = object->class->kind;
    if (kind == GSO_TEXTURE) {
        return gso_hold_texture(holder, (gso_texture_object *)object);
    }
    return gso_hold_object(holder, object) &&
           (kind != GSO_MESH || gso_hold_all(holder, gso_group_holds((gso_mesh *)object)));
}

static bool is_transient(const gso_object *object) {
    return object->class->kind == GSO_BUFFER && ((const gso_buffer_object *)object)->transient;
}

bool gso_script_hold(gso_script *script, gso_kind kind, uint64_t id) {
    gso_lock();
    gso_object *object = id ? gso_find(kind, gso_pools[kind].slot_size, id) : NULL;
    bool transient = object && is_transient(object);
    bool held = !object || (!transient && hold(&script->holder, object));
    gso_unlock();
    return held || (transient && gso_fail(GESSO_ERROR_USAGE,
                                          "a transient range lasts one frame, so bundle \"%s\" "
                                          "cannot keep it: use a mesh or a buffer",
                                          gso_label(script->holder.object)));
}

bool gso_script_hold_geometry(gso_script *script, const gesso_geometry *geometry) {
    bool held = gso_script_hold(script, GSO_MESH, geometry->mesh.id) &&
                gso_script_hold(script, GSO_BUFFER, geometry->indices.buffer.id);
    for (size_t stream = 0; held && stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        held = gso_script_hold(script, GSO_BUFFER, geometry->streams[stream].buffer.id);
    }
    return held;
}

/* ---- Recording ---- */

static bool append(gso_array *array, const void *data, size_t size) {
    void *added = size > 0 ? gso_array_push(array, size) : NULL;
    return size == 0 || (added && memcpy(added, data, size));
}

static bool note(gso_script *script, change_kind kind, uint32_t slot, const void *value,
                 size_t size) {
    change header = {(uint8_t)kind, (uint8_t)slot, (uint16_t)size};
    return append(&script->changes, &header, sizeof header) &&
           append(&script->changes, value, size);
}

static bool note_slots(gso_script *script, const gso_pass *pass) {
    const gso_wanted *wanted = &pass->wanted;
    bool noted = true;
    GSO_EACH_SLOT (slot, pass->dirty.uniforms) {
        const gso_array *block = &pass->memory->uniforms[slot];
        noted = noted && note(script, UNIFORMS, slot, block->data, block->size);
    }
    GSO_EACH_SLOT (slot, pass->dirty.textures) {
        noted =
            noted && note(script, TEXTURE, slot, &wanted->textures[slot], sizeof *wanted->textures);
    }
    GSO_EACH_SLOT (slot, pass->dirty.storage) {
        noted =
            noted && note(script, STORAGE, slot, &wanted->storage[slot], sizeof *wanted->storage);
    }
    return noted;
}

static bool has_new_pipeline(const gso_script *script, const gso_pass *pass) {
    const gso_array *uses = &script->pipelines;
    return uses->size == 0 || ((const gso_pipeline_use *)(uses->data + uses->size))[-1].pipeline !=
                                  pass->wanted.pipeline;
}

static bool note_pipeline(gso_script *script, const gso_pass *pass) {
    gso_pipeline_use use = {pass->wanted.pipeline, pass->inherited};
    return !has_new_pipeline(script, pass) ||
           (append(&script->pipelines, &use, sizeof use) &&
            note(script, PIPELINE, 0, &use.pipeline, sizeof(gso_pipeline_object *)));
}

/* Which slots the shader reads is asked only when the bundle is drawn, since its code can change.
 */
static bool list_targets(gso_script *script, const gso_pass *pass, uint32_t listed) {
    GSO_EACH_SLOT (slot, ~pass->inherited.textures & ~listed) {
        const gso_texture_object *texture = pass->wanted.textures[slot].texture;
        gso_sampled_target target = {texture, pass->wanted.pipeline->shader, slot};
        if (gso_may_be_attached(texture) && !append(&script->targets, &target, sizeof target)) {
            return false;
        }
    }
    return true;
}

/* On failure the script is as it was. */
static bool note_draw(gso_script *script, const gso_pass *pass, const gso_request *request,
                      gesso_bytes data) {
    gso_array *const arrays[] = {&script->changes, &script->data, &script->pipelines,
                                 &script->targets};
    size_t sizes[GSO_COUNT_OF(arrays)];
    for (size_t i = 0; i < GSO_COUNT_OF(arrays); i++) {
        sizes[i] = arrays[i]->size;
    }
    uint32_t listed =
        has_new_pipeline(script, pass) ? 0 : script->listed_slots & ~pass->dirty.textures;
    bool noted =
        note_pipeline(script, pass) && note_slots(script, pass) &&
        list_targets(script, pass, listed) && append(&script->data, data.data, data.size) &&
        (!request->supply->given || note(script, SUPPLY, 0, request->supply, sizeof(gso_supply)));
    gso_scripted_draw draw = {*request, script->changes.size, script->data.size};
    draw.request.supply = &gso_no_supply;
    if (noted && append(&script->draws, &draw, sizeof draw)) {
        script->listed_slots = ~pass->inherited.textures;
        return true;
    }
    for (size_t i = 0; i < GSO_COUNT_OF(arrays); i++) {
        arrays[i]->size = sizes[i];
    }
    return false;
}

static void stop_inheriting(gso_pass *pass) {
    pass->inherited.uniforms &= ~pass->dirty.uniforms;
    pass->inherited.textures &= ~pass->dirty.textures;
    pass->inherited.storage &= ~pass->dirty.storage;
}

/* The lock keeps the device thread from moving meshes, or replacing the shader, meanwhile. */
void gso_script_draw(gso_pass *recording, const gso_request *request, gesso_bytes data) {
    gso_source source;
    gso_draw_plan plan;
    stop_inheriting(recording);
    gso_lock();
    if (gso_plan_draw(recording->wanted.pipeline->shader, request, &source, &plan) &&
        gso_check_draw(recording, &plan, data) &&
        note_draw(recording->script, recording, request, data)) {
        recording->script->set = gso_other_slots(recording->inherited);
        recording->script->uses |= recording->wanted.pipeline->uses;
        recording->dirty = (gso_slots){0};
        if (request->mesh && (request->base_vertex != 0 || request->supply->given)) {
            request->mesh->bundle_checks_bounds = true;
        }
    }
    gso_unlock();
}

/* ---- Playing ---- */

static bool play_uniforms(gso_pass *pass, uint32_t slot, const uint8_t *value, size_t size) {
    pass->memory->uniforms[slot].size = 0;
    pass->wanted.uniform_versions[slot]++;
    pass->dirty.uniforms |= 1U << slot;
    return append(&pass->memory->uniforms[slot], value, size);
}

static bool play_change(change header, const uint8_t *value, gso_pass *pass, gso_supply *supply) {
    switch (header.kind) {
    case UNIFORMS:
        return play_uniforms(pass, header.slot, value, header.size);
    case PIPELINE:
        memcpy(&pass->wanted.pipeline, value, header.size);
        return true;
    case TEXTURE:
        memcpy(&pass->wanted.textures[header.slot], value, header.size);
        pass->dirty.textures |= 1U << header.slot;
        return true;
    case STORAGE:
        memcpy(&pass->wanted.storage[header.slot], value, header.size);
        pass->dirty.storage |= 1U << header.slot;
        return true;
    default:
        memcpy(supply, value, header.size);
        return true;
    }
}

bool gso_player_open(gso_player *player) {
    gso_pass *pass = &player->pass;
    memset(pass, 0, sizeof *pass);
    pass->kind = GSO_RECORDING;
    pass->root = pass;
    pass->inherited = GSO_ALL_SLOTS;
    pass->memory = gso_pass_memory_take(NULL);
    return pass->memory != NULL;
}

void gso_player_close(gso_player *player) {
    gso_pass_memory_give(player->pass.memory);
}

bool gso_play_draw(const gso_script *script, size_t draw, bool checks, gso_player *player) {
    const gso_scripted_draw *draws = (const gso_scripted_draw *)script->draws.data;
    gso_pass *pass = &player->pass;
    player->supply.given = 0;
    for (size_t at = draw ? draws[draw - 1].changes_end : 0; at < draws[draw].changes_end;) {
        change header;
        memcpy(&header, script->changes.data + at, sizeof header);
        if (!play_change(header, script->changes.data + at + sizeof header, pass,
                         &player->supply)) {
            return false;
        }
        at += sizeof header + header.size;
    }
    stop_inheriting(pass);
    size_t start = gso_script_data_at(script, draw);
    size_t size = draws[draw].data_end - start;
    player->data = (gesso_bytes){size ? script->data.data + start : NULL, size};
    gso_request request = draws[draw].request;
    request.supply = &player->supply;
    request.indices_checked = !checks;
    return gso_plan_draw(pass->wanted.pipeline->shader, &request, &player->source, &player->plan) &&
           (!checks || gso_check_draw(pass, &player->plan, player->data));
}

/* Returns the number of the first draw that is not valid, or else the script's length. */
static size_t count_valid_draws(const gso_script *script) {
    gso_player player;
    size_t draw = 0;
    bool open = gso_player_open(&player);
    while (open && draw < gso_script_length(script) && gso_play_draw(script, draw, true, &player)) {
        draw++;
    }
    gso_player_close(&player);
    return draw;
}

bool gso_check_script(gso_script *script) {
    uint64_t now = gso_rearrangements;
    if (!script->holder.alerted && script->checked_at == now) {
        return true;
    }
    gso_lock();
    gso_mute_errors(true);
    size_t valid = count_valid_draws(script);
    gso_mute_errors(false);
    bool all = valid == gso_script_length(script);
    script->holder.alerted = !all;
    script->checked_at = now;
    gso_unlock();
    gesso_error fault = gesso_last_error();
    return all || gso_fail(fault.code, "draw %zu of bundle \"%s\" can no longer be made: %s", valid,
                           gso_label(script->holder.object), fault.message);
}

void gso_script_trim(gso_script *script) {
    gso_array_trim(&script->draws);
    gso_array_trim(&script->changes);
    gso_array_trim(&script->data);
    gso_array_trim(&script->pipelines);
    gso_array_trim(&script->targets);
}

void gso_script_free(gso_script *script) {
    gso_release_holds(&script->holder);
    gso_array_free(&script->draws);
    gso_array_free(&script->changes);
    gso_array_free(&script->data);
    gso_array_free(&script->pipelines);
    gso_array_free(&script->targets);
}
