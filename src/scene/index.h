/*
 * Finds objects by a number, in time that grows with the logarithm of their count. Each object
 * holds its own entry, so an index takes no memory: it cannot fail, and it works before main.
 */
#ifndef GSO_SCENE_INDEX_H
#define GSO_SCENE_INDEX_H

#include <stdint.h>

typedef struct gso_index_entry {
    uint64_t key;
    void *object;
    struct gso_index_entry *below[2];
} gso_index_entry;

/* All zero is empty. */
typedef struct gso_index {
    gso_index_entry *top;
} gso_index;

/* Several objects can have one key. `entry` must stay where it is until it is removed. */
void gso_index_add(gso_index *index, gso_index_entry *entry, uint64_t key, void *object);
void gso_index_remove(gso_index *index, gso_index_entry *entry);

typedef struct gso_search {
    uint64_t key;
    uint64_t turns;
    const gso_index_entry *entry;
} gso_search;

/* Each gso_search_next gives one more of the objects with this key, and then NULL. */
gso_search gso_index_search(const gso_index *index, uint64_t key);
void *gso_search_next(gso_search *search);

/* The first of those. */
void *gso_index_find(const gso_index *index, uint64_t key);

/* Different texts can have the same key. */
uint64_t gso_text_key(const char *text);

#endif
