#include "common/base/interned.h"

#include "common/base/hash.h"
#include "common/base/memory.h"

#include <string.h>

enum { BUCKETS = 256 };

typedef struct entry {
    struct entry *next;
    size_t size;
    uint64_t value[];
} entry;

static entry *buckets[BUCKETS];

const void *gso_intern(const void *value, size_t size) {
    entry **bucket = &buckets[gso_hash(0, (gesso_bytes){value, size}) % BUCKETS];
    for (const entry *known = *bucket; known; known = known->next) {
        if (known->size == size && memcmp(known->value, value, size) == 0) {
            return known->value;
        }
    }
    entry *added = gso_allocate(sizeof *added + size);
    if (!added) {
        return NULL;
    }
    added->next = *bucket;
    added->size = size;
    *bucket = added;
    return memcpy(added->value, value, size);
}

void gso_interned_stop(void) {
    for (size_t i = 0; i < BUCKETS; i++) {
        while (buckets[i]) {
            entry *known = buckets[i];
            buckets[i] = known->next;
            gesso_free(known);
        }
    }
}
