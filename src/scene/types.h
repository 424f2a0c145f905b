/* The registered types, as the rest of the scene layer sees them. */
#ifndef GSO_SCENE_TYPES_H
#define GSO_SCENE_TYPES_H

#include <gesso/registry.h>

/* As gesso_type_of_class, but it reports nothing. */
const gesso_type *gso_type_serving(const char *class_name);

/* While a type is held, as by a prototype, its plug-in cannot be unloaded. */
void gso_type_hold(const gesso_type *type);
void gso_type_release(const gesso_type *type);

#endif
