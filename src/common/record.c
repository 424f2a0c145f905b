#include "common/record.h"

#include "common/queue.h"

/* Every slot and stream, the dynamic states, and the few commands of the draw itself. */
enum {
    MOST_COMMANDS = GSO_UNIFORM_SLOTS + GESSO_MAX_TEXTURE_SLOTS + GESSO_MAX_STORAGE_SLOTS +
                    GSO_VERTEX_STREAMS + 8,
    MOST_UNIFORM_BYTES = 2 * GESSO_MAX_DRAW_DATA_BYTES /* per-draw data, and bases */
};

/* Each array's limit is a power of two that it stays under, so that none doubles past it. */
static bool is_full(const gso_segment *segment) {
    size_t longest = 0;
    for (size_t i = 0; i < GSO_NAMES; i++) {
        longest = GSO_MAX(longest, segment->arrays[i].size);
    }
    return longest > GSO_SEGMENT_BYTES - GESSO_MAX_UNIFORM_BYTES - MOST_UNIFORM_BYTES;
}

bool gso_reserve_commands(gso_pass *pass) {
    gso_close_run(pass);
    if (is_full(pass->segment) && !gso_next_segment(pass, GESSO_BATCH_FULL)) {
        return false;
    }
    gso_array *arrays = pass->segment->arrays;
    return gso_array_reserve(&arrays[GSO_COMMANDS], MOST_COMMANDS * sizeof(gso_command)) &&
           gso_array_reserve(&arrays[GSO_UNIFORMS], MOST_UNIFORM_BYTES) &&
           gso_array_reserve(&arrays[GSO_DRAWS], sizeof(gso_draw));
}

uint32_t gso_record_pipeline(gso_pass *pass, const gso_layout *layout, gso_path path) {
    gso_recorded *recorded = &pass->recorded;
    gso_pipeline_object *pipeline = pass->wanted.pipeline;
    uint32_t reasons = (uint32_t)(recorded->pipeline != pipeline) << GESSO_BATCH_PIPELINE |
                       (uint32_t)(recorded->layout != layout) << GESSO_BATCH_GEOMETRY;
    if (reasons || recorded->path != path) {
        gso_command *command = gso_record(pass, GSO_OP_PIPELINE, 0);
        command->pipeline.object = recorded->pipeline = pipeline;
        command->pipeline.layout = recorded->layout = layout;
        command->pipeline.path = recorded->path = path;
    }
    return reasons;
}

static void record_uniforms(gso_pass *pass, uint32_t slot, size_t offset, size_t size) {
    gso_command *command = gso_record(pass, GSO_OP_UNIFORMS, slot);
    command->bytes.offset = offset;
    command->bytes.size = (uint32_t)gso_align(size, GSO_ROW_BYTES);
}

static void record_texture(gso_pass *pass, uint32_t slot) {
    const gso_texture_binding *binding = &pass->wanted.textures[slot];
    gso_command *command = gso_record(pass, GSO_OP_TEXTURE, slot);
    command->texture.object = binding->texture;
    command->texture.sampler = &binding->sampler->base;

    gso_texture_object *owner = binding->texture->owner;
    gso_mark_use(&owner->object, pass->epoch, false);
    for (size_t face = 0; face < GESSO_CUBE_FACES && owner->faces[face]; face++) {
        gso_mark_use(&owner->faces[face]->object, pass->epoch, false);
    }
}

static void record_storage(gso_pass *pass, uint32_t slot, bool written) {
    const gso_storage_binding *binding = &pass->wanted.storage[slot];
    if (binding->appended) {
        gso_record(pass, GSO_OP_APPENDED, slot)->appended = &pass->appended[slot];
    } else if (binding->image) {
        gso_command *command = gso_record(pass, GSO_OP_IMAGE, slot);
        command->image.object = binding->image;
        command->image.level = binding->level;
        gso_mark_use(&binding->image->owner->object, pass->epoch, written);
    } else {
        gso_command *command = gso_record(pass, GSO_OP_STORAGE, slot);
        command->storage.span = binding->part.span;
        command->storage.written = written;
        gso_mark_use(&binding->part.buffer->object, pass->epoch, written);
    }
}

/* Takes the slots that are both dirty and read off the dirty ones. */
static uint32_t take_dirty(uint32_t *dirty, uint32_t read) {
    uint32_t taken = *dirty & read;
    *dirty &= ~read;
    return taken;
}

uint32_t gso_record_bindings(gso_pass *pass) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    uint32_t reasons = 0;
    GSO_EACH_SLOT (slot, take_dirty(&pass->dirty.uniforms, shader->uniform_slots)) {
        const gso_uniform_binding *binding = &pass->wanted.uniforms[slot];
        record_uniforms(pass, slot, binding->offset, binding->size);
        reasons |= 1U << GESSO_BATCH_UNIFORMS;
    }
    GSO_EACH_SLOT (slot, take_dirty(&pass->dirty.textures, shader->texture_slots)) {
        record_texture(pass, slot);
        reasons |= 1U << GESSO_BATCH_TEXTURE;
    }
    GSO_EACH_SLOT (slot, take_dirty(&pass->dirty.storage, shader->storage_slots)) {
        record_storage(pass, slot, shader->blob->storage[slot].written);
        reasons |= 1U << GESSO_BATCH_STORAGE;
    }
    pass->recorded.checked_shader = shader;
    return reasons;
}

uint32_t gso_record_dynamic_state(gso_pass *pass) {
    uint32_t dirty = take_dirty(&pass->dirty.dynamic, UINT32_MAX);
    if (dirty & GSO_DIRTY_VIEWPORT) {
        gso_record(pass, GSO_OP_VIEWPORT, 0)->viewport = pass->wanted.viewport;
    }
    if (dirty & GSO_DIRTY_SCISSOR) {
        gso_record(pass, GSO_OP_SCISSOR, 0)->scissor = pass->wanted.scissor;
    }
    if (dirty & GSO_DIRTY_STENCIL_REFERENCE) {
        gso_record(pass, GSO_OP_STENCIL_REFERENCE, pass->wanted.stencil_reference);
    }
    if (dirty & GSO_DIRTY_BLEND_CONSTANT) {
        gso_record(pass, GSO_OP_BLEND_CONSTANT, 0)->blend_constant = pass->wanted.blend_constant;
    }
    return (uint32_t)(dirty != 0) << GESSO_BATCH_DYNAMIC_STATE;
}

uint32_t gso_record_source(gso_pass *pass, const gso_source *source) {
    gso_recorded *recorded = &pass->recorded;
    uint32_t reasons = 0;
    GSO_EACH_SLOT (stream, gso_streams_read(pass->wanted.pipeline->shader, source->layout)) {
        gso_stream_source wanted = source->streams[stream];
        uint32_t stride = source->layout->strides[stream];
        gso_stream_source *bound = &recorded->streams[stream];
        if (bound->buffer != wanted.buffer || bound->offset != wanted.offset ||
            recorded->strides[stream] != stride) {
            gso_command *command = gso_record(pass, GSO_OP_VERTICES, stream);
            command->vertices.buffer = bound->buffer = wanted.buffer;
            command->vertices.offset = bound->offset = wanted.offset;
            command->vertices.stride = recorded->strides[stream] = stride;
            reasons = 1U << GESSO_BATCH_GEOMETRY;
        }
    }
    if (source->indices &&
        (recorded->indices != source->indices || recorded->index_type != source->index_type)) {
        gso_command *command = gso_record(pass, GSO_OP_INDICES, 0);
        command->indices.buffer = recorded->indices = source->indices;
        command->indices.type = recorded->index_type = source->index_type;
        reasons = 1U << GESSO_BATCH_GEOMETRY;
    }
    return reasons;
}

uint32_t gso_record_bases(gso_pass *pass, int32_t vertex, int32_t instance) {
    gso_recorded *recorded = &pass->recorded;
    if (recorded->has_bases && recorded->bases[0] == vertex && recorded->bases[1] == instance) {
        return 0;
    }
    recorded->has_bases = true;
    recorded->bases[0] = vertex;
    recorded->bases[1] = instance;
    const int32_t bases[4] = {vertex, instance};
    record_uniforms(pass, GSO_SLOT_BASES, gso_push_uniforms(pass->segment, GESSO_BYTES(bases)),
                    sizeof bases);
    return 1U << GESSO_BATCH_GEOMETRY;
}

void gso_record_data(gso_pass *pass, gesso_bytes data) {
    if (!pass->wanted.pipeline->shader->reads_data) {
        return;
    }
    record_uniforms(pass, GSO_SLOT_DRAW_DATA, gso_push_uniforms(pass->segment, data), data.size);
    /* A table is bound to the same slot. */
    if (pass->recorded.rows == GSO_TABLES) {
        pass->recorded.row_stride = 0;
    }
}
