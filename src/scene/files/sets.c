#include "scene/files/sets.h"

#include "scene/files/paths.h"
#include "scene/model/model.h"

#include <gesso/memory.h>

static gso_index sets;
static uint64_t last_id;

gso_set *gso_set_create(const char *call) {
    gso_model_type_link();
    gso_set *set = gesso_allocate(1, sizeof *set);
    if (!set) {
        gesso_report(GESSO_ERROR_MEMORY, call, "out of memory");
        return NULL;
    }
    set->id = ++last_id;
    gso_index_add(&sets, &set->by_id, set->id, set);
    return set;
}

void gso_set_destroy(gso_set *set) {
    gso_index_remove(&sets, &set->by_id);
    gso_catalogue_free(&set->catalogue);
    gesso_free(set);
}

gso_set *gso_set_find(uint64_t id) {
    gso_set *set = gso_index_find(&sets, id);
    return set && !set->going ? set : NULL;
}

static gso_set *resolve(const char *call, gesso_prototypes handle) {
    gso_set *set = gso_set_find(handle.id);
    if (!set) {
        gesso_report(GESSO_ERROR_HANDLE, call, "the set of prototypes %s",
                     handle.id ? "has been destroyed, or was never made" : "is a zero handle");
    }
    return set;
}

gesso_prototypes gesso_prototypes_create(void) {
    const gso_set *set = gso_set_create(__func__);
    return (gesso_prototypes){set ? set->id : 0};
}

void gesso_prototypes_destroy(gesso_prototypes set) {
    gso_set *found = set.id ? resolve(__func__, set) : NULL;
    if (found && found->world) {
        gesso_report(GESSO_ERROR_USAGE, __func__, "the set is a world's, and goes with that world");
    } else if (found) {
        gso_set_destroy(found);
    }
}

static bool check_none_dropped(const char *call, const gso_catalogue *old,
                               const gso_catalogue *fresh) {
    for (size_t i = 0; i < old->count; i++) {
        const gso_listing *listing = &old->listings[i];
        const gso_prototype *prototype = listing->prototype;
        if (gso_listing_has_objects(listing) && !gso_catalogue_find(fresh, prototype->id)) {
            return gesso_report(GESSO_ERROR_FILE, call,
                                "%s: prototype \"%.80s\" is gone, but objects use it (%zu)",
                                old->files[listing->file], prototype->id, prototype->holds - 1);
        }
    }
    return true;
}

/* Objects point at the old prototypes, so those take the new values and the new listings. */
static void carry_over(gso_catalogue *old, gso_catalogue *fresh) {
    for (size_t i = 0; i < old->count; i++) {
        gso_prototype *live = old->listings[i].prototype;
        gso_listing *successor = gso_catalogue_find(fresh, live->id);
        if (successor && successor->prototype->type == live->type) {
            gso_prototype_swap(live, successor->prototype);
            old->listings[i].prototype = successor->prototype;
            successor->prototype = live;
        }
    }
}

static bool reload(const char *call, gso_set *set) {
    gso_catalogue old = set->catalogue;
    gso_catalogue fresh = {0};
    bool sound = true;
    for (size_t i = 0; sound && i < old.file_count; i++) {
        sound = gso_catalogue_read(
            &fresh, &(gso_request){.call = call, .path = old.files[i], .previous = &old});
    }
    sound = sound && check_none_dropped(call, &old, &fresh);
    if (sound) {
        carry_over(&old, &fresh);
        set->catalogue = fresh;
    }
    gso_catalogue_free(sound ? &old : &fresh);
    return sound;
}

bool gesso_prototypes_reload(gesso_prototypes set) {
    gso_set *found = resolve(__func__, set);
    return found && reload(__func__, found);
}

bool gesso_prototypes_load(gesso_prototypes set, const char *path) {
    gso_set *found = resolve(__func__, set);
    if (!found) {
        return false;
    }
    if (!path) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the path is null");
    }
    char *resolved = gso_full_path(path);
    bool known = gso_catalogue_has_file(&found->catalogue, resolved);
    gesso_free(resolved);
    if (known) {
        return reload(__func__, found);
    }
    return gso_catalogue_read(&found->catalogue, &(gso_request){.call = __func__, .path = path});
}

size_t gesso_prototypes_ids(gesso_prototypes set, const char **ids, size_t capacity) {
    const gso_set *found = resolve(__func__, set);
    size_t count = found ? found->catalogue.count : 0;
    for (size_t i = 0; ids && i < count && i < capacity; i++) {
        ids[i] = found->catalogue.listings[i].prototype->id;
    }
    return count;
}

static const gso_prototype *find(const char *call, const gso_set *set, const char *id) {
    const gso_listing *listing = set && id ? gso_catalogue_find(&set->catalogue, id) : NULL;
    if (set && !listing) {
        char message[GSO_MESSAGE_BYTES] = "the id is null";
        if (id) {
            gso_catalogue_describe_unknown(&set->catalogue, id, message);
        }
        gesso_report(GESSO_ERROR_ARGUMENT, call, "%s", message);
    }
    return listing ? listing->prototype : NULL;
}

const void *gesso_prototypes_find(gesso_prototypes set, const char *id, const gesso_type **type) {
    const gso_prototype *prototype = find(__func__, resolve(__func__, set), id);
    if (type) {
        *type = prototype ? prototype->type : NULL;
    }
    return prototype ? prototype->values : NULL;
}

gesso_object gso_set_spawn(const char *call, const gso_set *set, const char *id) {
    const gso_prototype *prototype = find(call, set, id);
    return prototype ? gesso_object_create_with(prototype->type, prototype->values)
                     : (gesso_object){0};
}

gesso_object gesso_prototypes_spawn(gesso_prototypes set, const char *id) {
    return gso_set_spawn(__func__, resolve(__func__, set), id);
}

const char *gesso_object_prototype_id(gesso_object object) {
    const void *state = gesso_object_state(object);
    const gso_prototype *prototype = state ? gso_prototype_at(gesso_prototype_of(state)) : NULL;
    return prototype ? prototype->id : NULL;
}
