#include "cache.h"

/* An entry goes if it has not been wanted from one sweep to the next. */
enum { SUBMISSIONS_BETWEEN_SWEEPS = 16 };

static gso_map by_key;
static gso_wgpu_cached *entries;

void *gso_wgpu_find_cached(gesso_bytes key) {
    gso_wgpu_cached *found = gso_map_find(&by_key, key);
    if (found) {
        found->wanted = true;
    }
    return found;
}

void *gso_wgpu_add_cached(gesso_bytes key, size_t size, void (*release)(gso_wgpu_cached *)) {
    gso_wgpu_cached *added = gesso_allocate(1, size + key.size);
    if (added) {
        *added = (gso_wgpu_cached){.release = release, .wanted = true, .next = entries};
        key.data = memcpy((uint8_t *)added + size, key.data, key.size);
        gso_map_add(&by_key, &added->link, added, key);
        entries = added;
    }
    return added;
}

static void destroy_entry(void *entry) {
    ((gso_wgpu_cached *)entry)->release(entry);
    gesso_free(entry);
}

void gso_wgpu_age_cache(void) {
    if (gso_wgpu.submissions_sent % SUBMISSIONS_BETWEEN_SWEEPS != 0) {
        return;
    }
    for (gso_wgpu_cached **link = &entries; *link;) {
        gso_wgpu_cached *entry = *link;
        if (entry->wanted) {
            entry->wanted = false;
            link = &entry->next;
        } else {
            *link = entry->next;
            gso_map_remove(&by_key, &entry->link);
            destroy_entry(entry);
        }
    }
}

void gso_wgpu_stop_cache(void) {
    gso_map_clear(&by_key, destroy_entry);
    entries = NULL;
}
