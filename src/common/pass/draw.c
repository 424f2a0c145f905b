/*
 * Draw merging. A batch is a list of draw commands under one state, and each of the user's draws
 * is one instance of a command. gesso_draw has three speeds: the same mesh again adds an instance,
 * another mesh from the same arenas adds a command, and anything else records state first.
 */
#include "common/device/calls.h"
#include "common/pass/awaits.h"
#include "common/pass/binding_checks.h"
#include "common/pass/geometry.h"
#include "common/pass/queue.h"
#include "common/pass/record.h"

#include <string.h>

static inline bool run_takes(const gso_run *run, gesso_bytes data) {
    return run->room > 0 && data.size == run->data_size && (data.data || data.size == 0);
}

/* Most per-draw data is a few rows, which take less time to copy than memcpy takes to call. */
static inline void copy_rows(uint8_t *to, const uint8_t *from, size_t size) {
    const size_t row = GSO_ROW_BYTES;
    if (size >= row && size <= 2 * row) {
        memcpy(to, from, row);
        memcpy(to + size - row, from + size - row, row);
    } else if (size > 2 * row && size <= 4 * row) {
        memcpy(to, from, 2 * row);
        memcpy(to + size - 2 * row, from + size - 2 * row, 2 * row);
    } else if (size > 4 * row && size <= 6 * row) {
        memcpy(to, from, 4 * row);
        memcpy(to + size - 2 * row, from + size - 2 * row, 2 * row);
    } else if (size > 0) {
        memcpy(to, from, size);
    }
}

static inline void add_instance(gso_pass *pass, gesso_bytes data) {
    gso_run *run = &pass->run;
    run->room--;
    run->draw->plain.instances++;
    pass->segment->recorded.next_instance++;
    uint8_t *row = run->rows->data + run->rows->size;
    run->rows->size += run->stride;
    if (run->has_textures) {
        memcpy(row + run->stride - sizeof run->textures, &run->textures, sizeof run->textures);
    }
    if (run->stride) {
        copy_rows(row, data.data, data.size);
    }
}

/* The segment's draws have room. */
static inline void add_command(gso_pass *pass, const gso_draw *draw) {
    gso_run *run = &pass->run;
    gso_array *draws = &pass->segment->arrays[GSO_DRAWS];
    run->draw = (gso_draw *)(draws->data + draws->size);
    draws->size += sizeof *draw;
    *run->draw = *draw;
    run->draw->plain.instances = 0;
    *gso_first_instance(run->draw, run->batch->draws.indexed) =
        pass->segment->recorded.next_instance;
    pass->segment->has_multi_draw |= run->batch->draws.count++ > 0;
}

static inline bool switch_mesh(gso_pass *pass, uint64_t id) {
    gso_mesh *mesh = gso_find(GSO_MESH, sizeof *mesh, id);
    const gso_array *draws = &pass->segment->arrays[GSO_DRAWS];
    if (!mesh || memcmp(&mesh->key, &pass->run.key, sizeof mesh->key) != 0 ||
        draws->capacity - draws->size < sizeof(gso_draw) || gso_is_held(&mesh->object) ||
        (gso_has_restarts(mesh) && !pass->wanted.pipeline->strip)) {
        return false;
    }
    gso_mark_use(&mesh->object, pass->epoch, false);
    add_command(pass, &mesh->whole);
    pass->run.mesh_id = id;
    return true;
}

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

static uint32_t room_in_rows(const gso_pass *pass) {
    const gso_run *run = &pass->run;
    const gso_recorded *recorded = &pass->segment->recorded;
    if (run->stride == 0) {
        return GSO_SEGMENT_BYTES;
    }
    size_t end = GSO_MIN(run->rows->capacity, GSO_SEGMENT_BYTES);
    if (recorded->rows_in_table) {
        end = GSO_MIN(end, recorded->first_row + GESSO_MAX_UNIFORM_BYTES);
    }
    return (uint32_t)(end - run->rows->size) / run->stride;
}

/* Some drivers can index textures only by a value that is the same for a whole draw command. */
static bool textures_can_vary(void) {
    return !gso_device.traits.indexes_textures || gso_device.traits.indices_vary_in_draw;
}

static bool last_command_serves(const gso_pass *pass, const gso_draw *draw, bool indexed) {
    const gso_run *run = &pass->run;
    const gso_texture_row *last = &pass->segment->recorded.last_textures;
    return gso_same_range(run->draw, draw, indexed) &&
           (textures_can_vary() || memcmp(last, &run->textures, sizeof *last) == 0);
}

static void allow_any_order(const gso_pass *pass, gso_batch *batch) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    batch->any_order = textures_can_vary() || !shader->per_draw_slots;
    batch->rows = gso_rows_for(shader);
    batch->row_stride = shader->row_stride;
    batch->first_row = shader->row_stride ? (uint32_t)pass->segment->recorded.first_row : 0;
}

/* `changed` says whether any command has been recorded since the last batch. */
static void join_or_begin_batch(gso_pass *pass, const gso_draw_plan *plan, bool changed,
                                uint32_t reasons) {
    gso_run *run = &pass->run;
    const gso_segment *segment = pass->segment;
    bool indexed = plan->source->indices != NULL;
    if (!changed && segment->recorded.drew_merged) {
        /* The arrays may have moved since the run was closed. */
        const gso_array *draws = &segment->arrays[GSO_DRAWS];
        run->batch = gso_first_command(segment) + gso_command_count(segment) - 1;
        run->draw = (gso_draw *)(draws->data + draws->size) - 1;
        if (run->batch->draws.indexed == indexed) {
            if (!last_command_serves(pass, &plan->draw, indexed)) {
                add_command(pass, &plan->draw);
            }
            return;
        }
    }
    count_batch_end(pass, reasons, false);
    run->batch = begin_batch(pass, indexed, true);
    if (pass->any_order) {
        allow_any_order(pass, &run->batch->draws);
    }
    add_command(pass, &plan->draw);
}

static void add_merged(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data,
                       size_t commands_before, uint32_t reasons) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    gso_run *run = &pass->run;
    reasons |= bind_rows(pass, shader);
    join_or_begin_batch(pass, plan, gso_command_count(pass->segment) != commands_before, reasons);
    pass->segment->recorded.last_textures = run->textures;
    run->rows = &pass->segment->arrays[gso_rows_for(shader)];
    run->stride = shader->row_stride;
    run->data_size = (uint32_t)data.size;
    run->has_textures = shader->per_draw_slots != 0;
    run->per_draw_slots = textures_can_vary() ? shader->per_draw_slots : 0;
    run->room = room_in_rows(pass);
    add_instance(pass, data);
}

static void add_direct(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data,
                       uint32_t reasons) {
    count_batch_end(pass, reasons, true);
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

static uint32_t record_state(gso_pass *pass, const gso_draw_plan *plan, gso_path path) {
    if (plan->mesh) {
        gso_mark_use(&plan->mesh->object, pass->epoch, false);
    }
    for (uint32_t i = 0; i < plan->buffer_count; i++) {
        gso_mark_use(&plan->buffers[i]->object, pass->epoch, false);
    }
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

static gso_path choose_path(const gso_pass *pass, const gso_shader *shader,
                            const gso_draw_plan *plan) {
    const gso_draw *draw = &plan->draw;
    uint32_t first_instance =
        plan->source->indices ? draw->indexed.first_instance : draw->plain.first_instance;
    bool merged = draw->plain.instances == 1 && first_instance == 0 &&
                  draw->plain.count < gso_device.large_draw && !gso_device.desc.no_merge &&
                  gso_can_merge(shader, plan->source->layout) &&
                  !merging_needs_copies(pass, shader);
    return merged ? shader->merged_path : GSO_PATH_DIRECT;
}

static bool check_state(const gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data) {
    const gso_pipeline_object *pipeline = pass->wanted.pipeline;
    const gso_attachments *attachments = &pass->root->attachments;
    if (plan->restarts && !pipeline->strip) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "mesh \"%s\" was given a restart index, but pipeline \"%s\" draws no strip",
                        gso_label(&plan->mesh->object), gso_label(&pipeline->object));
    }
    return gso_check_data_fits(pipeline->shader, data) &&
           gso_check_target_fits(pipeline, attachments->target, attachments->allows) &&
           gso_check_bindings(pass);
}

static bool await_writes(gso_pass *pass, const gso_draw_plan *plan) {
    bool awaited = !plan->mesh || gso_await(pass, &plan->mesh->object);
    for (uint32_t i = 0; awaited && i < plan->buffer_count; i++) {
        awaited = gso_await(pass, &plan->buffers[i]->object);
    }
    return awaited && gso_await_bindings(pass);
}

static bool make_room(gso_pass *pass, const gso_draw_plan *plan) {
    return (!gso_holds_jobs() || await_writes(pass, plan)) && gso_reserve_commands(pass);
}

/* True if the draw was merged, which leaves the run open. */
static bool record_draw(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    if (!check_state(pass, plan, data) || plan->draw.plain.count == 0 ||
        plan->draw.plain.instances == 0 || !make_room(pass, plan)) {
        return false;
    }
    gso_path path = choose_path(pass, shader, plan);
    if (path == GSO_PATH_DIRECT) {
        add_direct(pass, plan, data, record_state(pass, plan, path));
        return false;
    }
    size_t commands_before = gso_command_count(pass->segment);
    add_merged(pass, plan, data, commands_before, record_state(pass, plan, path));
    return true;
}

static const gso_shader *enter_draw(const gso_pass *pass) {
    const gso_pipeline_object *pipeline = gso_active_pipeline(pass);
    return pipeline ? pipeline->shader : NULL;
}

/* Only gesso_draw uses the run, and only after a draw of its own. */
static void draw_described(gso_pass *pass, const gso_shader *shader, const gesso_draw_desc *desc) {
    gso_source source;
    gso_draw_plan plan;
    if (gso_plan_draw(shader, desc, &source, &plan)) {
        record_draw(pass, &plan, desc->data);
        gso_close_run(pass);
    }
}

static void draw_with_new_state(gso_pass *pass, gesso_mesh mesh, gesso_bytes data) {
    gso_mesh *found = gso_mesh_of(mesh);
    const gso_shader *shader = found ? enter_draw(pass) : NULL;
    if (!shader) {
        return;
    }
    if (!found->complete) {
        draw_described(pass, shader, &(gesso_draw_desc){.geometry.mesh = mesh, .data = data});
        return;
    }
    /* An initialiser would also clear `buffers`, on every change of state. */
    gso_draw_plan plan;
    plan.source = &found->source;
    plan.mesh = found;
    plan.draw = found->whole;
    plan.arena_vertex = found->vertices.first;
    plan.restarts = gso_has_restarts(found);
    plan.buffer_count = 0;
    if (gso_check_layout_fits(shader, found->source.layout, found) &&
        record_draw(pass, &plan, data)) {
        /* Where the vertex id counts the arena's offset, each mesh needs its own bases. */
        bool own_bases =
            shader->reads_bases[GSO_PATH_MERGED] && gso_device.traits.vertex_id_has_base;
        pass->run.mesh_id = mesh.id;
        pass->run.key = own_bases ? (gso_merge_key){0} : found->key;
    }
}

static inline bool join_run(gso_pass *pass, gesso_mesh mesh, gesso_bytes data) {
    bool joins =
        run_takes(&pass->run, data) && (mesh.id == pass->run.mesh_id || switch_mesh(pass, mesh.id));
    if (joins) {
        add_instance(pass, data);
    }
    return joins;
}

void gso_draw_checked(gesso_pass handle, gesso_mesh mesh, gesso_bytes data);

/*
 * Not static, so that it is not inlined into the fast path and does not weigh on it. With debug,
 * `checked_at` has a bit that sends every draw here, where a second thread is seen.
 */
void gso_draw_checked(gesso_pass handle, gesso_mesh mesh, gesso_bytes data) {
    GSO_WITH_PASS (pass, gso_enter_pass_for("gesso_draw", handle, false)) {
        bool debug = gso_device.desc.debug;
        uint64_t now =
            atomic_load_explicit(&gso_interruptions, memory_order_acquire) | (uint64_t)debug << 63;
        if (atomic_load_explicit(&pass->run.checked_at, memory_order_relaxed) != now) {
            gso_close_run(pass);
            atomic_store_explicit(&pass->run.checked_at, now, memory_order_relaxed);
        }
        if (!debug || !join_run(pass, mesh, data)) {
            draw_with_new_state(pass, mesh, data);
        }
    }
}

void gesso_draw(gesso_pass pass, gesso_mesh mesh, gesso_bytes data) {
    gso_pass *found = gso_find(GSO_PASS, sizeof *found, pass.id);
    if (!found ||
        atomic_load_explicit(&found->run.checked_at, memory_order_relaxed) !=
            atomic_load_explicit(&gso_interruptions, memory_order_relaxed) ||
        !join_run(found, mesh, data)) {
        gso_draw_checked(pass, mesh, data);
    }
}

void gesso_draw_with(gesso_pass pass, const gesso_draw_desc *desc) {
    GSO_WITH_PASS (found, gso_enter_pass_for(__func__, pass, false)) {
        const gso_shader *shader = gso_check_pointer("desc", desc) ? enter_draw(found) : NULL;
        if (shader) {
            draw_described(found, shader, desc);
        }
    }
}

static bool resolve_commands(const gesso_indirect_desc *desc, gso_draw_plan *plan,
                             gso_indirect *indirect) {
    gso_buffer_part commands;
    if (!gso_resolve_range(desc->commands, GESSO_BUFFER_INDIRECT, 4, &commands)) {
        return false;
    }
    bool indexed = plan->source->indices != NULL;
    size_t held = commands.span.size / gso_indirect_stride(indexed);
    /* A range that is too short for one command is a mistake, unless it is empty. */
    size_t all = GSO_MAX(held, commands.span.size > 0);
    *indirect = (gso_indirect){
        .buffer = commands.span.buffer,
        .offset = commands.span.offset,
        .count = gso_count_or(desc->count, (uint32_t)all),
        .indexed = indexed,
    };
    plan->buffers[plan->buffer_count++] = commands.buffer;
    return indirect->count <= held ||
           gso_fail(GESSO_ERROR_RANGE, "%u commands do not fit in %zu bytes of buffer \"%s\"",
                    indirect->count, commands.span.size, gso_label(&commands.buffer->object));
}

static void draw_indirect(gso_pass *pass, const gesso_indirect_desc *desc) {
    const gso_shader *shader = gso_check_pointer("desc", desc) ? enter_draw(pass) : NULL;
    gso_source source;
    gso_draw_plan plan;
    gso_indirect indirect;
    if (!shader || !gso_plan_indirect(shader, &desc->geometry, &source, &plan) ||
        !resolve_commands(desc, &plan, &indirect) || !check_state(pass, &plan, desc->data) ||
        indirect.count == 0 || !make_room(pass, &plan)) {
        return;
    }
    count_batch_end(pass, record_state(pass, &plan, GSO_PATH_DIRECT), true);
    gso_record_data(pass, desc->data);
    const gso_traits *traits = &gso_device.traits;
    indirect.copies_bases = (shader->blob->reads_vertex_index && !traits->vertex_id_has_base) ||
                            (shader->blob->reads_instance_index && !traits->instance_id_has_base);
    if (indirect.copies_bases) {
        pass->segment->copied_bases += indirect.count;
        pass->segment->recorded.has_bases = false;
    }
    gso_record(pass, GSO_OP_DRAW_INDIRECT, 0)->indirect = indirect;
    pass->segment->recorded.drew_merged = false;
}

void gesso_draw_indirect(gesso_pass pass, const gesso_indirect_desc *desc) {
    GSO_WITH_PASS (found, gso_enter_pass_for(__func__, pass, false)) {
        draw_indirect(found, desc);
    }
}
