/*
 * Draw merging. A batch is a list of draw commands under one state, and each of the user's draws
 * is one instance of a command.
 */
#ifndef GSO_BATCH_H
#define GSO_BATCH_H

#include "common/device/device.h"
#include "common/pass/geometry.h"

static inline bool gso_draws_nothing(const gso_draw_plan *plan) {
    return plan->draw.plain.count == 0 || plan->draw.plain.instances == 0;
}

/* Whether the draw fits the pass's state. A bundle is checked against a target when it is drawn. */
bool gso_check_draw(const gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data);

/*
 * For a checked draw that draws something, after gso_reserve_commands. True if it was merged, which
 * leaves the run open.
 */
bool gso_record_draw(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data);

/* gso_continue_run for any planned draw, and a run that may be closed. It marks the geometry. */
bool gso_continue_run_with_plan(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data);

/* Leaves the run paused at the end of the pass's segment, whose last command is a merged batch. */
void gso_point_run(gso_pass *pass, const gso_shader *shader);

/* Whether the merged path would cost the GPU too much, if no other draw joined this one. */
static inline bool gso_is_better_alone(const gso_draw *draw) {
    return draw->plain.count >= gso_device.large_draw / 32 * 3;
}

#endif
