#include "common/pass/batch.h"

#include "common/pass/binding_checks.h"
#include "common/pass/counters.h"
#include "common/pass/exclusive.h"
#include "common/pass/lease.h"
#include "common/pass/queue.h"
#include "common/pass/record.h"
#include "common/pass/resume.h"
#include "common/pass/run.h"

static void count_batch_end(gso_pass *pass, uint32_t reasons, bool direct) {
    /* A new segment records every state again, which is then no reason of its own. */
    reasons = pass->restart_reasons ? pass->restart_reasons : reasons;
    reasons |= (uint32_t)pass->passed_marker << GESSO_BATCH_MARKER;
    reasons |= (uint32_t)(direct || pass->last_was_direct) << GESSO_BATCH_UNMERGED;
    if (pass->has_drawn) {
        pass->batch_ends[reasons ? gso_lowest_bit(reasons) : GESSO_BATCH_GEOMETRY]++;
    }
    pass->restart_reasons = 0;
    pass->passed_marker = false;
    pass->has_drawn = true;
    pass->last_was_direct = direct;
}

static gso_command *begin_batch(gso_pass *pass, bool indexed, bool merged) {
    gso_command *batch = gso_record(pass, GSO_OP_DRAWS, 0);
    batch->draws = (gso_batch){
        .first = (uint32_t)(pass->segment->arrays[GSO_DRAWS].size / sizeof(gso_draw)),
        .indexed = indexed,
        .merged = merged,
    };
    pass->segment->recorded.drew_merged = merged;
    return batch;
}

/* Points the merged path at the end of its rows, unless it can go on from where it is bound. */
static uint32_t bind_rows(gso_pass *pass, const gso_shader *shader) {
    gso_recorded *recorded = &pass->segment->recorded;
    gso_array *rows = &pass->segment->arrays[gso_rows_for(shader)];
    bool table = shader->rows_in_table;
    /* Instances with no rows lose the count that a later batch would go on from. */
    if (shader->row_stride == 0) {
        recorded->row_stride = 0;
        return 0;
    }
    if (recorded->rows_in_table == table && recorded->row_stride == shader->row_stride &&
        (!table ||
         rows->size - recorded->first_row + shader->row_stride <= GESSO_MAX_UNIFORM_BYTES)) {
        return 0;
    }
    rows->size = table ? gso_uniform_room(rows->size) : rows->size;
    gso_command *command = gso_record(pass, table ? GSO_OP_TABLE : GSO_OP_DRAW_DATA, 0);
    command->bytes.offset = recorded->first_row = rows->size;
    command->bytes.size = recorded->row_stride = shader->row_stride;
    recorded->rows_in_table = table;
    recorded->next_instance = 0;
    return 1U << GESSO_BATCH_FULL;
}

/* Rows that are still few stop where the segment can take its lease. */
static uint32_t room_in_rows(const gso_segment *segment, const gso_shader *shader) {
    const gso_array *rows = &segment->arrays[gso_rows_for(shader)];
    uint32_t stride = shader->row_stride;
    size_t end = GSO_MIN(rows->capacity, GSO_SEGMENT_BYTES);
    if (segment->recorded.rows_in_table) {
        end = GSO_MIN(end, segment->recorded.first_row + GESSO_MAX_UNIFORM_BYTES);
    } else if (segment->rows_are == GSO_ROWS_FEW) {
        end = GSO_MIN(end, GSO_ROWS_BEFORE_LEASE + stride);
    }
    return stride ? (uint32_t)(end - GSO_MIN(end, rows->size)) / stride : GSO_SEGMENT_BYTES;
}

static void allow_any_order(const gso_pass *pass, gso_batch *batch) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    batch->any_order = gso_textures_can_vary() || !shader->per_draw_slots;
    batch->rows = gso_rows_for(shader);
    batch->row_stride = shader->row_stride;
    batch->first_row = shader->row_stride ? (uint32_t)pass->segment->recorded.first_row : 0;
}

void gso_point_run(gso_pass *pass, const gso_shader *shader) {
    gso_run *run = &pass->run;
    gso_segment *segment = pass->segment;
    const gso_array *draws = &segment->arrays[GSO_DRAWS];
    run->batch = &gso_first_command(segment)[gso_command_count(segment) - 1].draws;
    run->draw = (gso_draw *)(draws->data + draws->size) - 1;
    run->last_draw = (gso_draw *)draws->data + draws->capacity / sizeof(gso_draw) - 1;
    run->draw_instance = *gso_first_instance(run->draw, run->batch->indexed);
    run->instance_end = run->instance = segment->recorded.next_instance;
    run->room_end = run->instance + room_in_rows(segment, shader);
    run->rows = &segment->arrays[gso_rows_for(shader)];
    run->row = run->rows->data + run->rows->size;
    run->per_draw_slots = shader->exclusive_slots ? 0 : shader->per_draw_slots;
}

/* Adds the draw's command, with no instance yet, to the segment's last batch. */
static void append_draw(gso_pass *pass, const gso_draw *draw, bool indexed) {
    gso_array *draws = &pass->segment->arrays[GSO_DRAWS];
    gso_draw *appended = (gso_draw *)(draws->data + draws->size);
    draws->size += sizeof *draw;
    *appended = *draw;
    *gso_first_instance(appended, indexed) = pass->segment->recorded.next_instance;
}

/* `changed` says whether any command has been recorded since the last batch. */
static void join_or_begin_batch(gso_pass *pass, const gso_draw *draw, bool indexed, bool changed,
                                uint32_t reasons) {
    const gso_segment *segment = pass->segment;
    const gso_array *draws = &segment->arrays[GSO_DRAWS];
    const gso_batch *last = &gso_first_command(segment)[gso_command_count(segment) - 1].draws;
    if (changed || !segment->recorded.drew_merged || last->indexed != indexed) {
        count_batch_end(pass, reasons, false);
        gso_batch *batch = &begin_batch(pass, indexed, true)->draws;
        if (pass->any_order) {
            allow_any_order(pass, batch);
        }
    } else if (gso_command_serves(pass, (gso_draw *)(draws->data + draws->size) - 1, draw,
                                  indexed)) {
        return;
    }
    append_draw(pass, draw, indexed);
}

static void add_merged(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data,
                       size_t commands_before, uint32_t reasons) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    gso_segment *segment = pass->segment;
    gso_run *run = &pass->run;
    reasons |= bind_rows(pass, shader);
    bool indexed = plan->source->indices != NULL;
    join_or_begin_batch(pass, &plan->draw, indexed, gso_command_count(segment) != commands_before,
                        reasons);
    segment->recorded.last_textures = run->textures;
    gso_point_run(pass, shader);
    run->instance_end = run->room_end;
    run->instance_word = (uint32_t)(gso_first_instance(run->draw, indexed) - (uint32_t *)run->draw);
    run->stride = shader->row_stride;
    run->data_size = data.size;
    run->copied_size = shader->reads_data ? (uint32_t)data.size : 0;
    run->has_textures = shader->per_draw_slots != 0;
    run->takes_restarts = pass->wanted.pipeline->strip;
    run->texture_places = shader->per_draw_places;
    run->only_meshes = shader->reads_bases[GSO_PATH_MERGED] || shader->exclusive_slots;
    gso_forget_run_mesh(pass);
    /* Whole meshes share a base of 0, unless the API's vertex id counts their place in the arena.
     */
    bool own_bases = shader->reads_bases[GSO_PATH_MERGED] &&
                     (gso_device.traits.vertex_id_has_base || segment->recorded.bases[0] != 0);
    bool others_join =
        plan->mesh && plan->source == &plan->mesh->source && plan->mesh->key.layout && !own_bases;
    run->key = others_join ? plan->mesh->key : (gso_merge_key){.vertices = 1};
    segment->recorded.key = run->key;
    gso_add_instance(run, data.data);
}

void gso_settle_run(gso_pass *pass) {
    gso_run *run = &pass->run;
    gso_segment *segment = pass->segment;
    gso_array *draws = &segment->arrays[GSO_DRAWS];
    gso_end_batch(pass);
    draws->size = (size_t)((uint8_t *)(run->draw + 1) - draws->data);
    run->rows->size = (size_t)(run->row - run->rows->data);
    pass->draws_in_state += run->instance - segment->recorded.next_instance;
    segment->recorded.next_instance = run->instance_end = run->instance;
    run->per_draw_slots = 0;
    run->batch = NULL;
}

static void add_direct(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data,
                       uint32_t reasons) {
    count_batch_end(pass, reasons, !pass->last_went_alone);
    gso_record_data(pass, data);
    begin_batch(pass, plan->source->indices != NULL, false)->draws.count = 1;
    gso_array *draws = &pass->segment->arrays[GSO_DRAWS];
    memcpy(draws->data + draws->size, &plan->draw, sizeof plan->draw);
    draws->size += sizeof plan->draw;
}

static uint32_t record_bases(gso_pass *pass, const gso_draw_plan *plan) {
    const gso_traits *traits = &gso_device.traits;
    const gso_draw *draw = &plan->draw;
    bool indexed = plan->source->indices != NULL;
    uint32_t vertex = indexed ? (uint32_t)draw->indexed.base_vertex : draw->plain.first;
    uint32_t instance = indexed ? draw->indexed.first_instance : draw->plain.first_instance;
    return gso_record_bases(
        pass, (int32_t)((traits->vertex_id_has_base ? 0 : vertex) - plan->arena_vertex),
        (int32_t)(traits->instance_id_has_base ? 0 : instance));
}

static void mark_geometry(const gso_pass *pass, const gso_draw_plan *plan) {
    if (plan->mesh) {
        gso_mark_use(&plan->mesh->object, pass->epoch, false);
    }
    GSO_EACH_SLOT (part, plan->supply->given) {
        gso_mark_use(&plan->supply->parts[part].buffer->object, pass->epoch, false);
    }
}

static uint32_t record_state(gso_pass *pass, const gso_draw_plan *plan, gso_path path) {
    mark_geometry(pass, plan);
    uint32_t reasons = gso_record_pipeline(pass, plan->source->layout, path);
    reasons |= gso_record_bindings(pass, path);
    reasons |= gso_record_dynamic_state(pass);
    reasons |= gso_record_source(pass, plan->source);
    if (pass->wanted.pipeline->shader->reads_bases[path]) {
        reasons |= record_bases(pass, plan);
    }
    return reasons;
}

/* The merged path takes a texture that has no sheet as an array view, which would be a copy. */
static bool merging_needs_copies(const gso_pass *pass, const gso_shader *shader) {
    GSO_EACH_SLOT (slot, gso_device.caps.native_views ? 0 : shader->per_draw_slots) {
        if (!gso_can_join_sheet(pass->wanted.textures[slot].texture)) {
            return true;
        }
    }
    return false;
}

static bool tables_take_textures(const gso_pass *pass, const gso_shader *shader) {
    GSO_EACH_SLOT (slot, gso_device.traits.most_indexed_textures ? shader->per_draw_slots : 0) {
        if (!gso_admit_to_tables(pass->wanted.textures[slot].texture)) {
            return false;
        }
    }
    return true;
}

static bool has_mergeable_range(const gso_draw_plan *plan) {
    const gso_draw *draw = &plan->draw;
    uint32_t first_instance =
        plan->source->indices ? draw->indexed.first_instance : draw->plain.first_instance;
    return draw->plain.instances == 1 && first_instance == 0 && draw->plain.count > 0 &&
           draw->plain.count < gso_device.large_draw && !gso_is_indirect(plan->supply);
}

/* A texture that a bundle leaves to its pass is bound plainly, so it has no index for a row. */
static gso_path choose_path(const gso_pass *pass, const gso_shader *shader,
                            const gso_draw_plan *plan) {
    bool merged = has_mergeable_range(plan) && !gso_device.desc.no_merge &&
                  gso_can_merge(shader, plan->source->layout) &&
                  !(shader->per_draw_slots & pass->inherited.textures) &&
                  !merging_needs_copies(pass, shader) && tables_take_textures(pass, shader);
    return merged ? shader->merged_path : GSO_PATH_DIRECT;
}

bool gso_check_draw(const gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data) {
    const gso_pipeline_object *pipeline = pass->wanted.pipeline;
    const gso_attachments *attachments = &pass->root->attachments;
    if (plan->restarts && !pipeline->strip) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "mesh \"%s\" was given a restart index, but pipeline \"%s\" draws no strip",
                        gso_label(&plan->mesh->object), gso_label(&pipeline->object));
    }
    return gso_check_data_fits(pipeline->shader, data) &&
           (!attachments->target ||
            gso_check_target_fits(pipeline, attachments->target, attachments->allows)) &&
           gso_check_bindings(pass) &&
           (!pipeline->shader->exclusive_slots || gso_check_exclusive_storage(pass, plan->supply));
}

static void add_indirect(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data,
                         uint32_t reasons) {
    const gso_blob *blob = pass->wanted.pipeline->shader->blob;
    const gso_traits *traits = &gso_device.traits;
    const gso_buffer_span *commands = &plan->supply->parts[GSO_SUPPLIED_COMMANDS].span;
    gso_indirect indirect = {
        .buffer = commands->buffer,
        .offset = commands->offset,
        .count = plan->draw.plain.count,
        .indexed = plan->source->indices != NULL,
        .numbered = blob->reads_draw_id,
    };
    uint32_t most_numbered = traits->numbers_draws ? traits->max_multi_draw : 1;
    indirect.copies_bases = (blob->reads_vertex_index && !traits->vertex_id_has_base) ||
                            (blob->reads_instance_index && !traits->instance_id_has_base) ||
                            (indirect.numbered && indirect.count > most_numbered);
    count_batch_end(pass, reasons, true);
    gso_record_data(pass, data);
    if (indirect.copies_bases) {
        pass->segment->copied_bases += indirect.count;
        pass->segment->recorded.has_bases = false;
    }
    if (plan->supply->given >> GSO_SUPPLIED_COUNTER & 1) {
        gso_record_counter(pass, plan->supply->parts[GSO_SUPPLIED_COUNTER].span, &indirect);
    }
    gso_record(pass, GSO_OP_DRAW_INDIRECT, 0)->indirect = indirect;
    pass->segment->recorded.drew_merged = false;
}

/* What is dirty may turn out to be what is bound, so this can err, as a guess may. */
static bool changes_state(const gso_pass *pass, const gso_shader *shader) {
    gso_slots dirty = gso_slots_read(shader, pass->dirty);
    return pass->segment->recorded.pipeline != pass->wanted.pipeline || dirty.dynamic ||
           (dirty.uniforms | (dirty.textures & ~shader->per_draw_slots) | dirty.storage) != 0;
}

/*
 * The merged path costs the GPU more for each vertex, so a draw of many that no other will join is
 * better off on the direct one. It is taken to be alone if the one before it was. Smaller ones then
 * stay on that path, since a change of path is a change of pipeline.
 */
static bool goes_alone(const gso_pass *pass, const gso_shader *shader, const gso_draw_plan *plan) {
    bool stays = pass->last_went_alone && pass->segment->recorded.pipeline == pass->wanted.pipeline;
    return pass->draws_in_state <= 1 && shader->row_stride > 0 && !pass->any_order &&
           (stays || gso_is_better_alone(&plan->draw));
}

bool gso_record_draw(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    gso_path path = choose_path(pass, shader, plan);
    bool changes = changes_state(pass, shader);
    bool alone = path != GSO_PATH_DIRECT && changes && goes_alone(pass, shader, plan);
    path = alone ? GSO_PATH_DIRECT : path;
    size_t commands_before = gso_command_count(pass->segment);
    uint32_t reasons = record_state(pass, plan, path);
    reasons |= (uint32_t)(pass->last_went_alone && !changes) << GESSO_BATCH_UNMERGED;
    pass->last_went_alone = alone;
    pass->draws_in_state = (changes ? 0 : pass->draws_in_state) + (path == GSO_PATH_DIRECT);
    if (path != GSO_PATH_DIRECT) {
        add_merged(pass, plan, data, commands_before, reasons);
    } else if (gso_is_indirect(plan->supply)) {
        add_indirect(pass, plan, data, reasons);
    } else {
        add_direct(pass, plan, data, reasons);
    }
    return path != GSO_PATH_DIRECT;
}

bool gso_continue_run_with_plan(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data) {
    const gso_run *run = &pass->run;
    if (!run->batch || gso_holds_jobs() || !has_mergeable_range(plan) ||
        (plan->source->indices != NULL) != run->batch->indexed ||
        (plan->restarts && !run->takes_restarts) || run->only_meshes ||
        !gso_source_is_recorded(pass, plan->source) || !gso_continue_run(pass, &plan->draw, data)) {
        return false;
    }
    mark_geometry(pass, plan);
    return true;
}
