#include "scene/values.h"

#include <gesso/error.h>
#include <gesso/memory.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A value that owns memory. All zero, it owns none. */
typedef union owner {
    const char *string;
    gesso_numbers numbers;
    gesso_strings strings;
    gesso_map map;
} owner;

/* Every empty string is this one, which costs an object nothing. */
static const char EMPTY[] = "";

size_t gso_field_size(gesso_field_kind kind) {
    static const size_t SIZES[GESSO_FIELD_KIND_COUNT] = {
        [GESSO_FIELD_BOOL] = sizeof(bool),
        [GESSO_FIELD_INT32] = sizeof(int32_t),
        [GESSO_FIELD_UINT32] = sizeof(uint32_t),
        [GESSO_FIELD_INT64] = sizeof(int64_t),
        [GESSO_FIELD_UINT64] = sizeof(uint64_t),
        [GESSO_FIELD_FLOAT] = sizeof(float),
        [GESSO_FIELD_DOUBLE] = sizeof(double),
        [GESSO_FIELD_VEC2] = sizeof(float[2]),
        [GESSO_FIELD_VEC3] = sizeof(float[3]),
        [GESSO_FIELD_VEC4] = sizeof(float[4]),
        [GESSO_FIELD_COLOR] = sizeof(gesso_color),
        [GESSO_FIELD_ROTATION] = sizeof(gesso_rotation),
        [GESSO_FIELD_SCALE] = sizeof(gesso_scale),
        [GESSO_FIELD_STRING] = sizeof(const char *),
        [GESSO_FIELD_NUMBERS] = sizeof(gesso_numbers),
        [GESSO_FIELD_STRINGS] = sizeof(gesso_strings),
        [GESSO_FIELD_MAP] = sizeof(gesso_map),
    };
    return (unsigned)kind < GESSO_FIELD_KIND_COUNT ? SIZES[kind] : 0;
}

static bool owns_memory(gesso_field_kind kind) {
    return kind >= GESSO_FIELD_STRING;
}

char *gso_text_copy(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = gesso_reallocate(NULL, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

static const char *copy_string(const char *text) {
    return text && text[0] ? gso_text_copy(text) : EMPTY;
}

static void free_string(const char *text) {
    if (text != EMPTY) {
        gesso_free((void *)text);
    }
}

static void free_owner(gesso_field_kind kind, const owner *value) {
    if (kind == GESSO_FIELD_STRING) {
        free_string(value->string);
    } else if (kind == GESSO_FIELD_NUMBERS) {
        gesso_free((void *)value->numbers.items);
    } else if (kind == GESSO_FIELD_STRINGS) {
        for (size_t i = 0; i < value->strings.count; i++) {
            free_string(value->strings.items[i]);
        }
        gesso_free((void *)value->strings.items);
    } else {
        for (size_t i = 0; i < value->map.count; i++) {
            free_string(value->map.items[i].key);
        }
        gesso_free((void *)value->map.items);
    }
}

static bool copy_numbers(gesso_numbers *copy, gesso_numbers from) {
    double *items = gesso_allocate(from.count, sizeof *items);
    if (items) {
        *copy = (gesso_numbers){memcpy(items, from.items, from.count * sizeof *items), from.count};
    }
    return items != NULL;
}

static bool copy_strings(gesso_strings *copy, gesso_strings from) {
    const char **items = gesso_allocate(from.count, sizeof *items);
    for (copy->items = items; items && copy->count < from.count; copy->count++) {
        items[copy->count] = copy_string(from.items[copy->count]);
        if (!items[copy->count]) {
            return false;
        }
    }
    return items != NULL;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const gesso_map_entry *)a)->key, ((const gesso_map_entry *)b)->key);
}

static bool copy_map(gesso_map *copy, gesso_map from) {
    gesso_map_entry *items = gesso_allocate(from.count, sizeof *items);
    if (!items) {
        return false;
    }
    for (copy->items = items; copy->count < from.count; copy->count++) {
        gesso_map_entry entry = from.items[copy->count];
        items[copy->count] = (gesso_map_entry){copy_string(entry.key), entry.value};
        if (!items[copy->count].key) {
            return false;
        }
    }
    qsort(items, copy->count, sizeof *items, compare_entries);
    return true;
}

/* If it fails, `copy` holds the part that was made. */
static bool copy_owner(gesso_field_kind kind, owner *copy, const owner *from) {
    switch (kind) {
    case GESSO_FIELD_STRING:
        copy->string = copy_string(from->string);
        return copy->string != NULL;
    case GESSO_FIELD_NUMBERS:
        return !from->numbers.count || copy_numbers(&copy->numbers, from->numbers);
    case GESSO_FIELD_STRINGS:
        return !from->strings.count || copy_strings(&copy->strings, from->strings);
    default:
        return !from->map.count || copy_map(&copy->map, from->map);
    }
}

static owner owner_at(gesso_field_kind kind, const void *field) {
    owner value = {.map = {0}};
    memcpy(&value, field, gso_field_size(kind));
    return value;
}

bool gso_value_set(gesso_field_kind kind, void *field, const void *value) {
    owner old = owner_at(kind, field);
    owner wanted = owner_at(kind, value);
    owner copy = {.map = {0}};
    bool copied = copy_owner(kind, &copy, &wanted);
    if (copied) {
        memcpy(field, &copy, gso_field_size(kind));
    }
    free_owner(kind, copied ? &old : &copy);
    return copied;
}

bool gso_values_own(gesso_fields fields, void *values) {
    bool copied = true;
    for (size_t i = 0; i < fields.count; i++) {
        gesso_field_kind kind = fields.items[i].kind;
        if (owns_memory(kind)) {
            char *field = (char *)values + fields.items[i].offset;
            owner borrowed = owner_at(kind, field);
            memset(field, 0, gso_field_size(kind));
            copied = copied && gso_value_set(kind, field, &borrowed);
        }
    }
    if (!copied) {
        gso_values_free(fields, values);
    }
    return copied;
}

bool gso_values_init(gesso_fields fields, void *values) {
    for (size_t i = 0; i < fields.count; i++) {
        const gesso_field *field = &fields.items[i];
        if (field->initial) {
            memcpy((char *)values + field->offset, (const char *)field->initial + field->offset,
                   gso_field_size(field->kind));
        }
    }
    return gso_values_own(fields, values);
}

void gso_values_free(gesso_fields fields, void *values) {
    for (size_t i = 0; i < fields.count; i++) {
        gesso_field_kind kind = fields.items[i].kind;
        if (owns_memory(kind)) {
            char *field = (char *)values + fields.items[i].offset;
            owner value = owner_at(kind, field);
            free_owner(kind, &value);
            memset(field, 0, gso_field_size(kind));
        }
    }
}

static bool set(const char *call, gesso_field_kind kind, void *field, const void *value,
                bool has_items) {
    if (!field || !has_items) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call, "the %s is null", field ? "list" : "field");
    }
    return gso_value_set(kind, field, value) ||
           gesso_report(GESSO_ERROR_MEMORY, call, "out of memory");
}

bool gesso_string_set(const char **field, const char *text) {
    return set(__func__, GESSO_FIELD_STRING, field, &text, true);
}

bool gesso_numbers_set(gesso_numbers *field, gesso_numbers value) {
    return set(__func__, GESSO_FIELD_NUMBERS, field, &value, value.items || !value.count);
}

bool gesso_strings_set(gesso_strings *field, gesso_strings value) {
    return set(__func__, GESSO_FIELD_STRINGS, field, &value, value.items || !value.count);
}

static gesso_map_entry *find_entry(gesso_map map, const char *key) {
    gesso_map_entry wanted = {key, 0};
    return key && map.count ? bsearch(&wanted, map.items, map.count, sizeof wanted, compare_entries)
                            : NULL;
}

static size_t count_entries_before(gesso_map map, const char *key) {
    size_t low = 0;
    for (size_t high = map.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(map.items[middle].key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool gesso_map_set(gesso_map *field, const char *key, double value) {
    if (!field || !key) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the %s is null",
                            field ? "key" : "field");
    }
    gesso_map_entry *found = find_entry(*field, key);
    if (found) {
        found->value = value;
        return true;
    }
    const char *copy = copy_string(key);
    gesso_map_entry *items =
        copy ? gesso_reallocate((void *)field->items, (field->count + 1) * sizeof *items) : NULL;
    if (!items) {
        free_string(copy);
        return gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory");
    }
    size_t index = count_entries_before((gesso_map){items, field->count}, key);
    memmove(items + index + 1, items + index, (field->count - index) * sizeof *items);
    items[index] = (gesso_map_entry){copy, value};
    *field = (gesso_map){items, field->count + 1};
    return true;
}

void gesso_map_remove(gesso_map *field, const char *key) {
    gesso_map_entry *found = field ? find_entry(*field, key) : NULL;
    if (found) {
        free_string(found->key);
        field->count--;
        memmove(found, found + 1, (size_t)(field->items + field->count - found) * sizeof *found);
    }
    if (found && field->count == 0) {
        gesso_free((void *)field->items);
        field->items = NULL;
    }
}

double gesso_map_get(gesso_map map, const char *key) {
    const gesso_map_entry *found = find_entry(map, key);
    return found ? found->value : 0;
}

bool gesso_refuse(gesso_fault *fault, const char *field, const char *reason) {
    fault->field = field;
    snprintf(fault->reason, sizeof fault->reason, "%s", reason);
    return false;
}
