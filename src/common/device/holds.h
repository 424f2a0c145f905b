/*
 * How a bundle keeps the objects that it draws with. A pass marks only the bundle as used, however
 * many objects that holds, so each object knows its holders and counts their uses as its own.
 */
#ifndef GSO_HOLDS_H
#define GSO_HOLDS_H

#include "common/device/objects.h"

typedef struct gso_hold {
    struct gso_holder *holder;
    gso_object *held;
    uint64_t asked_at;     /* an object's holds are in the order of this, the latest first */
    struct gso_hold *next; /* of the holder's */
    struct gso_hold *next_on_held, **leads_here;
} gso_hold;

typedef struct gso_holder {
    gso_object *object;
    gso_hold *holds;
    uint64_t first_asked_at;
    atomic_bool alerted; /* see gso_alert_holders */
} gso_holder;

/* These four are called under gso_lock. The first retains the object, unless it is held already. */
bool gso_hold_object(gso_holder *holder, gso_object *held);
/* That, for each object in another holder's list. */
bool gso_hold_all(gso_holder *holder, const gso_hold *holds);
void gso_release_holds(gso_holder *holder);
/* Tells them that the object has changed, so that what they have checked may no longer be true. */
void gso_alert_holders(const gso_object *object);

/* The epoch of the last open pass to use the object, or a bundle that holds it. */
uint64_t gso_last_use(const gso_object *object);

#endif
