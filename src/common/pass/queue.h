/*
 * The passes that have begun and not yet run, and the order of transfers among them.
 *
 * Each pass has an epoch, which rises from one pass to the next and again at each split. A pass
 * marks what it uses with its epoch, so one comparison tells whether a transfer must wait for it.
 * What the layers below ask of the queue is declared in device/upward.h.
 */
#ifndef GSO_QUEUE_H
#define GSO_QUEUE_H

#include "common/device/upward.h"

struct gso_pass;

/* The greatest epoch, as only the device thread can know it. On any other thread it is no pass's.
 */
extern _Thread_local uint64_t gso_newest_epoch;

/* Any thread. The mark only ever rises, so only the newest pass can do without the slow exchange.
 */
static inline void gso_mark(_Atomic uint64_t *mark, uint64_t epoch) {
    uint64_t seen = atomic_load_explicit(mark, memory_order_relaxed);
    if (seen < epoch && epoch == gso_newest_epoch) {
        atomic_store_explicit(mark, epoch, memory_order_relaxed);
        return;
    }
    while (seen < epoch && !atomic_compare_exchange_weak_explicit(
                               mark, &seen, epoch, memory_order_relaxed, memory_order_relaxed)) {
    }
}

static inline void gso_mark_use(gso_object *object, uint64_t epoch, bool written) {
    gso_mark(&object->used_in, epoch);
    if (written) {
        gso_mark(&object->written_in, epoch);
    }
}

void gso_queue_add(struct gso_pass *pass);
/* Runs the passes at the front that have ended. */
bool gso_queue_run(void);
/* At shutdown, for the passes that never ended. */
void gso_queue_abandon(void);

void gso_queue_add_part(struct gso_pass *root, struct gso_pass *part);
bool gso_check_no_parts(void);

#endif
