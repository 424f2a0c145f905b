#include "common/pass/replay.h"

#include "common/device/device.h"
#include "common/device/submissions.h"
#include "common/pass/awaits.h"
#include "common/pass/bundle.h"
#include "common/pass/counters.h"
#include "common/pass/exclusive.h"
#include "common/pass/grouping.h"
#include "common/pass/indirect_bases.h"
#include "common/pass/prepare.h"
#include "common/pass/sheet_choice.h"
#include "common/pass/survey.h"
#include "common/texture/rendering.h"

static size_t unsettled_bytes;
static gso_bundle *bundles; /* those that the running stretch draws, each once */

static gso_buffer_span uploaded(const gso_segment *segment, gso_segment_array array, size_t offset,
                                size_t size) {
    const gso_buffer_span *upload = &segment->uploads[array];
    return (gso_buffer_span){upload->buffer, upload->offset + offset, size};
}

static void activate_pipeline(gso_pass *pass, gso_pipeline *variant) {
    pass->has_pipeline = variant != NULL;
    pass->lost_draws |= variant == NULL;
    if (variant) {
        gso_activate_pipeline(variant);
    }
}

static void activate_rows(const gso_segment *segment, const gso_command *command) {
    if (command->op == GSO_OP_DRAW_DATA) {
        gso_buffer_span rows = uploaded(segment, GSO_DRAW_DATA, command->bytes.offset, 0);
        gso_activate_vertices(GSO_STREAM_DRAW_DATA, rows.buffer, rows.offset, command->bytes.size);
        return;
    }
    gso_activate_uniforms(GSO_SLOT_DRAW_DATA, uploaded(segment, GSO_TABLES, command->bytes.offset,
                                                       GESSO_MAX_UNIFORM_BYTES));
    gso_activate_vertices(GSO_STREAM_DRAW_DATA, segment->table_indices.buffer,
                          segment->table_indices.offset, sizeof(uint32_t));
}

static void draw_from_buffer(gso_buffer *buffer, size_t offset, uint32_t count, uint32_t stride,
                             bool indexed) {
    uint32_t most = gso_device.traits.max_multi_draw;
    for (uint32_t done = 0; done < count; done += GSO_MIN(count - done, most)) {
        uint32_t part = GSO_MIN(count - done, most);
        gso_draw_indirect(buffer, offset + (size_t)done * stride, part, stride, indexed);
        gso_device.stats.api_draws += gso_device.caps.multi_draw ? 1 : part;
    }
}

static void run_batch(const gso_segment *segment, const gso_command *batch) {
    gso_draw *draws = (gso_draw *)segment->arrays[GSO_DRAWS].data + batch->draws.first;
    uint32_t count = batch->draws.count;
    bool indexed = batch->draws.indexed;
    gso_device.stats.draws += batch->draws.merged ? gso_merged_draws(&batch->draws, draws) : 1;
    if (count > 1 && gso_device.caps.multi_draw) {
        gso_buffer_span span = uploaded(segment, GSO_DRAWS, batch->draws.first * sizeof *draws, 0);
        draw_from_buffer(span.buffer, span.offset, count, sizeof *draws, indexed);
        return;
    }
    if (segment->rows_are == GSO_ROWS_RESIDENT) {
        gso_draw_lasting(&(gso_lasting_draws){segment->stamp, draws, count, indexed});
    } else {
        gso_draw_direct(draws, count, indexed);
    }
    gso_device.stats.api_draws += count;
}

static void run_indirect(const gso_command *command) {
    const gso_indirect *indirect = &command->indirect;
    uint32_t stride = gso_indirect_stride(indirect->indexed);
    gso_device.stats.draws++;
    if (indirect->counted) {
        gso_run_counter(command - 1);
        return;
    }
    if (!indirect->copies_bases) {
        draw_from_buffer(indirect->buffer, indirect->offset, indirect->count, stride,
                         indirect->indexed);
        return;
    }
    for (uint32_t i = 0; i < indirect->count; i++) {
        gso_activate_bases(indirect, i);
        draw_from_buffer(indirect->buffer, indirect->offset + (size_t)i * stride, 1, stride,
                         indirect->indexed);
    }
}

static void run_marker(gso_pass *pass, const gso_segment *segment, const gso_command *command) {
    if (command->op == GSO_OP_BEGIN_OCCLUSION) {
        pass->running_query = command->query;
        gso_stop_counting(true);
        gso_start_counting(command->query);
    } else if (command->op == GSO_OP_END_OCCLUSION) {
        pass->running_query = NULL;
        gso_stop_counting(true);
    } else if (command->op == GSO_OP_TIMESTAMP) {
        gso_take_time(command->query, pass->kind == GSO_RENDER);
    } else if (command->op == GSO_OP_PUSH_GROUP) {
        pass->running_groups++;
        gso_push_group((const char *)segment->arrays[GSO_NAMES].data + command->bytes.offset);
    } else if (pass->running_groups > 0) {
        pass->running_groups--;
        gso_pop_group();
    }
}

static void run_rare_command(gso_pass *pass, const gso_segment *segment,
                             const gso_command *command) {
    switch (command->op) {
    case GSO_OP_STORAGE:
        gso_activate_storage(command->slot,
                             (gso_buffer_span){command->storage.object->base,
                                               command->storage.offset, command->storage.size},
                             command->storage.written);
        break;
    case GSO_OP_APPENDED: {
        gso_buffer_span span = command->appended->room;
        span.size = command->appended->uploaded;
        gso_activate_storage(command->slot, span, false);
        break;
    }
    case GSO_OP_TEXTURE_TABLE:
        gso_activate_table(segment->table);
        break;
    case GSO_OP_IMAGE:
        gso_activate_image(command->slot, command->image.view);
        break;
    case GSO_OP_VIEWPORT:
        gso_set_viewport(&command->viewport);
        break;
    case GSO_OP_STENCIL_REFERENCE:
        gso_set_stencil_reference((uint8_t)command->slot);
        break;
    case GSO_OP_BLEND_CONSTANT:
        gso_set_blend_constant(&command->blend_constant);
        break;
    case GSO_OP_COUNTER:
        break;
    case GSO_OP_DRAW_INDIRECT:
        if (pass->has_pipeline) {
            run_indirect(command);
        }
        break;
    case GSO_OP_DISPATCH:
        gso_dispatch(command->groups);
        break;
    case GSO_OP_DISPATCH_INDIRECT:
        gso_dispatch_indirect(command->indirect.buffer, command->indirect.offset);
        break;
    default:
        run_marker(pass, segment, command);
        break;
    }
}

/* Stops at a bundle. Returns how many commands it has run. */
static size_t run_commands(gso_pass *pass, const gso_segment *segment, const gso_command *commands,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        const gso_command *command = &commands[i];
        switch (command->op) {
        case GSO_OP_DRAWS:
            if (pass->has_pipeline) {
                run_batch(segment, command);
            }
            break;
        case GSO_OP_PIPELINE:
            activate_pipeline(pass, command->pipeline.variant);
            break;
        case GSO_OP_UNIFORMS:
            gso_activate_uniforms(
                command->slot,
                uploaded(segment, GSO_UNIFORMS, command->bytes.offset, command->bytes.size));
            break;
        case GSO_OP_TABLE:
        case GSO_OP_DRAW_DATA:
            activate_rows(segment, command);
            break;
        case GSO_OP_TEXTURE:
            gso_activate_texture(command->slot, command->texture.view,
                                 command->texture.bound.sampler);
            break;
        case GSO_OP_VERTICES:
            gso_activate_vertices(command->slot, command->vertices.buffer, command->vertices.offset,
                                  command->vertices.stride);
            break;
        case GSO_OP_INDICES:
            gso_activate_indices(command->indices.buffer, command->indices.type);
            break;
        case GSO_OP_SCISSOR:
            gso_set_scissor(&command->scissor);
            break;
        case GSO_OP_BUNDLE:
            return i;
        default:
            run_rare_command(pass, segment, command);
            break;
        }
    }
    return count;
}

static void run_bundle(gso_pass *pass, const gso_bundle *bundle) {
    for (const gso_segment *segment = bundle->first_segment; segment; segment = segment->next) {
        run_commands(pass, segment, gso_first_command(segment), gso_command_count(segment));
    }
    for (size_t reason = 0; reason < GESSO_BATCH_END_COUNT; reason++) {
        gso_device.stats.batch_ends[reason] += bundle->batch_ends[reason];
    }
}

static void run_segment(gso_pass *pass, const gso_segment *segment) {
    const gso_command *commands = gso_first_command(segment);
    size_t count = gso_command_count(segment);
    for (size_t done = 0; done < count; done++) {
        done += run_commands(pass, segment, commands + done, count - done);
        if (done < count) {
            run_bundle(pass, commands[done].bundle);
        }
    }
}

/* The transfers that a chain of segments needs. They all come before the first barrier. */
static bool upload_chain(gso_segment *first, const gso_segment *stop, bool groups,
                         size_t *copied_bases) {
    for (gso_segment *segment = first; segment != stop; segment = segment->next) {
        *copied_bases += segment->copied_bases;
        if ((groups && !gso_group_by_mesh(segment)) ||
            !gso_upload_segment(segment, &unsettled_bytes) || !gso_refresh_table(segment->table) ||
            (segment->needs_refresh &&
             !gso_refresh_textures(gso_first_command(segment), gso_command_count(segment)))) {
            return false;
        }
    }
    return true;
}

static bool prepare_chain(gso_segment *first, const gso_segment *stop, const gso_target *target) {
    for (gso_segment *segment = first; segment != stop; segment = segment->next) {
        if (!gso_prepare_table(segment->table) ||
            !gso_prepare_commands(gso_first_command(segment), gso_command_count(segment), target)) {
            return false;
        }
    }
    return true;
}

static bool prepare_render_pass(gso_pass *pass, const gso_segment *stop) {
    const gso_target *target = pass->attachments.target;
    bool groups = pass->any_order && !gso_device.caps.multi_draw;
    size_t copied_bases = 0;
    gso_restart_counters();
    bool ready = upload_chain(pass->first_segment, stop, groups, &copied_bases);
    for (const gso_bundle *bundle = bundles; ready && bundle; bundle = bundle->next_listed) {
        ready = upload_chain(bundle->first_segment, NULL, false, &copied_bases);
    }
    ready = ready && gso_reserve_bases(copied_bases) &&
            prepare_chain(pass->first_segment, stop, target);
    for (const gso_bundle *bundle = bundles; ready && bundle; bundle = bundle->next_listed) {
        gso_prepare_bundle(bundle);
        ready = prepare_chain(bundle->first_segment, NULL, target);
    }
    if (!ready) {
        return false;
    }
    for (const gso_segment *each = pass->first_segment;
         gso_device.draws_add_readers && each != stop; each = each->next) {
        gso_survey_readers(gso_first_command(each), gso_command_count(each), each->table);
    }
    gso_ready_bases();
    return true;
}

static bool leaves_depth(const gso_pass *pass, const gso_segment *stop,
                         const gso_depth_target *depth) {
    bool leaves = depth->load == GESSO_LOAD_KEEP && depth->stencil_load == GESSO_LOAD_KEEP;
    for (const gso_segment *each = pass->first_segment; leaves && each != stop; each = each->next) {
        leaves = !gso_writes_depth(gso_first_command(each), gso_command_count(each));
    }
    return leaves;
}

static bool run_render_pass(gso_pass *pass, const gso_segment *stop) {
    gso_render_pass stretch;
    gso_render_pass given;
    if (!gso_flush_attachments(&pass->attachments) || !prepare_render_pass(pass, stop) ||
        !gso_ready_attachments(&pass->attachments, !pass->started, !stop, &stretch)) {
        return false;
    }
    stretch.depth.unchanged = stretch.depth.view && leaves_depth(pass, stop, &stretch.depth);
    if (!gso_begin_rendering(&stretch, &given)) {
        return false;
    }
    if (pass->running_query) {
        gso_start_counting(pass->running_query);
    }
    for (gso_segment *segment = pass->first_segment; segment != stop; segment = segment->next) {
        run_segment(pass, segment);
    }
    gso_stop_counting(!stop);
    return gso_end_rendering(&stretch, &given) &&
           (stop || (gso_finish_attachments(&pass->attachments) && !pass->lost_draws));
}

/* Barriers go between dispatches, so each is prepared only when the one before it has run. */
static bool run_dispatches(gso_pass *pass, gso_segment *segment) {
    gso_command *commands = gso_first_command(segment);
    size_t count = gso_command_count(segment);
    size_t start = 0;
    for (size_t end = 1; end <= count; end++) {
        gso_op op = commands[end - 1].op;
        bool dispatches = op == GSO_OP_DISPATCH || op == GSO_OP_DISPATCH_INDIRECT;
        if (!dispatches && end < count) {
            continue;
        }
        if (!gso_refresh_textures(commands + start, end - start) ||
            !gso_prepare_commands(commands + start, end - start, NULL)) {
            return false;
        }
        gso_survey_readers(commands + start, end - start, NULL);
        run_commands(pass, segment, commands + start, end - start);
        gso_device.stats.dispatches += dispatches;
        start = end;
    }
    return true;
}

static bool run_compute_pass(gso_pass *pass, const gso_segment *stop) {
    for (gso_segment *segment = pass->first_segment; segment != stop; segment = segment->next) {
        if (!gso_upload_segment(segment, &unsettled_bytes) || !run_dispatches(pass, segment)) {
            return false;
        }
    }
    return true;
}

static void give_segments(gso_pass *pass, gso_segment *stop) {
    gso_segment **link = &pass->first_segment;
    while (*link != stop) {
        link = &(*link)->next;
    }
    *link = NULL;
    gso_segments_give(pass->first_segment);
    pass->first_segment = stop;
}

static bool refresh_bundles(const gso_segment *segment) {
    const gso_command *commands = gso_first_command(segment);
    for (size_t i = 0; segment->has_bundles && i < gso_command_count(segment); i++) {
        gso_bundle *bundle = commands[i].op == GSO_OP_BUNDLE ? commands[i].bundle : NULL;
        if (bundle && !bundle->listed) {
            bundle->listed = true;
            bundle->next_listed = bundles;
            bundles = bundle;
            if (!gso_refresh_bundle(bundle)) {
                return false;
            }
        }
    }
    return true;
}

/* Makes the copies that merging and bundles keep, where there is memory for them. */
static bool refresh_copies(gso_pass *pass, const gso_segment *stop) {
    for (gso_segment *segment = pass->first_segment; segment != stop; segment = segment->next) {
        if (!gso_choose_sheets(segment) || !refresh_bundles(segment)) {
            return false;
        }
    }
    return gso_check_not_lost();
}

static bool run_stretch(gso_pass *pass, const gso_segment *stop) {
    bool ran = refresh_copies(pass, stop);
    /* A copy that was refused its memory costs no draw, so only shortages from here on count. */
    unsigned shortages = gso_shortages();
    ran = ran && (pass->kind == GSO_COMPUTE ? run_compute_pass : run_render_pass)(pass, stop);
    for (; bundles; bundles = bundles->next_listed) {
        bundles->listed = false;
    }
    return ran && gso_shortages() == shortages;
}

/* Where the pass awaits a write, or its draws change their exclusive storage; or else `stop`. */
static gso_segment *end_of_stretch(const gso_pass *pass, const gso_segment *stop) {
    const gso_segment *last_drawn = NULL;
    gso_segment *segment = pass->first_segment;
    while (segment != stop && (segment == pass->first_segment || !gso_must_wait(segment)) &&
           (pass->kind == GSO_COMPUTE || gso_joins_stretch(segment, &last_drawn))) {
        segment = segment->next;
    }
    return segment;
}

static bool run_stretches(gso_pass *pass, gso_segment *stop) {
    bool ran = true;
    while (ran && pass->first_segment != stop) {
        ran = gso_run_awaited(pass->first_segment);
        gso_segment *split = end_of_stretch(pass, stop);
        ran = ran && run_stretch(pass, split);
        pass->started = true;
        unsettled_bytes += GSO_PASS_BYTES;
        gso_device.stats.pass_splits += split != stop;
        give_segments(pass, split);
    }
    return ran;
}

bool gso_replay(gso_pass *pass, gso_segment *stop) {
    gso_catch_up();
    bool sound = gso_check_not_lost() && gso_check_nothing_broken(pass->epoch);
    if (sound && !pass->started && pass->object.label) {
        pass->running_groups++;
        gso_push_group(pass->object.label);
    }
    bool ran = sound && run_stretches(pass, stop);
    pass->started = true;
    give_segments(pass, stop);
    if (!stop) {
        gso_replay_close_groups(pass);
    }
    return ran;
}

void gso_replay_close_groups(gso_pass *pass) {
    for (; pass->running_groups > 0; pass->running_groups--) {
        gso_pop_group();
    }
}

bool gso_replay_settle(void) {
    size_t bytes = unsettled_bytes;
    unsettled_bytes = 0;
    return gso_pace(bytes);
}
