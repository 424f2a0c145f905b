/* What a gesso_prototypes and a gesso_world name. A world is a set that also has objects. */
#ifndef GSO_SCENE_SETS_H
#define GSO_SCENE_SETS_H

#include "scene/files/catalogue.h"

#include <gesso/world.h>

typedef struct gso_set {
    uint64_t id;
    gso_index_entry by_id;
    gso_catalogue catalogue;
    struct gso_world *world; /* that owns it, or NULL */
    bool going;              /* its world is destroying its objects */
} gso_set;

/* The keys of one object that its type has no field for, as they will be saved. */
typedef struct gso_kept {
    gesso_object object;
    char *text; /* `, "key": value` for each */
} gso_kept;

typedef struct gso_world {
    gso_set *set;
    gesso_object *objects; /* some may have been destroyed */
    size_t count, capacity;
    gso_kept *kept; /* in the order of their objects' ids */
    size_t kept_count, kept_capacity;
    unsigned walkers; /* while there are any, no object changes its place */
} gso_world;

/* Each that gives NULL or false has reported under `call`. */
gso_set *gso_set_create(const char *call);
void gso_set_destroy(gso_set *set);
/* It reports nothing. */
gso_set *gso_set_find(uint64_t id);
gesso_object gso_set_spawn(const char *call, const gso_set *set, const char *id);

gso_world *gso_world_create(const char *call);
void gso_world_destroy(gso_world *world);
gso_world *gso_world_resolve(const char *call, gesso_world world);
bool gso_world_reserve(const char *call, gso_world *world, size_t capacity);

/* These two report nothing. A place with no text yet, or NULL if there is no memory. */
gso_kept *gso_world_add_kept(gso_world *world, gesso_object object);
/* NULL if the object has no kept keys. */
const char *gso_world_kept_text(const gso_world *world, gesso_object object);

#endif
