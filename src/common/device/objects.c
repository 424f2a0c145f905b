#include "common/device/objects.h"

#include "common/device/calls.h"
#include "common/device/device.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

gso_pool gso_pools[GSO_KIND_COUNT];

static const char *const kind_names[GSO_KIND_COUNT] = {
    [GSO_PASS] = "pass",       [GSO_SURFACE] = "surface",   [GSO_READBACK] = "readback",
    [GSO_QUERY] = "query",     [GSO_PIPELINE] = "pipeline", [GSO_SHADER] = "shader",
    [GSO_SAMPLER] = "sampler", [GSO_MESH] = "mesh",         [GSO_TEXTURE] = "texture",
    [GSO_BUFFER] = "buffer",   [GSO_BUNDLE] = "bundle",
};

/* It outlives the device, so that handles from an earlier one are stale too. */
static _Atomic uint64_t last_serial;

/* Oldest first. Those from `first_unsubmitted` on have no last submission yet. */
static gso_object *first_dying;
static gso_object *last_dying;
static gso_object *first_unsubmitted;

static gso_object *slot_at(const gso_pool *pool, uint32_t slot) {
    uint8_t *chunk = pool->chunks[slot / GSO_CHUNK_SLOTS];
    return (gso_object *)(chunk + slot % GSO_CHUNK_SLOTS * pool->slot_size);
}

static gso_object *take_slot(const gso_class *class) {
    gso_pool *pool = &gso_pools[class->kind];
    if (pool->free) {
        gso_object *object = pool->free;
        pool->free = object->next;
        return object;
    }
    if (pool->slots_used == GSO_MAX_SLOTS) {
        gso_report(GESSO_ERROR_LIMIT, "there are already %d objects of the kind %s", GSO_MAX_SLOTS,
                   kind_names[class->kind]);
        return NULL;
    }
    if (pool->slots_used % GSO_CHUNK_SLOTS == 0) {
        uint8_t *chunk = gso_allocate(GSO_CHUNK_SLOTS * class->size);
        if (!chunk) {
            return NULL;
        }
        pool->chunks[pool->slots_used / GSO_CHUNK_SLOTS] = chunk;
        pool->slot_size = class->size;
    }
    gso_object *object = slot_at(pool, pool->slots_used);
    object->slot = pool->slots_used++;
    return object;
}

/*
 * A slot keeps its label until it is reused, so that a stale handle can still be named, and keeps
 * the memory after that, so that labelled passes allocate nothing from frame to frame.
 */
static bool set_label(gso_object *object, const char *label) {
    size_t size = label ? strlen(label) + 1 : 0;
    if (size > object->label_capacity) {
        gesso_free(object->label_memory);
        object->label_memory = gso_allocate(size);
        object->label_capacity = object->label_memory ? size : 0;
    }
    object->label =
        label && object->label_memory ? memcpy(object->label_memory, label, size) : NULL;
    return object->label || !label;
}

static void give_slot(gso_object *object) {
    gso_pool *pool = &gso_pools[object->class->kind];
    object->class = NULL;
    object->next = pool->free;
    pool->free = object;
}

static gso_object *create_object(const gso_class *class, const char *label) {
    gso_object *object = take_slot(class);
    if (!object) {
        return NULL;
    }
    memset(object + 1, 0, class->size - sizeof *object);
    object->class = class;
    object->references = 1;
    object->contents_lost = false;
    object->broken = false;
    object->unmarked = false;
    object->next = NULL;
    uint64_t id = (++last_serial << GSO_KIND_BITS | class->kind) << GSO_SLOT_BITS | object->slot;
    atomic_store_explicit(&object->used_in, 0, memory_order_relaxed);
    atomic_store_explicit(&object->written_in, 0, memory_order_relaxed);
    atomic_store_explicit(&object->id, id, memory_order_relaxed);
    if (!set_label(object, label)) {
        gso_retire_handle(object);
        give_slot(object);
        return NULL;
    }
    return object;
}

void *gso_object_create(const gso_class *class, const char *label) {
    gso_lock();
    gso_object *object = create_object(class, label);
    if (object) {
        gso_keep_for_call(object);
    }
    gso_unlock();
    return object;
}

bool gso_has_handle(const gso_object *object) {
    return gso_id(object) % GSO_MAX_SLOTS == object->slot;
}

uint64_t gso_handle_id(const gso_object *object) {
    uint64_t id = gso_id(object);
    return id % GSO_MAX_SLOTS == object->slot ? id : ~id;
}

const char *gso_kind_name(gso_kind kind) {
    return kind_names[kind];
}

void *gso_next_object(gso_kind kind, const void *after) {
    const gso_pool *pool = &gso_pools[kind];
    const gso_object *last = after;
    uint32_t slot = last ? last->slot + 1 : 0;
    gso_lock();
    while (slot < pool->slots_used && !slot_at(pool, slot)->class) {
        slot++;
    }
    gso_object *next = slot < pool->slots_used ? slot_at(pool, slot) : NULL;
    gso_unlock();
    return next;
}

/* The slot knows the label until it is used again. */
static void report_stale(gso_kind kind, uint64_t id) {
    enum { NAME_BYTES = 512 };
    const gso_pool *pool = &gso_pools[kind];
    uint32_t slot = (uint32_t)id % GSO_MAX_SLOTS;
    const char *fate = kind == GSO_PASS ? "has ended" : "was destroyed";
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "the %s", kind_names[kind]);
    gso_lock();
    const gso_object *object = slot < pool->slots_used ? slot_at(pool, slot) : NULL;
    if (object && gso_id(object) == ~id) {
        fate = object->broken ? "could not be made" : fate;
        if (object->label) {
            snprintf(name, sizeof name, "%s \"%s\"", kind_names[kind], object->label);
        }
    }
    gso_unlock();
    gso_report(GESSO_ERROR_HANDLE, "stale handle: %s %s", name, fate);
}

void gso_report_handle(gso_kind kind, uint64_t id) {
    /* On a lost device, a zero handle comes from a call that failed for that reason. */
    if (!gso_check_device() || (id == 0 && !gso_check_not_lost())) {
        return;
    }
    const char *name = kind_names[kind];
    uint64_t serial = id >> (GSO_SLOT_BITS + GSO_KIND_BITS);
    uint64_t its_kind = (id >> GSO_SLOT_BITS) % (1 << GSO_KIND_BITS);
    if (id == 0) {
        gso_report(GESSO_ERROR_HANDLE, "the %s handle is zero: it is unset, or was never made",
                   name);
    } else if (serial == 0 || serial > last_serial || its_kind >= GSO_KIND_COUNT) {
        gso_report(GESSO_ERROR_HANDLE, "0x%" PRIx64 " is no %s handle", id, name);
    } else if (its_kind != kind) {
        gso_report(GESSO_ERROR_HANDLE, "a %s handle was given for a %s", kind_names[its_kind],
                   name);
    } else {
        report_stale(kind, id);
    }
}

void gso_retain(gso_object *object) {
    gso_lock();
    object->references++;
    gso_unlock();
}

static void add_to_dying(gso_object *object) {
    object->next = NULL;
    if (last_dying) {
        last_dying->next = object;
    } else {
        first_dying = object;
    }
    last_dying = object;
    if (!first_unsubmitted) {
        first_unsubmitted = object;
    }
    if (object->class->drop) {
        object->class->drop(object);
    }
}

void gso_release(gso_object *object) {
    gso_lock();
    if (--object->references == 0) {
        add_to_dying(object);
    }
    gso_unlock();
}

bool gso_retire_handle(gso_object *object) {
    uint64_t id = gso_handle_id(object);
    return atomic_exchange_explicit(&object->id, ~id, memory_order_relaxed) == id;
}

void gso_object_destroy(gso_object *object) {
    if (gso_retire_handle(object)) {
        gso_release(object);
    }
}

void gso_object_free(gso_object *object) {
    gso_lock();
    object->class->free(object);
    give_slot(object);
    gso_unlock();
}

void gso_objects_submitted(uint64_t serial) {
    gso_lock();
    for (; first_unsubmitted; first_unsubmitted = first_unsubmitted->next) {
        first_unsubmitted->last_submission = serial;
    }
    gso_unlock();
}

void gso_objects_collect(uint64_t finished) {
    gso_lock();
    while (first_dying != first_unsubmitted && first_dying->last_submission <= finished) {
        gso_object *object = first_dying;
        first_dying = object->next;
        if (!first_dying) {
            last_dying = NULL;
        }
        gso_object_free(object);
    }
    gso_unlock();
}

/* Freeing one object can release another. */
void gso_objects_collect_all(void) {
    while (first_dying) {
        gso_objects_submitted(0);
        gso_objects_collect(UINT64_MAX);
    }
}

static void destroy_pool(gso_pool *pool) {
    for (uint32_t slot = 0; slot < pool->slots_used; slot++) {
        gso_object *object = slot_at(pool, slot);
        if (object->class) {
            object->class->free(object);
        }
        gesso_free(object->label_memory);
    }
    for (uint32_t slot = 0; slot < pool->slots_used; slot += GSO_CHUNK_SLOTS) {
        gesso_free(atomic_exchange(&pool->chunks[slot / GSO_CHUNK_SLOTS], NULL));
    }
    pool->slots_used = 0;
    pool->free = NULL;
}

/* Freeing one object can release another, so the dying are forgotten as each pool goes. */
void gso_objects_free_all(void) {
    gso_lock();
    for (size_t kind = 0; kind < GSO_KIND_COUNT; kind++) {
        destroy_pool(&gso_pools[kind]);
        first_dying = NULL;
        last_dying = NULL;
        first_unsubmitted = NULL;
    }
    gso_unlock();
}
