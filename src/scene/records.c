/* The memory is from malloc, because the records outlast devices and their hooks for memory. */
#include "scene/records.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

static gso_type_record **records;
static size_t count, capacity;
static gso_type_key *sorted_by; /* or NULL */
static uint64_t arrivals;
static gso_index by_type, by_name, by_class;

const char *gso_type_name_of(const gesso_type *type) {
    return type->name;
}

const char *gso_class_of(const gesso_type *type) {
    return type->class_name;
}

const char *gso_group_of(const gesso_type *type) {
    return type->group && type->group[0] ? type->group : GESSO_DEFAULT_GROUP;
}

static bool make_room(void) {
    if (count < capacity) {
        return true;
    }
    size_t larger = capacity ? 2 * capacity : FIRST_CAPACITY;
    gso_type_record **grown = realloc(records, larger * sizeof *grown);
    if (grown) {
        records = grown;
        capacity = larger;
    }
    return grown != NULL;
}

gso_type_record *gso_records_add(const gesso_registration *registration, const void *owner) {
    gso_type_record *record = make_room() ? malloc(sizeof *record) : NULL;
    if (!record) {
        return NULL;
    }
    const gesso_type *type = registration->type;
    *record = (gso_type_record){registration, owner, .pool.type = type, .arrival = arrivals++};
    gso_index_add(&by_type, &record->by_type, (uintptr_t)type, record);
    gso_index_add(&by_name, &record->by_name, gso_text_key(type->name), record);
    gso_index_add(&by_class, &record->by_class, gso_text_key(type->class_name), record);
    records[count++] = record;
    sorted_by = NULL;
    return record;
}

void gso_records_remove(const void *owner) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        gso_type_record *record = records[i];
        if (record->owner != owner) {
            records[kept++] = record;
            continue;
        }
        gso_index_remove(&by_type, &record->by_type);
        gso_index_remove(&by_name, &record->by_name);
        gso_index_remove(&by_class, &record->by_class);
        free(record);
    }
    count = kept;
}

gso_type_record *gso_records_find(const gesso_type *type) {
    return gso_index_find(&by_type, (uintptr_t)type);
}

gso_type_record *gso_records_find_named(const char *name) {
    gso_search search = gso_index_search(&by_name, gso_text_key(name));
    gso_type_record *found = gso_search_next(&search);
    while (found && strcmp(found->pool.type->name, name) != 0) {
        found = gso_search_next(&search);
    }
    return found;
}

/* Of two with one version, the first by name counts as the newer. */
static bool is_newer(const gesso_type *one, const gesso_type *other) {
    return one->version != other->version ? one->version > other->version
                                          : strcmp(one->name, other->name) < 0;
}

gso_type_record *gso_records_find_newest(const char *group, const char *class_name) {
    gso_search search = gso_index_search(&by_class, gso_text_key(class_name));
    gso_type_record *newest = NULL;
    for (gso_type_record *each; (each = gso_search_next(&search));) {
        const gesso_type *type = each->pool.type;
        if (strcmp(type->class_name, class_name) == 0 && strcmp(gso_group_of(type), group) == 0 &&
            (!newest || is_newer(type, newest->pool.type))) {
            newest = each;
        }
    }
    return newest;
}

static int compare_records(const void *one, const void *other) {
    const gso_type_record *first = *(gso_type_record *const *)one;
    const gso_type_record *second = *(gso_type_record *const *)other;
    int order = strcmp(sorted_by(first->pool.type), sorted_by(second->pool.type));
    order = order ? order : strcmp(first->pool.type->name, second->pool.type->name);
    return order ? order : (first->arrival > second->arrival) - (first->arrival < second->arrival);
}

/* How many records have a key that sorts before `value`, or with `or_equal` no later. */
static size_t count_before(const char *value, bool or_equal) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(sorted_by(records[middle]->pool.type), value) < (or_equal ? 1 : 0)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

gso_record_list gso_records_list(gso_type_key *key, const char *value) {
    if (count == 0) {
        return (gso_record_list){0};
    }
    if (sorted_by != key) {
        sorted_by = key;
        qsort(records, count, sizeof *records, compare_records);
    }
    size_t first = value ? count_before(value, false) : 0;
    return (gso_record_list){records + first, (value ? count_before(value, true) : count) - first};
}
