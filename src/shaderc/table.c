#include "shaderc/table.h"

#include "common/base/hash.h"

#include <string.h>

enum { FIRST_CAPACITY = 16 };

typedef struct gso_table_entry {
    gesso_bytes key; /* its data is NULL if the entry is free */
    void *value;
} entry;

/* The key's entry, or the free one that it would take. */
static entry *find(const gso_table *table, gesso_bytes key) {
    for (size_t at = (size_t)gso_hash(0, key);; at++) {
        entry *found = &table->entries[at & (table->capacity - 1)];
        if (!found->key.data ||
            (found->key.size == key.size && memcmp(found->key.data, key.data, key.size) == 0)) {
            return found;
        }
    }
}

static void grow(gso_job *job, gso_table *table) {
    gso_table old = *table;
    table->capacity = GSO_MAX(2 * old.capacity, FIRST_CAPACITY);
    table->entries = GSO_NEW(job, entry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key.data) {
            *find(table, old.entries[i].key) = old.entries[i];
        }
    }
}

void **gso_table_slot(gso_job *job, gso_table *table, gesso_bytes key) {
    if (2 * table->count >= table->capacity) {
        grow(job, table);
    }
    entry *found = find(table, key);
    if (!found->key.data) {
        found->key = (gesso_bytes){gso_job_copy(job, key.data, key.size), key.size};
        table->count++;
    }
    return &found->value;
}

void *gso_table_get(const gso_table *table, const char *name) {
    return table->count ? find(table, (gesso_bytes){name, strlen(name)})->value : NULL;
}

void gso_table_set(gso_job *job, gso_table *table, const char *name, void *value) {
    *gso_table_slot(job, table, (gesso_bytes){name, strlen(name)}) = value;
}
