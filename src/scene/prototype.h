/* One prototype. Its set and each of its objects hold it, and it goes with the last of them. */
#ifndef GSO_SCENE_PROTOTYPE_H
#define GSO_SCENE_PROTOTYPE_H

#include "scene/index.h"

#include <gesso/fields.h>
#include <gesso/registry.h>

typedef struct gso_prototype {
    const gesso_type *type;
    char *id; /* NULL for the defaults, which objects made without a prototype share */
    size_t holds;
    bool prepared;
    gso_index_entry by_values;
    _Alignas(max_align_t) unsigned char values[];
} gso_prototype;

/* With default values, and held once. Reports a schema that is not sound, or no memory. */
gso_prototype *gso_prototype_create(const char *call, const gesso_type *type, const char *id);

/* Runs the type's `prepare`. */
bool gso_prototype_prepare(gso_prototype *prototype, const char *file, gesso_fault *fault);

void gso_prototype_release(gso_prototype *prototype);

/* The prototype whose values these are; NULL if they are a program's own. */
gso_prototype *gso_prototype_at(const void *values);

/* Exchanges the values of two prepared prototypes of one type. */
void gso_prototype_swap(gso_prototype *a, gso_prototype *b);

#endif
