#include "common/device/holds.h"

#include "common/base/lock.h"
#include "common/base/memory.h"

static uint64_t askings;

static void put_first(gso_hold *hold) {
    gso_object *held = hold->held;
    hold->asked_at = ++askings;
    hold->next_on_held = held->holds;
    hold->leads_here = &held->holds;
    if (held->holds) {
        held->holds->leads_here = &hold->next_on_held;
    }
    held->holds = hold;
}

static void take_out(const gso_hold *hold) {
    *hold->leads_here = hold->next_on_held;
    if (hold->next_on_held) {
        hold->next_on_held->leads_here = hold->leads_here;
    }
}

/* Only the holds that were asked for since this holder began need be looked at. */
static gso_hold *find_hold(const gso_holder *holder, const gso_object *held) {
    for (gso_hold *hold = held->holds; hold && hold->asked_at >= holder->first_asked_at;
         hold = hold->next_on_held) {
        if (hold->holder == holder) {
            return hold;
        }
    }
    return NULL;
}

bool gso_hold_object(gso_holder *holder, gso_object *held) {
    holder->first_asked_at = holder->holds ? holder->first_asked_at : askings + 1;
    gso_hold *hold = find_hold(holder, held);
    if (hold) {
        take_out(hold);
        put_first(hold);
        return true;
    }
    hold = gso_allocate(sizeof *hold);
    if (!hold) {
        return false;
    }
    *hold = (gso_hold){.holder = holder, .held = held, .next = holder->holds};
    holder->holds = hold;
    put_first(hold);
    atomic_store_explicit(&held->has_holds, true, memory_order_relaxed);
    gso_retain(held);
    return true;
}

bool gso_hold_all(gso_holder *holder, const gso_hold *holds) {
    while (holds && gso_hold_object(holder, holds->held)) {
        holds = holds->next;
    }
    return holds == NULL;
}

void gso_release_holds(gso_holder *holder) {
    while (holder->holds) {
        gso_hold *hold = holder->holds;
        holder->holds = hold->next;
        take_out(hold);
        atomic_store_explicit(&hold->held->has_holds, hold->held->holds != NULL,
                              memory_order_relaxed);
        gso_release(hold->held);
        gesso_free(hold);
    }
}

void gso_alert_holders(const gso_object *object) {
    for (const gso_hold *hold = object->holds; hold; hold = hold->next_on_held) {
        hold->holder->alerted = true;
    }
}

uint64_t gso_last_use(const gso_object *object) {
    uint64_t last = object->used_in;
    if (atomic_load_explicit(&object->has_holds, memory_order_relaxed)) {
        gso_lock();
        for (const gso_hold *hold = object->holds; hold; hold = hold->next_on_held) {
            uint64_t used_in = hold->holder->object->used_in;
            last = GSO_MAX(last, used_in);
        }
        gso_unlock();
    }
    return last;
}
