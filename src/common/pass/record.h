/*
 * Turning a pass's dirty state into commands, for a draw or dispatch that has been checked. They go
 * to the last segment of its chain, but an any_order pass keeps one open for each pipeline.
 */
#ifndef GSO_RECORD_H
#define GSO_RECORD_H

#include "common/device/device.h"
#include "common/pass/pass.h"

enum {
    /* Every slot and stream, the dynamic states, and the few commands of the draw itself. */
    GSO_MOST_COMMAND_BYTES = (GSO_UNIFORM_SLOTS + GESSO_MAX_TEXTURE_SLOTS +
                              GESSO_MAX_STORAGE_SLOTS + GSO_VERTEX_STREAMS + 9) *
                             sizeof(gso_command),
    /* Arrays double, so each is left just short of a power of two. */
    GSO_FULL_BYTES = GSO_SEGMENT_BYTES - (GESSO_MAX_UNIFORM_SLOTS + 1) * GESSO_MAX_UNIFORM_BYTES
};

static inline bool gso_table_is_full(const gso_texture_table *table) {
    return table && table->count > GSO_TEXTURE_TABLE_SIZE - GSO_MAX_PER_DRAW_TEXTURES;
}

static inline size_t gso_uniform_room(size_t size) {
    return gso_align(size, gso_device.traits.uniform_alignment);
}

static inline gso_segment_array gso_rows_for(const gso_shader *shader) {
    return shader->rows_in_table ? GSO_TABLES : GSO_DRAW_DATA;
}

/* Where the pipeline's lane is, or else would be. */
static inline gso_lane *gso_lane_of(gso_pass_memory *memory, const gso_pipeline_object *pipeline) {
    size_t bucket = gso_id(&pipeline->object) % GSO_LANE_BUCKETS;
    while (memory->lanes[bucket].pipeline && memory->lanes[bucket].pipeline != pipeline) {
        bucket = (bucket + 1) % GSO_LANE_BUCKETS;
    }
    return &memory->lanes[bucket];
}

static inline void gso_enter_segment(gso_pass *pass, gso_segment *segment) {
    gso_close_run(pass);
    pass->segment = segment;
    pass->dirty = gso_other_slots(pass->inherited);
}

/* Goes on in a new segment, put in at `link`. */
bool gso_chain_after(gso_pass *pass, gso_segment **link);

/* Goes on in a new segment, so that nothing later is recorded before this point. */
bool gso_chain_break(gso_pass *pass);

/* Makes room for all that one draw or dispatch can record, so that nothing below can fail. */
bool gso_reserve_commands(gso_pass *pass);
/* The same, for a bundle that reads these of the pass's slots. */
bool gso_reserve_for_bundle(gso_pass *pass, gso_slots inherited);

static inline gso_command *gso_record(gso_pass *pass, gso_op op, uint32_t slot) {
    gso_array *commands = &pass->segment->arrays[GSO_COMMANDS];
    gso_command *command = (gso_command *)(commands->data + commands->size);
    commands->size += sizeof *command;
    command->op = op;
    command->slot = slot;
    return command;
}

/* Each of these returns the gesso_batch_end bits of what it had to change. */
static inline uint32_t gso_record_pipeline_alone(gso_pass *pass) {
    gso_recorded *recorded = &pass->segment->recorded;
    gso_command *command = gso_record(pass, GSO_OP_PIPELINE, 0);
    command->pipeline.object = recorded->pipeline = pass->wanted.pipeline;
    command->pipeline.layout = recorded->layout;
    command->pipeline.path = recorded->path;
    return 1U << GESSO_BATCH_PIPELINE;
}

uint32_t gso_record_pipeline(gso_pass *pass, const gso_layout *layout, gso_path path);
/* The slots in `read` that are dirty. `shader` is NULL for those that a bundle inherits. */
uint32_t gso_record_slots(gso_pass *pass, gso_slots read, const gso_shader *shader);
/* On a merged path this also fills the run's texture row. */
uint32_t gso_record_bindings(gso_pass *pass, gso_path path);
uint32_t gso_record_dynamic_state(gso_pass *pass);
uint32_t gso_record_source(gso_pass *pass, const gso_source *source);
uint32_t gso_record_bases(gso_pass *pass, int32_t vertex, int32_t instance);

/* Whether the recorded pipeline could draw from the source with no further command. */
bool gso_source_is_recorded(const gso_pass *pass, const gso_source *source);

/* Binds the slots that the bundle inherits. Those that it sets are bound anew after it. */
void gso_record_bundle(gso_pass *pass, struct gso_bundle *bundle, gso_slots inherited,
                       gso_slots set);

/* Per-draw data for the direct path. */
void gso_record_data(gso_pass *pass, gesso_bytes data);

#endif
