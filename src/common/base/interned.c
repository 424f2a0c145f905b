#include "common/base/interned.h"

#include "common/base/map.h"
#include "common/base/memory.h"
#include "os/os.h"

#include <string.h>

typedef struct entry {
    gso_map_link link;
    uint64_t value[];
} entry;

static gso_mutex mutex = GSO_MUTEX_INIT;
static gso_map entries;

static const void *find_or_add(const void *value, size_t size) {
    const entry *known = gso_map_find(&entries, (gesso_bytes){value, size});
    if (known) {
        return known->value;
    }
    entry *added = gso_allocate(sizeof *added + size);
    if (!added) {
        return NULL;
    }
    memcpy(added->value, value, size);
    gso_map_add(&entries, &added->link, added, (gesso_bytes){added->value, size});
    return added->value;
}

const void *gso_intern(const void *value, size_t size) {
    gso_mutex_lock(&mutex);
    const void *copy = find_or_add(value, size);
    gso_mutex_unlock(&mutex);
    return copy;
}

void gso_interned_stop(void) {
    gso_map_clear(&entries, gesso_free);
}
