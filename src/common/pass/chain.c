#include "common/pass/chain.h"

static void enter_segment(gso_pass *pass, gso_segment *segment) {
    pass->segment = segment;
    pass->dirty = GSO_ALL_DIRTY;
    gso_close_run(pass);
}

bool gso_chain_after(gso_pass *pass, gso_segment **link) {
    gso_segment *segment = gso_segment_take();
    if (!segment) {
        return false;
    }
    segment->next = *link;
    *link = segment;
    pass->last_segment = segment;
    enter_segment(pass, segment);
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

/* Arrays double, so each is left just short of a power of two. */
static bool is_full(const gso_segment *segment) {
    enum { MARGIN = (GESSO_MAX_UNIFORM_SLOTS + 1) * GESSO_MAX_UNIFORM_BYTES };
    size_t longest = 0;
    for (size_t i = 0; i < GSO_NAMES; i++) {
        longest = GSO_MAX(longest, segment->arrays[i].size);
    }
    return longest > GSO_SEGMENT_BYTES - MARGIN ||
           (segment->table &&
            segment->table->count > GSO_TEXTURE_TABLE_SIZE - GSO_MAX_PER_DRAW_TEXTURES);
}

static gso_lane *lane_of(gso_pass_memory *memory, const gso_pipeline_object *pipeline) {
    size_t bucket = gso_id(&pipeline->object) % GSO_LANE_BUCKETS;
    while (memory->lanes[bucket].pipeline && memory->lanes[bucket].pipeline != pipeline) {
        bucket = (bucket + 1) % GSO_LANE_BUCKETS;
    }
    return &memory->lanes[bucket];
}

static bool enter_lane(gso_pass *pass) {
    gso_pass_memory *memory = pass->memory;
    if (memory->lane_count == GSO_MAX_LANES && !lane_of(memory, pass->wanted.pipeline)->pipeline) {
        gso_forget_lanes(memory);
    }
    gso_lane *lane = lane_of(memory, pass->wanted.pipeline);
    if (lane->pipeline && !is_full(lane->segment)) {
        if (lane->segment != pass->segment) {
            enter_segment(pass, lane->segment);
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

bool gso_chain_choose(gso_pass *pass) {
    if (pass->any_order) {
        return enter_lane(pass);
    }
    return !is_full(pass->segment) || append_segment(pass, GESSO_BATCH_FULL);
}
