#include "common/device/holds.h"

#include "common/base/lock.h"
#include "common/base/memory.h"

/* Only the latest hold is compared, so two holders that take turns may each have several. */
bool gso_hold_object(gso_object *holder, gso_hold **list, gso_object *held) {
    if (held->holds && held->holds->holder == holder) {
        return true;
    }
    gso_hold *hold = gso_allocate(sizeof *hold);
    if (!hold) {
        return false;
    }
    *hold = (gso_hold){holder, held, *list, held->holds, &held->holds};
    if (held->holds) {
        held->holds->leads_here = &hold->next_on_held;
    }
    *list = held->holds = hold;
    atomic_store_explicit(&held->has_holds, true, memory_order_relaxed);
    gso_retain(held);
    return true;
}

void gso_release_holds(gso_hold **list) {
    while (*list) {
        gso_hold *hold = *list;
        *list = hold->next;
        *hold->leads_here = hold->next_on_held;
        if (hold->next_on_held) {
            hold->next_on_held->leads_here = hold->leads_here;
        }
        atomic_store_explicit(&hold->held->has_holds, hold->held->holds != NULL,
                              memory_order_relaxed);
        gso_release(hold->held);
        gesso_free(hold);
    }
}

uint64_t gso_last_use(const gso_object *object) {
    uint64_t last = object->used_in;
    if (atomic_load_explicit(&object->has_holds, memory_order_relaxed)) {
        gso_lock();
        for (const gso_hold *hold = object->holds; hold; hold = hold->next_on_held) {
            uint64_t used_in = hold->holder->used_in;
            last = GSO_MAX(last, used_in);
        }
        gso_unlock();
    }
    return last;
}
