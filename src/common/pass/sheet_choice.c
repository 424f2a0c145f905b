#include "common/pass/sheet_choice.h"

#include "common/base/hash.h"
#include "common/base/slots.h"
#include "common/pass/record.h"

#include <string.h>

typedef struct rewriter {
    gso_segment *segment;
    uint16_t places[GSO_TABLE_BUCKETS]; /* by sheet and layer: a table entry's place plus 1, or 0 */
    const gso_command *pipeline, *rows, *bases; /* the last that were recorded */
    gso_recorded_texture recorded[GESSO_MAX_TEXTURE_SLOTS];
    gso_recorded_texture bound[GESSO_MAX_TEXTURE_SLOTS]; /* by the new commands */
    bool batch_is_open; /* the last new command is a part of the batch that is being rewritten */
} rewriter;

static uint16_t *place_of(rewriter *with, const gso_sheet *sheet, uint32_t layer) {
    const gso_table_entry *entries = with->segment->table->entries;
    size_t bucket = (gso_hash_word((uintptr_t)sheet, layer) >> 32) % GSO_TABLE_BUCKETS;
    for (; with->places[bucket]; bucket = (bucket + 1) % GSO_TABLE_BUCKETS) {
        const gso_table_entry *entry = &entries[with->places[bucket] - 1];
        if (entry->sheet == sheet && entry->index == layer) {
            break;
        }
    }
    return &with->places[bucket];
}

static const gso_shader *shader_of(const rewriter *with) {
    return with->pipeline->pipeline.object->shader;
}

/* The per-draw data of one of a merged batch's instances, which its texture row follows. */
static uint8_t *data_of(const rewriter *with, uint32_t instance) {
    const gso_array *rows = &with->segment->arrays[gso_rows_for(shader_of(with))];
    return rows->data + with->rows->bytes.offset + (size_t)instance * with->rows->bytes.size;
}

static uint32_t *layer_of(const rewriter *with, uint32_t instance, uint32_t slot) {
    const gso_shader *shader = shader_of(with);
    gso_texture_row *row = (gso_texture_row *)(data_of(with, instance) + shader->data_stride);
    return &row->indices[shader->per_draw_places[slot]];
}

/* For a slot that was recorded with a sheet. */
static gso_texture_object *texture_of(rewriter *with, uint32_t instance, uint32_t slot) {
    uint16_t place = *place_of(with, with->recorded[slot].sheet, *layer_of(with, instance, slot));
    return with->segment->table->entries[place - 1].texture;
}

/* The first instance after `first` that has another layer in this slot, or else `end`. */
static uint32_t next_change(const rewriter *with, uint32_t slot, uint32_t first, uint32_t end) {
    const uint32_t *layers = layer_of(with, first, slot);
    size_t stride = with->rows->bytes.size / sizeof *layers;
    uint32_t count = 1;
    while (first + count < end && layers[count * stride] == layers[0]) {
        count++;
    }
    return first + count;
}

/* Returns whether one binding serves all these instances. */
static bool copy_what_merges(rewriter *with, uint32_t slot, uint32_t first, uint32_t end) {
    if (gso_device.caps.native_views && next_change(with, slot, first, end) == end) {
        return true;
    }
    /* Without views, even the draws of one texture merge only through its copy. */
    bool merges = end - first > 1;
    bool copied = true;
    for (uint32_t at = first; at < end; at = next_change(with, slot, at, end)) {
        gso_texture_object *texture = texture_of(with, at, slot);
        copied &= merges ? gso_refresh_sheet(texture) : gso_has_current_copy(texture);
    }
    return copied;
}

static bool emit(rewriter *with, const gso_command *command) {
    gso_command *added = gso_array_push(&with->segment->arrays[GSO_COMMANDS], sizeof *added);
    with->batch_is_open = false;
    return added && memcpy(added, command, sizeof *added);
}

static bool bind_texture(rewriter *with, uint32_t slot, gso_recorded_texture wanted) {
    if (gso_same_texture(&with->bound[slot], &wanted)) {
        return true;
    }
    with->bound[slot] = wanted;
    return emit(with, &(gso_command){GSO_OP_TEXTURE, slot, .texture.bound = wanted});
}

static gso_draw *draw_at(const rewriter *with, size_t index) {
    return (gso_draw *)with->segment->arrays[GSO_DRAWS].data + index;
}

/* Adds to the open batch, or else to a new one like `batch`. */
static bool emit_draw(rewriter *with, gso_batch batch, gso_draw draw) {
    gso_array *draws = &with->segment->arrays[GSO_DRAWS];
    batch.first = (uint32_t)(draws->size / sizeof draw);
    batch.count = 0;
    if (!with->batch_is_open && !emit(with, &(gso_command){GSO_OP_DRAWS, .draws = batch})) {
        return false;
    }
    with->batch_is_open = batch.merged;
    gso_command *commands = gso_first_command(with->segment);
    gso_batch *open = &commands[gso_command_count(with->segment) - 1].draws;
    if (open->count > 0 && gso_same_range(draw_at(with, batch.first - 1), &draw, batch.indexed)) {
        draw_at(with, batch.first - 1)->plain.instances += draw.plain.instances;
        return true;
    }
    open->count++;
    gso_draw *added = gso_array_push(draws, sizeof draw);
    return added && memcpy(added, &draw, sizeof draw);
}

/* For instances that one binding serves. A texture with no copy is an array of one layer. */
static bool bind_layered(rewriter *with, uint32_t first, uint32_t end) {
    GSO_EACH_SLOT (slot, shader_of(with)->per_draw_slots) {
        gso_recorded_texture wanted = with->recorded[slot];
        gso_texture_object *texture = wanted.sheet ? texture_of(with, first, slot) : NULL;
        if (texture && !gso_has_current_copy(texture)) {
            wanted = (gso_recorded_texture){texture, NULL, wanted.sampler, true};
            for (uint32_t at = first; texture->place.layer > 0 && at < end; at++) {
                *layer_of(with, at, slot) = 0;
            }
        }
        if (!bind_texture(with, slot, wanted)) {
            return false;
        }
    }
    return true;
}

/* The draw stays on the merged path, and is cut wherever that needs another binding. */
static bool cut_at_textures(rewriter *with, gso_batch batch, gso_draw draw) {
    uint32_t *first = gso_first_instance(&draw, batch.indexed);
    for (uint32_t end = *first + draw.plain.instances; *first < end;) {
        uint32_t cut = end;
        GSO_EACH_SLOT (slot, shader_of(with)->per_draw_slots) {
            cut = next_change(with, slot, *first, cut);
        }
        draw.plain.instances = cut - *first;
        if (!bind_layered(with, *first, cut) || !emit_draw(with, batch, draw)) {
            return false;
        }
        *first = cut;
    }
    return true;
}

static bool emit_block(rewriter *with, uint32_t slot, const void *data, uint32_t size) {
    gso_array *uniforms = &with->segment->arrays[GSO_UNIFORMS];
    gso_command command = {GSO_OP_UNIFORMS, slot, .bytes = {uniforms->size, size}};
    void *block = gso_array_push(uniforms, gso_uniform_room(size));
    return block && memcpy(block, data, size) && emit(with, &command);
}

static bool bind_plain(rewriter *with, uint32_t instance) {
    const gso_shader *shader = shader_of(with);
    GSO_EACH_SLOT (slot, shader->per_draw_slots) {
        const gso_recorded_texture *recorded = &with->recorded[slot];
        gso_texture_object *texture =
            recorded->sheet ? texture_of(with, instance, slot) : recorded->texture;
        if (!bind_texture(with, slot,
                          (gso_recorded_texture){texture, NULL, recorded->sampler, false})) {
            return false;
        }
    }
    return !shader->reads_data ||
           emit_block(with, GSO_SLOT_DRAW_DATA, data_of(with, instance), shader->data_stride);
}

static bool emit_instances_apart(rewriter *with, bool indexed, gso_draw draw) {
    uint32_t first = *gso_first_instance(&draw, indexed);
    uint32_t end = first + draw.plain.instances;
    *gso_first_instance(&draw, indexed) = 0;
    draw.plain.instances = 1;
    for (uint32_t at = first; at < end; at++) {
        if (!bind_plain(with, at) || !emit_draw(with, (gso_batch){.indexed = indexed}, draw)) {
            return false;
        }
    }
    return true;
}

/* Puts a whole batch on the direct path, and then binds again what the later commands count on. */
static bool draw_directly(rewriter *with, gso_batch batch) {
    static const int32_t no_bases[4];
    const bool *reads_bases = shader_of(with)->reads_bases;
    bool lacks_bases = reads_bases[GSO_PATH_DIRECT] && !reads_bases[GSO_PATH_MERGED];
    gso_command direct = *with->pipeline;
    direct.pipeline.path = GSO_PATH_DIRECT;
    bool drawn = emit(with, &direct) &&
                 (!lacks_bases || emit_block(with, GSO_SLOT_BASES, no_bases, sizeof no_bases));
    for (uint32_t i = 0; drawn && i < batch.count; i++) {
        drawn = emit_instances_apart(with, batch.indexed, *draw_at(with, batch.first + i));
    }
    return drawn && emit(with, with->pipeline) && emit(with, with->rows) &&
           (!lacks_bases || !with->bases || emit(with, with->bases));
}

static bool rewrite_batch(rewriter *with, const gso_command *command) {
    gso_batch batch = command->draws;
    uint32_t first = *gso_first_instance(draw_at(with, batch.first), batch.indexed);
    uint32_t end = first + gso_merged_draws(&batch, draw_at(with, batch.first));
    bool whole = true;
    GSO_EACH_SLOT (slot, shader_of(with)->per_draw_slots) {
        whole &= !with->recorded[slot].sheet || copy_what_merges(with, slot, first, end);
    }
    if (whole) {
        return bind_layered(with, first, end) && emit(with, command);
    }
    /* An array of one layer would be a copy too. */
    if (!gso_device.caps.native_views) {
        return draw_directly(with, batch);
    }
    bool drawn = true;
    with->batch_is_open = false;
    for (uint32_t i = 0; drawn && i < batch.count; i++) {
        drawn = cut_at_textures(with, batch, *draw_at(with, batch.first + i));
    }
    return drawn;
}

static bool rewrite_command(rewriter *with, const gso_command *command) {
    if (command->op == GSO_OP_TEXTURE) {
        with->recorded[command->slot] = command->texture.bound;
        return command->texture.bound.layered ||
               bind_texture(with, command->slot, command->texture.bound);
    }
    if (command->op == GSO_OP_PIPELINE) {
        with->pipeline = command;
    } else if (command->op == GSO_OP_BUNDLE) {
        memset(with->bound, 0, sizeof with->bound);
        with->bases = NULL;
    } else if (command->op == GSO_OP_DRAW_DATA || command->op == GSO_OP_TABLE) {
        with->rows = command;
    } else if (command->op == GSO_OP_UNIFORMS && command->slot == GSO_SLOT_BASES) {
        with->bases = command;
    } else if (command->op == GSO_OP_DRAWS && command->draws.merged && with->pipeline &&
               with->rows && shader_of(with)->per_draw_slots) {
        return rewrite_batch(with, command);
    }
    return emit(with, command);
}

static bool lacks_copies(const gso_texture_table *table) {
    for (uint32_t i = 0; table && !gso_device.traits.indexes_textures && i < table->count; i++) {
        if (table->entries[i].sheet && !gso_has_current_copy(table->entries[i].texture)) {
            return true;
        }
    }
    return false;
}

bool gso_choose_sheets(gso_segment *segment) {
    if (!lacks_copies(segment->table)) {
        return true;
    }
    rewriter with = {.segment = segment};
    for (uint32_t i = 0; i < segment->table->count; i++) {
        const gso_table_entry *entry = &segment->table->entries[i];
        *place_of(&with, entry->sheet, entry->index) = (uint16_t)(i + 1);
    }
    gso_array *commands = &segment->arrays[GSO_COMMANDS];
    size_t count = gso_command_count(segment);
    segment->arrays[GSO_WORKSPACE].size = 0;
    gso_command *recorded = gso_array_push(&segment->arrays[GSO_WORKSPACE], commands->size);
    if (!recorded) {
        return false;
    }
    memcpy(recorded, commands->data, commands->size);
    commands->size = 0;
    for (size_t i = 0; i < count; i++) {
        if (!rewrite_command(&with, &recorded[i])) {
            return false;
        }
    }
    return true;
}
