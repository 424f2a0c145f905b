/* A digital search tree: the bits of a key's hash say which way to turn at each entry. */
#include "scene/index.h"

#include <stddef.h>

static uint64_t turns_of(uint64_t key) {
    static const uint64_t GOLDEN = 0x9E3779B97F4A7C15U;
    key *= GOLDEN;
    return (key ^ key >> 32) * GOLDEN;
}

static size_t take_turn(uint64_t *turns) {
    size_t turn = (size_t)(*turns >> 63);
    *turns <<= 1;
    return turn;
}

/* What points to `entry`, or with NULL the empty place at the end of the key's way. */
static gso_index_entry **link_to(gso_index *index, uint64_t key, const gso_index_entry *entry) {
    gso_index_entry **link = &index->top;
    for (uint64_t turns = turns_of(key); *link != entry;) {
        link = &(*link)->below[take_turn(&turns)];
    }
    return link;
}

void gso_index_add(gso_index *index, gso_index_entry *entry, uint64_t key, void *object) {
    *entry = (gso_index_entry){key, object, {NULL, NULL}};
    *link_to(index, key, NULL) = entry;
}

/* The way to any leaf below it passes through its place, so that leaf can take the place. */
void gso_index_remove(gso_index *index, gso_index_entry *entry) {
    gso_index_entry **place = link_to(index, entry->key, entry);
    gso_index_entry **last = place;
    while ((*last)->below[0] || (*last)->below[1]) {
        last = &(*last)->below[(*last)->below[0] == NULL];
    }
    gso_index_entry *leaf = *last;
    *last = NULL;
    if (leaf != entry) {
        leaf->below[0] = entry->below[0];
        leaf->below[1] = entry->below[1];
        *place = leaf;
    }
}

gso_search gso_index_search(const gso_index *index, uint64_t key) {
    return (gso_search){key, turns_of(key), index->top};
}

void *gso_search_next(gso_search *search) {
    while (search->entry) {
        const gso_index_entry *entry = search->entry;
        search->entry = entry->below[take_turn(&search->turns)];
        if (entry->key == search->key) {
            return entry->object;
        }
    }
    return NULL;
}

void *gso_index_find(const gso_index *index, uint64_t key) {
    gso_search search = gso_index_search(index, key);
    return gso_search_next(&search);
}

/* FNV-1a. */
uint64_t gso_text_key(const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    }
    return hash;
}
