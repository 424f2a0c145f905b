/* The registered types, as the rest of the scene layer sees them. */
#ifndef GSO_SCENE_TYPES_H
#define GSO_SCENE_TYPES_H

#include "scene/records.h"

/* As gesso_type_of_class, but it reports nothing. */
const gesso_type *gso_type_serving(const char *class_name);

/* While a type is held, as by a prototype, its plug-in cannot be unloaded. */
void gso_type_hold(const gesso_type *type);
void gso_type_release(const gesso_type *type);

/* Each gives a usable type, or reports under `call` and gives NULL. */
gso_type_record *gso_record_of_class(const char *call, const char *class_name);
gso_type_record *gso_record_named(const char *call, const char *name);
gso_type_record *gso_record_of_type(const char *call, const gesso_type *type);

/* Registers all of a plug-in's types, or none. */
bool gso_types_add(const char *call, const char *path, const gesso_registration *first,
                   const void *owner);

/* One of the owner's types that has objects or is held, or NULL. */
const gso_type_record *gso_types_in_use(const void *owner);

void gso_types_remove(const void *owner);

#endif
