#include "common/pass/resume.h"

#include "common/pass/batch.h"
#include "common/pass/binding_checks.h"
#include "common/pass/record.h"
#include "common/pass/run.h"

static bool takes_same_rows(const gso_shader *one, const gso_shader *other) {
    return one->data_size == other->data_size && one->reads_data == other->reads_data &&
           one->row_stride == other->row_stride && one->per_draw_slots == other->per_draw_slots &&
           one->rows_in_table == other->rows_in_table && one->merged_path == other->merged_path;
}

/* Whether the pipeline fits the pass, and all that the run knows of the last one holds for it. */
static bool can_take_over(const gso_pass *pass, const gso_pipeline_object *pipeline) {
    const gso_pipeline_object *last = pass->segment->recorded.pipeline;
    const gso_attachments *attachments = &pass->root->attachments;
    const gso_shader *shader = pipeline->shader;
    return pipeline->strip == last->strip && !(pipeline->uses & ~attachments->allows) &&
           (shader == last->shader ||
            (!(shader->outputs & attachments->target->refused_outputs) &&
             shader->inputs == last->shader->inputs && !shader->reads_bases[GSO_PATH_MERGED] &&
             takes_same_rows(shader, last->shader)));
}

/* It leaves storage, and the saying of what is wrong, to the full check. */
static bool slots_fit(const gso_pass *pass, const gso_shader *shader) {
    gso_slots unchecked = gso_unchecked_slots(pass);
    bool fit = unchecked.storage == 0;
    GSO_EACH_SLOT (slot, unchecked.uniforms) {
        fit &= gso_uniforms_fit(pass, shader, slot);
    }
    GSO_EACH_SLOT (slot, unchecked.textures) {
        fit &= gso_texture_fits(pass, shader, slot);
    }
    return fit;
}

static bool has_room(const gso_array *array, size_t extra) {
    return array->size + extra <= GSO_MIN(array->capacity, GSO_FULL_BYTES);
}

static inline bool has_room_for_batch(const gso_pass *pass) {
    return pass->run.instance != pass->run.room_end && pass->run.draw != pass->run.last_draw &&
           has_room(&pass->segment->arrays[GSO_COMMANDS], GSO_MOST_COMMAND_BYTES);
}

/* Moves the run to the pipeline's lane, if that ends in a batch of the same meshes. */
static bool change_lane(gso_pass *pass, const gso_pipeline_object *pipeline) {
    gso_segment *lane = gso_lane_of(pass->memory, pipeline)->segment;
    const gso_merge_key *key = &pass->run.key;
    if (!lane || !lane->recorded.drew_merged || !key->layout ||
        memcmp(&lane->recorded.key, key, sizeof *key) != 0 || gso_table_is_full(lane->table)) {
        return false;
    }
    gso_enter_segment(pass, lane);
    gso_point_run(pass, pipeline->shader);
    if (lane->recorded.dynamic.version == pass->wanted.dynamic.version) {
        pass->dirty.dynamic = 0;
    }
    return true;
}

/*
 * Records the pipeline and the slots, and adds what changed to `reasons`. The textures of per_draw
 * slots are in the run's row already, unless it has moved to another segment.
 */
static bool rebind(gso_pass *pass, uint32_t *reasons) {
    const gso_pipeline_object *pipeline = pass->wanted.pipeline;
    const gso_shader *shader = pipeline->shader;
    bool new_pipeline = pipeline != pass->segment->recorded.pipeline;
    bool new_lane = new_pipeline && pass->any_order;
    if ((new_pipeline && !can_take_over(pass, pipeline)) || !slots_fit(pass, shader) ||
        (new_lane && !change_lane(pass, pipeline))) {
        return false;
    }
    if (!has_room_for_batch(pass) ||
        !has_room(&pass->segment->arrays[GSO_UNIFORMS], shader->uniform_bytes)) {
        gso_close_run(pass);
        return false;
    }
    if (new_lane) {
        *reasons = gso_record_bindings(pass, shader->merged_path);
        return true;
    }
    gso_slots dirty = gso_slots_read(shader, pass->dirty);
    dirty.textures &= ~shader->per_draw_slots;
    *reasons = new_pipeline ? gso_record_pipeline_alone(pass) : 0;
    *reasons |= dirty.uniforms | dirty.textures ? gso_record_slots(pass, dirty, shader) : 0;
    pass->checked_shader = shader;
    return true;
}

static inline bool needs_rebinding(const gso_pass *pass) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    return pass->wanted.pipeline != pass->segment->recorded.pipeline ||
           ((pass->dirty.uniforms & shader->uniform_slots) |
            (pass->dirty.textures & shader->texture_slots & ~shader->per_draw_slots) |
            (pass->dirty.storage & shader->storage_slots)) != 0;
}

/* The next batch is like the last in all but its draws. */
static inline void begin_next_batch(gso_pass *pass, const gso_draw *draw, uint32_t reasons) {
    gso_run *run = &pass->run;
    gso_end_batch(pass);
    gso_batch *next = &gso_record(pass, GSO_OP_DRAWS, 0)->draws;
    uint32_t first = run->batch->first + run->batch->count;
    *next = *run->batch;
    next->first = first;
    run->batch = next;
    gso_begin_command(run, run->draw + 1, draw);
    pass->batch_ends[gso_lowest_bit(reasons)]++;
    pass->draws_in_state = 0;
    pass->segment->recorded.next_instance = run->instance;
}

static inline bool may_go_alone(const gso_pass *pass, const gso_draw *draw) {
    return gso_is_better_alone(draw) &&
           pass->draws_in_state + pass->run.instance - pass->segment->recorded.next_instance <= 1;
}

/* Records what has changed since the run was paused, and opens it again. */
static inline bool resume(gso_pass *pass, const gso_draw *draw, uint32_t *reasons) {
    if (gso_holds_jobs() || pass->run.only_meshes || may_go_alone(pass, draw) ||
        !(needs_rebinding(pass) ? rebind(pass, reasons) : has_room_for_batch(pass))) {
        return false;
    }
    *reasons |= pass->dirty.dynamic ? gso_record_dynamic_state(pass) : 0;
    pass->run.instance_end = pass->run.room_end;
    return true;
}

bool gso_continue_run(gso_pass *pass, const gso_draw *draw, gesso_bytes data) {
    gso_run *run = &pass->run;
    uint32_t reasons = 0;
    if (!gso_run_fits(run, data) ||
        !(run->instance == run->instance_end ? resume(pass, draw, &reasons)
                                             : run->draw != run->last_draw)) {
        return false;
    }
    if (reasons) {
        begin_next_batch(pass, draw, reasons);
    } else if (!gso_command_serves(pass, run->draw, draw, run->batch->indexed)) {
        gso_add_command(run, draw);
    }
    pass->segment->recorded.last_textures = run->textures;
    gso_forget_run_mesh(pass);
    gso_add_instance(run, data.data);
    return true;
}
