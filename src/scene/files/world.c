/* A world is not told when an object is destroyed. It drops the stale handle when it next looks. */
#include "scene/files/sets.h"
#include "scene/values.h"

#include <gesso/memory.h>

#include <stdlib.h>

enum { SPARE_PLACES = 16 };

gso_world *gso_world_create(const char *call) {
    gso_set *set = gso_set_create(call);
    if (!set) {
        return NULL;
    }
    set->world = gesso_allocate(1, sizeof *set->world);
    if (!set->world) {
        gso_set_destroy(set);
        gesso_report(GESSO_ERROR_MEMORY, call, "out of memory");
        return NULL;
    }
    set->world->set = set;
    return set->world;
}

void gso_world_destroy(gso_world *world) {
    /* What the objects' own functions now ask of it is refused. */
    world->set->going = true;
    for (size_t i = 0; i < world->count; i++) {
        if (gesso_object_exists(world->objects[i])) {
            gesso_object_destroy(world->objects[i]);
        }
    }
    for (size_t i = 0; i < world->kept_count; i++) {
        gesso_free(world->kept[i].text);
    }
    gso_set_destroy(world->set);
    gesso_free(world->kept);
    gesso_free(world->objects);
    gesso_free(world);
}

gso_world *gso_world_resolve(const char *call, gesso_world world) {
    const gso_set *set = gso_set_find(world.id);
    if (!set || !set->world) {
        gesso_report(GESSO_ERROR_HANDLE, call, "the world %s",
                     world.id ? "has been destroyed, or was never made" : "is a zero handle");
    }
    return set ? set->world : NULL;
}

bool gso_world_reserve(const char *call, gso_world *world, size_t capacity) {
    if (capacity <= world->capacity) {
        return true;
    }
    gesso_object *objects = gesso_reallocate(world->objects, capacity * sizeof *objects);
    if (!objects) {
        return gesso_report(GESSO_ERROR_MEMORY, call, "out of memory for %zu objects", capacity);
    }
    world->objects = objects;
    world->capacity = capacity;
    return true;
}

gso_kept *gso_world_add_kept(gso_world *world, gesso_object object) {
    if (world->kept_count == world->kept_capacity) {
        size_t capacity = world->kept_count + world->kept_count / 4 + SPARE_PLACES;
        gso_kept *grown = gesso_reallocate(world->kept, capacity * sizeof *grown);
        if (!grown) {
            return NULL;
        }
        world->kept = grown;
        world->kept_capacity = capacity;
    }
    /* Ids rise as objects are made, so hardly any has to move. */
    gso_kept *place = &world->kept[world->kept_count++];
    for (; place > world->kept && place[-1].object.id > object.id; place--) {
        *place = place[-1];
    }
    *place = (gso_kept){object, NULL};
    return place;
}

static int compare_kept(const void *one, const void *other) {
    uint64_t first = ((const gso_kept *)one)->object.id;
    uint64_t second = ((const gso_kept *)other)->object.id;
    return (first > second) - (first < second);
}

const char *gso_world_kept_text(const gso_world *world, gesso_object object) {
    const gso_kept wanted = {object, NULL};
    const gso_kept *found =
        world->kept ? bsearch(&wanted, world->kept, world->kept_count, sizeof wanted, compare_kept)
                    : NULL;
    return found ? found->text : NULL;
}

static void drop_stale(gso_world *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->count; i++) {
        if (gesso_object_exists(world->objects[i])) {
            world->objects[count++] = world->objects[i];
        }
    }
    world->count = count;

    count = 0;
    for (size_t i = 0; i < world->kept_count; i++) {
        if (gesso_object_exists(world->kept[i].object)) {
            world->kept[count++] = world->kept[i];
        } else {
            gesso_free(world->kept[i].text);
        }
    }
    world->kept_count = count;
}

/* Takes a new object, which is destroyed if there is no room for it. */
static gesso_object adopt(const char *call, gso_world *world, gesso_object object) {
    if (object.id && world->count == world->capacity) {
        if (!world->walkers) {
            drop_stale(world);
        }
        if (!gso_world_reserve(call, world, world->count + world->count / 4 + SPARE_PLACES)) {
            gesso_object_destroy(object);
            return (gesso_object){0};
        }
    }
    if (object.id) {
        world->objects[world->count++] = object;
    }
    return object;
}

gesso_world gesso_world_create(void) {
    const gso_world *world = gso_world_create(__func__);
    return (gesso_world){world ? world->set->id : 0};
}

void gesso_world_destroy(gesso_world world) {
    gso_world *found = world.id ? gso_world_resolve(__func__, world) : NULL;
    if (found && found->walkers) {
        gesso_report(GESSO_ERROR_STATE, __func__, "the world is being updated");
    } else if (found) {
        gso_world_destroy(found);
    }
}

gesso_prototypes gesso_world_prototypes(gesso_world world) {
    return (gesso_prototypes){gso_world_resolve(__func__, world) ? world.id : 0};
}

gesso_object gesso_world_spawn(gesso_world world, const char *prototype_id) {
    gso_world *found = gso_world_resolve(__func__, world);
    if (!found) {
        return (gesso_object){0};
    }
    return adopt(__func__, found, gso_set_spawn(__func__, found->set, prototype_id));
}

static bool copy_kept(gso_world *world, gesso_object original, gesso_object clone) {
    const char *text = gso_world_kept_text(world, original);
    gso_kept *kept = text ? gso_world_add_kept(world, clone) : NULL;
    if (kept) {
        kept->text = gso_text_copy(text);
    }
    return !text || (kept && kept->text);
}

gesso_object gesso_world_clone(gesso_world world, gesso_object object) {
    gso_world *found = gso_world_resolve(__func__, world);
    const void *state = found ? gesso_object_state(object) : NULL;
    if (!state) {
        return (gesso_object){0};
    }
    const char *id = gesso_object_prototype_id(object);
    const gso_listing *listing = id ? gso_catalogue_find(&found->set->catalogue, id) : NULL;
    if (!listing || listing->prototype->values != gesso_prototype_of(state)) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__,
                     "the object's prototype is not one of this world's, so it could not be saved");
        return (gesso_object){0};
    }
    gesso_object clone = adopt(__func__, found, gesso_object_clone(object));
    if (clone.id && !copy_kept(found, object, clone)) {
        gesso_object_destroy(clone);
        gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory");
        return (gesso_object){0};
    }
    return clone;
}

size_t gesso_world_objects(gesso_world world, gesso_object *objects, size_t capacity) {
    const gso_world *found = gso_world_resolve(__func__, world);
    size_t count = 0;
    for (size_t i = 0; found && i < found->count; i++) {
        if (!gesso_object_exists(found->objects[i])) {
            continue;
        }
        if (objects && count < capacity) {
            objects[count] = found->objects[i];
        }
        count++;
    }
    return count;
}

void gesso_world_update(gesso_world world, float seconds) {
    gso_world *found = gso_world_resolve(__func__, world);
    if (!found) {
        return;
    }
    bool stale = false;
    found->walkers++;
    for (size_t i = 0, count = found->count; i < count; i++) {
        if (gesso_object_exists(found->objects[i])) {
            gesso_object_update(found->objects[i], seconds);
        } else {
            stale = true;
        }
    }
    if (--found->walkers == 0 && stale) {
        drop_stale(found);
    }
}

bool gesso_world_subscribe(gesso_world world, gesso_renderer renderer) {
    const gso_world *found = gso_world_resolve(__func__, world);
    for (size_t i = 0; found && i < found->count; i++) {
        gesso_object object = found->objects[i];
        if (gesso_object_exists(object) && gesso_object_type(object)->draw &&
            !gesso_object_subscribe(object, renderer)) {
            return false;
        }
    }
    return found != NULL;
}
