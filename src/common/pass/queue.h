/*
 * The passes that have begun and not yet run, and the order of transfers among them.
 *
 * Each pass has an epoch, which rises from one pass to the next and again at each split. A pass
 * marks what it uses with its epoch, so one comparison tells whether a transfer must wait for it.
 */
#ifndef GSO_QUEUE_H
#define GSO_QUEUE_H

#include "common/device/objects.h"

struct gso_pass;

/* Any thread. The mark only ever rises. */
static inline void gso_mark(_Atomic uint64_t *mark, uint64_t epoch) {
    uint64_t seen = atomic_load_explicit(mark, memory_order_relaxed);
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
bool gso_queue_is_empty(void);
void gso_queue_shutdown(void);

void gso_queue_open_part(struct gso_pass *root);
/* Any thread. */
void gso_queue_close_part(struct gso_pass *root);
bool gso_check_no_parts(void);
bool gso_check_no_passes(void);

/* As gso_enter, for a call that changes a resource, or that needs every pass to have ended. */
bool gso_enter_transfer(const char *call);
bool gso_enter_between_passes(const char *call);

/* Runs what open passes have recorded, if a transfer must come after it. Either may be NULL. */
bool gso_order_transfer(gso_object *written, gso_object *read);

/* gesso_draw does not look up the mesh that it drew last, so it must be told of a destroy. */
void gso_queue_forget_meshes(void);

#endif
