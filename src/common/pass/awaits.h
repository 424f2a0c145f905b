/*
 * A write that could not split an open pass is held back: see jobs.h. A draw that is recorded after
 * it must still see it, so that draw begins a new segment, which awaits the write. The pass is
 * split there when it runs, if the write is still held back by then.
 */
#ifndef GSO_AWAITS_H
#define GSO_AWAITS_H

#include "common/device/jobs.h"
#include "common/pass/pass.h"

static inline bool gso_is_held(const gso_object *object) {
    return atomic_load_explicit(&object->held, memory_order_relaxed) != 0;
}

/* While this is false, there is nothing to await. */
static inline bool gso_holds_jobs(void) {
    return atomic_load_explicit(&gso_held_jobs, memory_order_relaxed) != 0;
}

/* These come before gso_reserve_commands. The last two take the attachments too. */
bool gso_await(gso_pass *pass, gso_object *object);
bool gso_await_attachments(gso_pass *pass);
bool gso_await_slots(gso_pass *pass, gso_slots slots);
bool gso_await_bindings(gso_pass *pass); /* the slots that the active shader reads */

/* Whether a write that the segment awaits is still held back. */
bool gso_must_wait(const gso_segment *segment);
/* Runs the writes that the segment awaits. */
bool gso_run_awaited(const gso_segment *segment);

#endif
