/*
 * How a bundle keeps the objects that it draws with. A pass marks only the bundle as used, however
 * many objects that holds, so each object knows its holders and counts their uses as its own.
 */
#ifndef GSO_HOLDS_H
#define GSO_HOLDS_H

#include "common/device/objects.h"

typedef struct gso_hold {
    gso_object *holder, *held;
    struct gso_hold *next; /* of the holder's */
    struct gso_hold *next_on_held, **leads_here;
} gso_hold;

/* Retains the object, and adds that to the holder's list. Both are under gso_lock. */
bool gso_hold_object(gso_object *holder, gso_hold **list, gso_object *held);
void gso_release_holds(gso_hold **list);

/* The epoch of the last open pass to use the object, or a bundle that holds it. */
uint64_t gso_last_use(const gso_object *object);

#endif
