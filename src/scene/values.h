/* The values that a table of fields describes. */
#ifndef GSO_SCENE_VALUES_H
#define GSO_SCENE_VALUES_H

#include <gesso/fields.h>

size_t gso_field_size(gesso_field_kind kind);

/* Each fails only for want of memory, and then leaves `values` owning nothing. */
bool gso_values_init(gesso_fields fields, void *values);
/* Gives a copy of the bytes its own strings, lists and maps. */
bool gso_values_own(gesso_fields fields, void *values);

void gso_values_free(gesso_fields fields, void *values);

/* Replaces one field with a deep copy of `value`, which is of the field's C type. */
bool gso_value_set(gesso_field_kind kind, void *field, const void *value);

/* A copy to be freed, or NULL. */
char *gso_text_copy(const char *text);

#endif
