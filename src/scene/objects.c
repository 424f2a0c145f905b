/* The life of an object. A type's functions may themselves create and destroy objects. */
#include "scene/renderer.h"
#include "scene/state.h"
#include "scene/types.h"

#include <gesso/error.h>

#include <string.h>

typedef struct place {
    gso_pool *pool;
    gesso_object_header *header;
} place;

/* The objects whose `destroy` is running, so that two which destroy each other come to an end. */
static gso_index dying;

static void *state_at(place where) {
    return where.header + 1;
}

static gso_subscriber renderable_at(place where) {
    return (gso_subscriber){where.pool->type->draw, state_at(where)};
}

static bool resolve(const char *call, gesso_object object, place *where) {
    where->header = gso_pool_find(object, &where->pool);
    if (!where->header) {
        gesso_report(GESSO_ERROR_HANDLE, call, "the object %s",
                     object.id ? "has been destroyed, or was never made" : "is a zero handle");
    }
    return where->header != NULL;
}

static bool occupy(const char *call, place *where) {
    const gesso_type *type = where->pool->type;
    where->header = gso_pool_take(where->pool);
    if (!where->header) {
        gesso_report(GESSO_ERROR_MEMORY, call, "out of memory for an object of type \"%s\"",
                     type->name);
        return false;
    }
    if (where->pool->live == 1 && type->start && !type->start()) {
        gso_pool_give_back(where->pool, where->header);
        return false;
    }
    return true;
}

static void vacate(place where) {
    const gesso_type *type = where.pool->type;
    gso_renderers_forget(renderable_at(where));
    gso_pool_give_back(where.pool, where.header);
    if (where.pool->live == 0 && type->stop) {
        type->stop();
    }
}

static void free_and_vacate(place where) {
    if (where.pool->type->schema) {
        gso_state_free(where.pool->type, state_at(where));
    }
    vacate(where);
}

static gesso_object create(const char *call, gso_type_record *record, const void *prototype) {
    place where = {.pool = record ? &record->pool : NULL};
    if (!record || !occupy(call, &where)) {
        return (gesso_object){0};
    }
    const gesso_type *type = where.pool->type;
    where.header->prototype = prototype;
    if (type->schema && !gso_state_init(call, type, state_at(where), &where.header->prototype)) {
        vacate(where);
        return (gesso_object){0};
    }
    gesso_object made = where.header->object;
    if (type->create && !type->create(state_at(where))) {
        free_and_vacate(where);
        return (gesso_object){0};
    }
    return made;
}

gesso_object gesso_object_create(const char *class_name) {
    return create(__func__, gso_record_of_class(__func__, class_name), NULL);
}

gesso_object gesso_object_create_named(const char *name) {
    return create(__func__, gso_record_named(__func__, name), NULL);
}

gesso_object gesso_object_create_with(const gesso_type *type, const void *prototype) {
    return create(__func__, gso_record_of_type(__func__, type), prototype);
}

gesso_object gesso_object_clone(gesso_object object) {
    place original;
    if (!resolve(__func__, object, &original)) {
        return (gesso_object){0};
    }
    const gesso_type *type = original.pool->type;
    if (type->destroy && !type->clone) {
        gesso_report(GESSO_ERROR_USAGE, __func__,
                     "type \"%s\" has a destroy function and no clone function, so a copy would "
                     "free what the original owns",
                     type->name);
        return (gesso_object){0};
    }
    place copy = {.pool = original.pool};
    if (!occupy(__func__, &copy)) {
        return (gesso_object){0};
    }
    copy.header->prototype = original.header->prototype;
    memcpy(state_at(copy), state_at(original), type->state_size);
    if (type->schema && !gso_state_copy(__func__, type, state_at(copy))) {
        vacate(copy);
        return (gesso_object){0};
    }
    gesso_object made = copy.header->object;
    if (type->clone && !type->clone(state_at(copy), state_at(original))) {
        free_and_vacate(copy);
        return (gesso_object){0};
    }
    return made;
}

void gesso_object_destroy(gesso_object object) {
    place where;
    if (!object.id || !resolve(__func__, object, &where) || gso_index_find(&dying, object.id)) {
        return;
    }
    if (where.pool->type->destroy) {
        gso_index_entry mark;
        gso_index_add(&dying, &mark, object.id, where.header);
        where.pool->type->destroy(state_at(where));
        gso_index_remove(&dying, &mark);
    }
    free_and_vacate(where);
}

bool gesso_object_exists(gesso_object object) {
    gso_pool *pool = NULL;
    return gso_pool_find(object, &pool) != NULL;
}

const gesso_type *gesso_object_type(gesso_object object) {
    place where;
    return resolve(__func__, object, &where) ? where.pool->type : NULL;
}

void *gesso_object_state(gesso_object object) {
    place where;
    return resolve(__func__, object, &where) ? state_at(where) : NULL;
}

void gesso_object_update(gesso_object object, float seconds) {
    place where;
    if (resolve(__func__, object, &where) && where.pool->type->update) {
        where.pool->type->update(state_at(where), seconds);
    }
}

bool gesso_object_subscribe(gesso_object object, gesso_renderer renderer) {
    place where;
    if (!resolve(__func__, object, &where)) {
        return false;
    }
    if (!where.pool->type->draw) {
        return gesso_report(GESSO_ERROR_USAGE, __func__, "type \"%s\" has no draw function",
                            where.pool->type->name);
    }
    return gso_renderer_subscribe(__func__, renderer, renderable_at(where));
}

void gesso_object_unsubscribe(gesso_object object, gesso_renderer renderer) {
    place where;
    if (resolve(__func__, object, &where)) {
        gso_renderer_unsubscribe(__func__, renderer, renderable_at(where));
    }
}

bool gesso_object_has_subscribed(gesso_object object, gesso_renderer renderer) {
    place where;
    return resolve(__func__, object, &where) &&
           gso_renderer_has_subscribed(__func__, renderer, renderable_at(where));
}
