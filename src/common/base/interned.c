#include "common/base/interned.h"

#include "common/base/memory.h"

#include <string.h>

enum { BUCKETS = 256 };

typedef struct entry {
    struct entry *next;
    size_t size;
    uint64_t value[];
} entry;

static entry *buckets[BUCKETS];

/* Whole words are enough to spread the values. */
static size_t bucket_of(const uint8_t *bytes, size_t size) {
    uint64_t hash = 0;
    for (size_t i = 0; i + sizeof hash <= size; i += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + i, sizeof word);
        hash = (hash << 7 | hash >> 57) + word;
    }
    return (size_t)(hash * 0x9E3779B97F4A7C15U >> 56) % BUCKETS;
}

const void *gso_intern(const void *value, size_t size) {
    entry **bucket = &buckets[bucket_of(value, size)];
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

void gso_interned_shutdown(void) {
    for (size_t i = 0; i < BUCKETS; i++) {
        while (buckets[i]) {
            entry *known = buckets[i];
            buckets[i] = known->next;
            gesso_free(known);
        }
    }
}
