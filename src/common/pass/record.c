#include "common/pass/record.h"

#include "common/pass/exclusive.h"
#include "common/pass/lease.h"
#include "common/pass/queue.h"

#include <string.h>

enum { MOST_ROW_BYTES = 3 * GESSO_MAX_DRAW_DATA_BYTES }; /* with the padding before a table */

bool gso_chain_after(gso_pass *pass, gso_segment **link) {
    /* A spare segment may be far larger than a bundle needs, and would stay with it. */
    gso_segment *segment =
        pass->kind == GSO_RECORDING ? gso_allocate(sizeof *segment) : gso_segment_take();
    if (!segment) {
        return false;
    }
    segment->next = *link;
    *link = segment;
    pass->last_segment = segment;
    gso_enter_segment(pass, segment);
    return true;
}

static bool append_segment(gso_pass *pass, gesso_batch_end reason) {
    pass->restart_reasons |= 1U << reason;
    return gso_chain_after(pass, &pass->last_segment->next);
}

bool gso_chain_break(gso_pass *pass) {
    gso_forget_lanes(pass->memory);
    return append_segment(pass, GESSO_BATCH_MARKER);
}

static bool is_full(const gso_segment *segment) {
    size_t longest = 0;
    for (size_t i = 0; i < GSO_NAMES; i++) {
        longest = GSO_MAX(longest, segment->arrays[i].size);
    }
    const gso_array *rows = &segment->arrays[GSO_DRAW_DATA];
    return longest > GSO_FULL_BYTES ||
           (segment->rows_are == GSO_ROWS_LEASED && rows->capacity - rows->size < MOST_ROW_BYTES) ||
           gso_table_is_full(segment->table);
}

static bool enter_lane(gso_pass *pass) {
    gso_pass_memory *memory = pass->memory;
    if (memory->lane_count == GSO_MAX_LANES &&
        !gso_lane_of(memory, pass->wanted.pipeline)->pipeline) {
        gso_forget_lanes(memory);
    }
    gso_lane *lane = gso_lane_of(memory, pass->wanted.pipeline);
    if (lane->pipeline && !is_full(lane->segment)) {
        if (lane->segment != pass->segment) {
            gso_enter_segment(pass, lane->segment);
        }
        return true;
    }
    /* The first lane can take the segment that is there, if no draw has. */
    bool taken =
        memory->lane_count > 0 || pass->segment->recorded.pipeline || is_full(pass->segment);
    if (taken && !append_segment(pass, lane->pipeline ? GESSO_BATCH_FULL : GESSO_BATCH_PIPELINE)) {
        return false;
    }
    memory->lane_count += lane->pipeline == NULL;
    *lane = (gso_lane){pass->wanted.pipeline, pass->segment};
    return true;
}

/* Moves to a segment that can take a draw with the active pipeline. */
static bool choose_segment(gso_pass *pass) {
    if (pass->kind == GSO_RENDER && !gso_segment_admits(pass, pass->wanted.pipeline->shader) &&
        !gso_chain_break(pass)) {
        return false;
    }
    if (pass->any_order) {
        return enter_lane(pass);
    }
    bool fits = !is_full(pass->segment) && (pass->segment->rows_are != GSO_ROWS_LEASED ||
                                            !gso_reads_rows_back(pass->wanted.pipeline->shader));
    return fits || append_segment(pass, GESSO_BATCH_FULL);
}

bool gso_reserve_commands(gso_pass *pass) {
    gso_close_run(pass);
    if (!choose_segment(pass)) {
        return false;
    }
    const gso_shader *shader = pass->wanted.pipeline->shader;
    gso_segment *segment = pass->segment;
    if (shader->per_draw_slots && !segment->table) {
        segment->table = gso_allocate(sizeof *segment->table);
    }
    gso_array *arrays = segment->arrays;
    if (segment->rows_are == GSO_ROWS_FEW && arrays[GSO_DRAW_DATA].size >= GSO_ROWS_BEFORE_LEASE) {
        gso_place_rows(pass);
    }
    return (segment->table || !shader->per_draw_slots) &&
           gso_array_reserve(&arrays[GSO_COMMANDS], GSO_MOST_COMMAND_BYTES) &&
           gso_array_reserve(&arrays[GSO_UNIFORMS], shader->uniform_bytes) &&
           gso_array_reserve(&arrays[gso_rows_for(shader)], MOST_ROW_BYTES) &&
           gso_array_reserve(&arrays[GSO_DRAWS], sizeof(gso_draw));
}

bool gso_reserve_for_bundle(gso_pass *pass, gso_slots inherited) {
    size_t uniform_bytes = 0;
    GSO_EACH_SLOT (slot, inherited.uniforms) {
        uniform_bytes += gso_uniform_room(pass->memory->uniforms[slot].size);
    }
    gso_close_run(pass);
    bool fits =
        pass->memory->lane_count == 0 && !is_full(pass->segment) && gso_segment_admits(pass, NULL);
    if (!fits && !gso_chain_break(pass)) {
        return false;
    }
    gso_array *arrays = pass->segment->arrays;
    return gso_array_reserve(&arrays[GSO_COMMANDS], GSO_MOST_COMMAND_BYTES) &&
           gso_array_reserve(&arrays[GSO_UNIFORMS], uniform_bytes);
}

uint32_t gso_record_pipeline(gso_pass *pass, const gso_layout *layout, gso_path path) {
    gso_recorded *recorded = &pass->segment->recorded;
    gso_pipeline_object *pipeline = pass->wanted.pipeline;
    uint32_t reasons = (uint32_t)(recorded->pipeline != pipeline) << GESSO_BATCH_PIPELINE |
                       (uint32_t)(recorded->layout != layout) << GESSO_BATCH_GEOMETRY;
    if (reasons || recorded->path != path) {
        recorded->layout = layout;
        recorded->path = path;
        gso_record_pipeline_alone(pass);
        recorded->streams_read = gso_streams_read(pipeline->shader, layout);
    }
    return reasons;
}

/* Returns where in the segment's uniforms the bytes went. */
static uint32_t record_block(gso_pass *pass, uint32_t slot, gesso_bytes data) {
    gso_array *uniforms = &pass->segment->arrays[GSO_UNIFORMS];
    gso_command *command = gso_record(pass, GSO_OP_UNIFORMS, slot);
    command->bytes.offset = uniforms->size;
    command->bytes.size = (uint32_t)gso_align(data.size, GSO_ROW_BYTES);
    memcpy(uniforms->data + uniforms->size, data.data, data.size);
    uniforms->size += gso_uniform_room(data.size);
    return (uint32_t)command->bytes.offset;
}

/* The next four return whether they had anything to record. */
static bool record_uniforms(gso_pass *pass, uint32_t slot) {
    gso_recorded_uniforms *bound = &pass->segment->recorded.uniforms[slot];
    const gso_array *wanted = &pass->memory->uniforms[slot];
    const uint8_t *recorded = pass->segment->arrays[GSO_UNIFORMS].data + bound->offset;
    bool same = bound->version == pass->wanted.uniform_versions[slot] ||
                (bound->size == wanted->size && memcmp(recorded, wanted->data, wanted->size) == 0);
    bound->version = pass->wanted.uniform_versions[slot];
    if (!same) {
        bound->offset = record_block(pass, slot, (gesso_bytes){wanted->data, wanted->size});
        bound->size = (uint32_t)wanted->size;
    }
    return !same;
}

static bool record_texture(gso_pass *pass, uint32_t slot, gso_recorded_texture wanted) {
    gso_recorded_texture *bound = &pass->segment->recorded.textures[slot];
    if (gso_same_texture(bound, &wanted)) {
        return false;
    }
    gso_record(pass, GSO_OP_TEXTURE, slot)->texture.bound = *bound = wanted;
    gso_texture_object *owner = pass->wanted.textures[slot].texture->owner;
    gso_mark_use(&owner->object, pass->epoch, false);
    bool cube = owner->info.kind == GESSO_TEXTURE_CUBE;
    pass->segment->needs_refresh |=
        cube || wanted.texture != owner || wanted.layered || owner->table;
    for (size_t face = 0; cube && face < GESSO_CUBE_FACES && owner->faces[face]; face++) {
        gso_mark_use(&owner->faces[face]->object, pass->epoch, false);
    }
    return true;
}

static bool record_per_draw_texture(gso_pass *pass, uint32_t slot, gso_path path) {
    const gso_texture_binding *binding = &pass->wanted.textures[slot];
    const gso_table_entry *entry = gso_table_entry_of(pass->segment->table, binding->texture,
                                                      binding->sampler->base, pass->epoch);
    pass->run.textures.indices[pass->wanted.pipeline->shader->per_draw_places[slot]] = entry->index;
    if (path == GSO_PATH_MERGED) {
        gso_texture_object *texture = entry->sheet ? NULL : entry->texture;
        return record_texture(pass, slot,
                              (gso_recorded_texture){texture, entry->sheet, entry->sampler, true});
    }
    bool *has_table = &pass->segment->recorded.has_texture_table;
    if (*has_table) {
        return false;
    }
    gso_record(pass, GSO_OP_TEXTURE_TABLE, 0);
    *has_table = true;
    return true;
}

static bool record_storage(gso_pass *pass, uint32_t slot, bool written) {
    const gso_storage_binding *binding = &pass->wanted.storage[slot];
    gso_storage_binding *bound = &pass->segment->recorded.storage[slot];
    if (gso_same_storage(bound, binding)) {
        return false;
    }
    *bound = *binding;
    pass->segment->needs_refresh |= written || binding->image;
    if (binding->appended) {
        gso_record(pass, GSO_OP_APPENDED, slot)->appended = &pass->memory->appended[slot];
    } else if (binding->image) {
        gso_command *command = gso_record(pass, GSO_OP_IMAGE, slot);
        command->image.object = binding->image;
        command->image.level = binding->level;
        command->image.written = written;
        gso_mark_use(&binding->image->owner->object, pass->epoch, written);
    } else {
        gso_command *command = gso_record(pass, GSO_OP_STORAGE, slot);
        command->storage.object = binding->part.buffer;
        command->storage.offset = binding->part.span.offset;
        command->storage.size = binding->part.span.size / sizeof(uint32_t) * sizeof(uint32_t);
        command->storage.written = written;
        gso_mark_use(&binding->part.buffer->object, pass->epoch, written);
    }
    return true;
}

/* Takes the slots that are both dirty and read off the dirty ones. */
static uint32_t take_dirty(uint32_t *dirty, uint32_t read) {
    uint32_t taken = *dirty & read;
    *dirty &= ~read;
    return taken;
}

uint32_t gso_record_slots(gso_pass *pass, gso_slots read, const gso_shader *shader) {
    bool uniforms = false;
    bool textures = false;
    bool storage = false;
    GSO_EACH_SLOT (slot, take_dirty(&pass->dirty.uniforms, read.uniforms)) {
        uniforms |= record_uniforms(pass, slot);
    }
    GSO_EACH_SLOT (slot, take_dirty(&pass->dirty.textures, read.textures)) {
        const gso_texture_binding *binding = &pass->wanted.textures[slot];
        textures |= record_texture(
            pass, slot,
            (gso_recorded_texture){.texture = binding->texture, .sampler = binding->sampler->base});
    }
    GSO_EACH_SLOT (slot, take_dirty(&pass->dirty.storage, read.storage)) {
        storage |= record_storage(pass, slot, shader && shader->blob->storage[slot].written);
    }
    pass->checked_shader = shader;
    return (uint32_t)uniforms << GESSO_BATCH_UNIFORMS | (uint32_t)textures << GESSO_BATCH_TEXTURE |
           (uint32_t)storage << GESSO_BATCH_STORAGE;
}

uint32_t gso_record_bindings(gso_pass *pass, gso_path path) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    uint32_t per_draw = path == GSO_PATH_DIRECT ? 0 : shader->per_draw_slots;
    gso_slots plain = gso_slots_read(shader, GSO_ALL_SLOTS);
    plain.textures &= ~per_draw;
    uint32_t reasons = gso_record_slots(pass, plain, shader);
    /* These stay dirty: what is bound to them would not serve a shader that reads them plainly. */
    pass->dirty.textures |= per_draw;
    GSO_EACH_SLOT (slot, per_draw) {
        reasons |= (uint32_t)record_per_draw_texture(pass, slot, path) << GESSO_BATCH_TEXTURE;
    }
    return reasons;
}

/* A bundle leaves the dynamic state as it is, and the slots that it never sets. */
static void forget_bindings(gso_pass *pass, gso_slots set) {
    gso_recorded *recorded = &pass->segment->recorded;
    GSO_EACH_SLOT (slot, set.uniforms) {
        recorded->uniforms[slot] = (gso_recorded_uniforms){0};
    }
    GSO_EACH_SLOT (slot, set.textures) {
        recorded->textures[slot] = (gso_recorded_texture){0};
    }
    GSO_EACH_SLOT (slot, set.storage) {
        recorded->storage[slot] = (gso_storage_binding){0};
    }
    pass->dirty.uniforms |= set.uniforms;
    pass->dirty.textures |= set.textures;
    pass->dirty.storage |= set.storage;
    memset(recorded->streams, 0, sizeof recorded->streams);
    recorded->pipeline = NULL;
    recorded->indices = NULL;
    recorded->row_stride = 0;
    recorded->has_texture_table = recorded->has_bases = recorded->drew_merged = false;
}

void gso_record_bundle(gso_pass *pass, struct gso_bundle *bundle, gso_slots inherited,
                       gso_slots set) {
    gso_record_slots(pass, inherited, NULL);
    gso_record_dynamic_state(pass);
    gso_record(pass, GSO_OP_BUNDLE, 0)->bundle = bundle;
    pass->segment->has_bundles = true;
    pass->restart_reasons |= 1U << GESSO_BATCH_MARKER;
    forget_bindings(pass, set);
}

/* Those of the `dirty` states that are not as the segment has them. */
static uint32_t differing_states(const gso_dynamic_state *bound, const gso_dynamic_state *wanted,
                                 uint32_t dirty) {
    uint32_t same = 0;
    if (dirty & GSO_VIEWPORT && gso_same_viewport(&bound->viewport, &wanted->viewport)) {
        same |= GSO_VIEWPORT;
    }
    if (dirty & GSO_BLEND_CONSTANT &&
        gso_same_color(bound->blend_constant, wanted->blend_constant)) {
        same |= GSO_BLEND_CONSTANT;
    }
    same |= gso_same_rect(bound->scissor, wanted->scissor) ? GSO_SCISSOR : 0U;
    same |= bound->stencil_reference == wanted->stencil_reference ? GSO_STENCIL_REFERENCE : 0U;
    return dirty & ~same & GSO_DYNAMIC_STATES;
}

uint32_t gso_record_dynamic_state(gso_pass *pass) {
    gso_recorded *recorded = &pass->segment->recorded;
    const gso_dynamic_state *wanted = &pass->wanted.dynamic;
    gso_dynamic_state *bound = &recorded->dynamic;
    uint32_t states = pass->dirty.dynamic;
    if (!states) {
        return 0;
    }
    states = recorded->has_dynamic_state ? differing_states(bound, wanted, states) : states;
    if (states & GSO_VIEWPORT) {
        gso_record(pass, GSO_OP_VIEWPORT, 0)->viewport = bound->viewport = wanted->viewport;
    }
    if (states & GSO_SCISSOR) {
        gso_record(pass, GSO_OP_SCISSOR, 0)->scissor = bound->scissor = wanted->scissor;
    }
    if (states & GSO_STENCIL_REFERENCE) {
        bound->stencil_reference = wanted->stencil_reference;
        gso_record(pass, GSO_OP_STENCIL_REFERENCE, wanted->stencil_reference);
    }
    if (states & GSO_BLEND_CONSTANT) {
        bound->blend_constant = wanted->blend_constant;
        gso_record(pass, GSO_OP_BLEND_CONSTANT, 0)->blend_constant = wanted->blend_constant;
    }
    bound->version = wanted->version;
    recorded->has_dynamic_state = true;
    pass->dirty.dynamic = 0;
    return (uint32_t)(states != 0) << GESSO_BATCH_DYNAMIC_STATE;
}

static bool stream_is_recorded(const gso_recorded *recorded, const gso_source *source,
                               uint32_t stream) {
    return recorded->streams[stream].buffer == source->streams[stream].buffer &&
           recorded->streams[stream].offset == source->streams[stream].offset &&
           recorded->strides[stream] == source->layout->strides[stream];
}

static bool indices_are_recorded(const gso_recorded *recorded, const gso_source *source) {
    return !source->indices ||
           (recorded->indices == source->indices && recorded->index_type == source->index_type);
}

bool gso_source_is_recorded(const gso_pass *pass, const gso_source *source) {
    const gso_recorded *recorded = &pass->segment->recorded;
    bool same = recorded->layout == source->layout && indices_are_recorded(recorded, source);
    GSO_EACH_SLOT (stream, recorded->streams_read) {
        same &= stream_is_recorded(recorded, source, stream);
    }
    return same;
}

uint32_t gso_record_source(gso_pass *pass, const gso_source *source) {
    gso_recorded *recorded = &pass->segment->recorded;
    uint32_t reasons = 0;
    GSO_EACH_SLOT (stream, recorded->streams_read) {
        if (!stream_is_recorded(recorded, source, stream)) {
            gso_command *command = gso_record(pass, GSO_OP_VERTICES, stream);
            recorded->streams[stream] = source->streams[stream];
            command->vertices.buffer = source->streams[stream].buffer;
            command->vertices.offset = source->streams[stream].offset;
            command->vertices.stride = recorded->strides[stream] = source->layout->strides[stream];
            reasons = 1U << GESSO_BATCH_GEOMETRY;
        }
    }
    if (!indices_are_recorded(recorded, source)) {
        gso_command *command = gso_record(pass, GSO_OP_INDICES, 0);
        command->indices.buffer = recorded->indices = source->indices;
        command->indices.type = recorded->index_type = source->index_type;
        reasons = 1U << GESSO_BATCH_GEOMETRY;
    }
    return reasons;
}

uint32_t gso_record_bases(gso_pass *pass, int32_t vertex, int32_t instance) {
    gso_recorded *recorded = &pass->segment->recorded;
    if (recorded->has_bases && recorded->bases[0] == vertex && recorded->bases[1] == instance) {
        return 0;
    }
    recorded->has_bases = true;
    recorded->bases[0] = vertex;
    recorded->bases[1] = instance;
    const int32_t bases[4] = {vertex, instance};
    record_block(pass, GSO_SLOT_BASES, GESSO_BYTES(bases));
    return 1U << GESSO_BATCH_GEOMETRY;
}

void gso_record_data(gso_pass *pass, gesso_bytes data) {
    if (!pass->wanted.pipeline->shader->reads_data) {
        return;
    }
    record_block(pass, GSO_SLOT_DRAW_DATA, data);
    /* A table is bound to the same slot. */
    gso_recorded *recorded = &pass->segment->recorded;
    recorded->row_stride = recorded->rows_in_table ? 0 : recorded->row_stride;
}
