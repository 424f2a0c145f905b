/* From a JSON object to the fields of a table. */
#ifndef GSO_SCENE_READ_H
#define GSO_SCENE_READ_H

#include "scene/files/names.h"
#include "scene/files/source.h"

#include <gesso/fields.h>

typedef struct gso_reading {
    gso_source *source;
    yyjson_val *object;
    gesso_fields fields;
    void *values;
    yyjson_val *taken[2]; /* keys that the caller has read itself */

    /* What it finds. */
    uint64_t given[GESSO_MAX_FIELDS / 64];
    size_t unknown_keys;
} gso_reading;

/* Reads the keys that name fields, and counts the rest. */
bool gso_read_fields(gso_reading *reading);

/* The next key that is not taken and names no field, or NULL. */
yyjson_val *gso_next_unknown_key(const gso_reading *reading, yyjson_obj_iter *keys);

/* The field nearest to a key, among all or among those that the object does not give. */
gso_nearest gso_nearest_field(const gso_reading *reading, yyjson_val *key, bool only_absent);

/* Reports what a type's `prepare` or `loaded` refused, at the field if the object has it. */
bool gso_report_fault(const gso_reading *reading, const gesso_fault *fault);

#endif
