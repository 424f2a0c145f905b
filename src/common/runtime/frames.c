#include "common/runtime/frames.h"

#include "common/buffer/buffer.h"
#include "common/buffer/mesh.h"
#include "common/device/device.h"
#include "common/device/jobs.h"
#include "common/device/submissions.h"
#include "common/device/upward.h"
#include "common/pass/pass.h"
#include "common/runtime/surface.h"
#include "common/shader/warming.h"

#include <string.h>

static struct frame_state {
    uint64_t ended;
    uint64_t last_submissions[GESSO_MAX_FRAMES_IN_FLIGHT];
    gesso_stats last_stats;
    uint32_t group_depth;
    uint32_t api_group_depth; /* less, if groups began on a device that is lost or gone */
    gso_array scratch;
} state;

static void pop_groups_down_to(uint32_t depth) {
    for (; state.api_group_depth > depth; state.api_group_depth--) {
        gso_pop_group();
    }
}

void gso_cut_frame_short(void) {
    pop_groups_down_to(0);
    gso_transients_expire();
}

/* The submissions of a new device count from the start. */
void gso_frames_close(void) {
    memset(state.last_submissions, 0, sizeof state.last_submissions);
    gso_array_free(&state.scratch);
}

void gso_frames_stop(void) {
    state = (struct frame_state){0};
}

void *gesso_scratch(size_t size) {
    gso_array *scratch = &state.scratch;
    if (!gso_on_device_thread()) {
        return NULL;
    }
    if (size > scratch->capacity || !scratch->data) {
        gso_array_free(scratch);
        scratch->data = gesso_reallocate(NULL, size);
        scratch->capacity = scratch->data ? size : 0;
    }
    scratch->size = scratch->data ? GSO_MAX(scratch->size, size) : 0;
    return scratch->data;
}

static bool wait_for_room(uint64_t submission) {
    uint32_t in_flight = gso_device.desc.frames_in_flight;
    state.last_submissions[state.ended++ % in_flight] = submission;
    return gso_wait_for_submission(state.last_submissions[state.ended % in_flight]);
}

static void close_stats(void) {
    state.last_stats = gso_device.stats;
    gso_device.stats = (gesso_stats){
        .buffer_memory = state.last_stats.buffer_memory,
        .texture_memory = state.last_stats.texture_memory,
        .stream_memory = state.last_stats.stream_memory,
    };
}

/* The work that is spread over frames. */
static bool do_background_work(size_t streaming_budget) {
    gso_advance_warming();
    gso_repack_meshes();
    return gso_send_streamed_bytes(streaming_budget);
}

bool gesso_frame_end(void) {
    if (!gso_enter_between_passes(__func__)) {
        return false;
    }
    bool streamed = do_background_work(gso_device.desc.streaming_budget);
    gso_transients_expire();
    gso_recycle_array(&state.scratch);
    bool sent = gso_surfaces_present();
    bool paced = sent && wait_for_room(gso_current_submission() - 1);
    close_stats();
    return streamed && paced;
}

bool gesso_poll(void) {
    bool finished = false;
    return gso_enter_between_passes(__func__) &&
           do_background_work(gso_device.desc.streaming_budget) &&
           gso_poll_submission(gso_current_submission(), &finished);
}

bool gesso_finish(void) {
    if (!gso_enter_between_passes(__func__)) {
        return false;
    }
    gso_finish_warming();
    return do_background_work(SIZE_MAX) && gso_wait_for_submission(gso_current_submission());
}

/* A budget that went on counting a lost device's memory would refuse that of the next. */
gesso_stats gesso_frame_stats(void) {
    gesso_stats stats = gso_enter_even_if_lost(__func__) ? state.last_stats : (gesso_stats){0};
    if (gso_get_loss()) {
        stats.buffer_memory = stats.texture_memory = stats.stream_memory = 0;
    }
    return stats;
}

const char *gesso_batch_end_name(gesso_batch_end reason) {
    static const char *const names[GESSO_BATCH_END_COUNT] = {
        [GESSO_BATCH_UNMERGED] = "unmerged", [GESSO_BATCH_PIPELINE] = "pipeline",
        [GESSO_BATCH_TEXTURE] = "texture",   [GESSO_BATCH_UNIFORMS] = "uniforms",
        [GESSO_BATCH_STORAGE] = "storage",   [GESSO_BATCH_DYNAMIC_STATE] = "dynamic_state",
        [GESSO_BATCH_GEOMETRY] = "geometry", [GESSO_BATCH_MARKER] = "marker",
        [GESSO_BATCH_FULL] = "full",
    };
    return (unsigned)reason < GESSO_BATCH_END_COUNT ? names[reason] : "unknown";
}

void gesso_group_begin(const char *name) {
    if (gso_enter_even_if_lost(__func__) && gso_check_no_passes() &&
        gso_open_group(&state.group_depth, name) &&
        state.api_group_depth + 1 == state.group_depth && !gso_get_loss()) {
        state.api_group_depth++;
        gso_push_group(name);
    }
}

void gesso_group_end(void) {
    if (gso_enter_even_if_lost(__func__) && gso_check_no_passes() &&
        gso_close_group(&state.group_depth)) {
        pop_groups_down_to(state.group_depth);
    }
}
