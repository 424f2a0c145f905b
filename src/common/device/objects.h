/*
 * What every handle names: a counted object in a pool that grows, and whose slots never move. Any
 * thread can create, retain and release one, but only the device thread frees it.
 */
#ifndef GSO_OBJECTS_H
#define GSO_OBJECTS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* At shutdown they are freed in this order, so each stands before those that it refers to. */
typedef enum gso_kind {
    GSO_PASS,
    GSO_BUNDLE,
    GSO_SURFACE,
    GSO_READBACK,
    GSO_QUERY,
    GSO_PIPELINE,
    GSO_SHADER,
    GSO_SAMPLER,
    GSO_MESH,
    GSO_TEXTURE,
    GSO_BUFFER,
    GSO_KIND_COUNT
} gso_kind;

/* An id is a serial number that never repeats, then the kind, then the slot. */
enum {
    GSO_SLOT_BITS = 22,
    GSO_KIND_BITS = 4,
    GSO_MAX_SLOTS = 1 << GSO_SLOT_BITS,
    GSO_CHUNK_SLOTS = 256,
    GSO_MAX_CHUNKS = GSO_MAX_SLOTS / GSO_CHUNK_SLOTS
};

typedef struct gso_object gso_object;

typedef struct gso_class {
    gso_kind kind;
    size_t size;
    /* Optional: releases what the object refers to, when its own last reference goes. */
    void (*drop)(gso_object *object);
    /* Frees what it owns, once the GPU is done with it. It may be only partly made. */
    void (*free)(gso_object *object);
    /* Optional: refuses a gesso_*_destroy. */
    bool (*check_destroy)(const gso_object *object);
    /* Optional: the device memory that it holds and that was never paced. See gso_pace. */
    size_t (*unpaced_bytes)(const gso_object *object);
} gso_class;

/* What a draw reads comes last, beside the first members of the object's own kind. */
struct gso_object {
    const gso_class *class; /* NULL in a free slot */
    const char *label;      /* NULL, or `label_memory` */
    char *label_memory;
    size_t label_capacity;
    uint32_t references;
    uint32_t slot;
    bool contents_lost;       /* with a device, and the program has not been told */
    bool broken;              /* another thread created it, and the device could not make it */
    bool unmarked;            /* a pass can use it and leave no mark in `used_in` */
    atomic_bool has_holds;    /* for a look that needs no lock */
    unsigned first_held;      /* as `held`, for the first; under gso_lock */
    uint64_t last_submission; /* that can have used it, once nothing refers to it */
    gso_object *next;         /* among the free, the destroyed or the dying */
    struct gso_hold *holds;   /* see holds.h; under gso_lock */

    struct gesso_staging *first_job, *last_job; /* see jobs.h */
    atomic_uint jobs;
    atomic_uint held; /* the number of its last job that is held back, or 0 */

    _Atomic uint64_t written_in; /* the epoch of the last open pass to write it; see queue.h */
    _Atomic uint64_t used_in;    /* and of the last to use it */
    /* Once the handle is retired this is its complement, which no handle to this slot can equal. */
    _Atomic uint64_t id;
};

typedef struct gso_pool {
    _Atomic(uint8_t *) chunks[GSO_MAX_CHUNKS];
    uint32_t slots_used;
    size_t slot_size;
    gso_object *free;
} gso_pool;

extern gso_pool gso_pools[GSO_KIND_COUNT];

/* The live object with this id, or NULL. `size` is its class's, and constant where this inlines. */
static inline void *gso_find(gso_kind kind, size_t size, uint64_t id) {
    uint32_t slot = (uint32_t)id % GSO_MAX_SLOTS;
    uint8_t *chunk =
        atomic_load_explicit(&gso_pools[kind].chunks[slot / GSO_CHUNK_SLOTS], memory_order_acquire);
    if (!chunk) {
        return NULL;
    }
    gso_object *object = (gso_object *)(chunk + slot % GSO_CHUNK_SLOTS * size);
    return atomic_load_explicit(&object->id, memory_order_relaxed) == id ? object : NULL;
}

void gso_report_handle(gso_kind kind, uint64_t id);

/* As gso_find, but says what is wrong with a bad handle. */
static inline void *gso_resolve(gso_kind kind, size_t size, uint64_t id) {
    void *object = gso_find(kind, size, id);
    if (!object) {
        gso_report_handle(kind, id);
    }
    return object;
}

/*
 * Zeroed, with a live handle that holds its one reference. NULL on failure. Off the device thread,
 * hold gso_lock until it is filled in, since the device thread can walk the pool at any time.
 */
void *gso_object_create(const gso_class *class, const char *label);

static inline uint64_t gso_id(const gso_object *object) {
    return atomic_load_explicit(&object->id, memory_order_relaxed);
}

/* The id that its handle has, or had. */
uint64_t gso_handle_id(const gso_object *object);

/* Whether the program can still name it. */
bool gso_has_handle(const gso_object *object);

const char *gso_kind_name(gso_kind kind);

/* The object of a kind, dying or not, that follows `after`, or with NULL the first. Or NULL. */
void *gso_next_object(gso_kind kind, const void *after);

/* The body can create and destroy objects. NOLINTBEGIN(bugprone-macro-parentheses): a type */
#define GSO_EACH_OBJECT(type, object, kind) \
    for (type *object = gso_next_object(kind, NULL); object; object = gso_next_object(kind, object))
/* NOLINTEND(bugprone-macro-parentheses) */

/* For messages: a label is never NULL. */
static inline const char *gso_or_unlabelled(const char *label) {
    return label ? label : "unlabelled";
}

static inline const char *gso_label(const gso_object *object) {
    return gso_or_unlabelled(object->label);
}

void gso_retain(gso_object *object);
/* After its last reference, an object waits for the open passes and then for the GPU. */
void gso_release(gso_object *object);
/* Makes the handle stale. False if it was so already. */
bool gso_retire_handle(gso_object *object);
/* Makes the handle stale and releases its reference, unless that has been done. */
void gso_object_destroy(gso_object *object);
/* For an object that the GPU never sees: frees it now. */
void gso_object_free(gso_object *object);

/* No pass is open, so what was released can have been used by no submission after `serial`. */
void gso_objects_submitted(uint64_t serial);
void gso_objects_collect(uint64_t finished);
/* Once there is no GPU to wait for. */
void gso_objects_collect_all(void);
/* At shutdown: the living too. */
void gso_objects_free_all(void);

#endif
