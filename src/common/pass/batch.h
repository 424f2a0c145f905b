/*
 * Draw merging. A batch is a list of draw commands under one state, and each of the user's draws
 * is one instance of a command.
 */
#ifndef GSO_BATCH_H
#define GSO_BATCH_H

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

/* Adds the draw to the open run, if it needs no other check than that the run takes its data. */
bool gso_extend_run(gso_pass *pass, const gso_draw_plan *plan, gesso_bytes data);

#endif
