/* What a schema adds to the life of an object. These are called only for a type that has one. */
#ifndef GSO_SCENE_STATE_H
#define GSO_SCENE_STATE_H

#include <gesso/registry.h>

/*
 * Gives a zeroed state its defaults, before the type's `create`. `*prototype` is NULL if the
 * object was made without one, and can be replaced. A failure is reported under `call`.
 */
bool gso_state_init(const char *call, const gesso_type *type, void *state, const void **prototype);

/* Makes a copy of a state's bytes own what it points to, before the type's `clone`. */
bool gso_state_copy(const char *call, const gesso_type *type, void *state);

/* Frees what the state owns, after the type's `destroy`. */
void gso_state_free(const gesso_type *type, void *state);

#endif
