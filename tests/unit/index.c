#include "scene/index.h"

#include <criterion/criterion.h>

enum { ITEMS = 20000 };

static gso_index tree;
static gso_index_entry entries[ITEMS];

/* The keys have their low bits in common, as aligned addresses do. */
static uint64_t key_of(size_t item) {
    return (uint64_t)item << 12;
}

static void add_all(void) {
    for (size_t i = 0; i < ITEMS; i++) {
        gso_index_add(&tree, &entries[i], key_of(i), &entries[i]);
    }
}

static size_t depth_of(const gso_index_entry *entry) {
    if (!entry) {
        return 0;
    }
    size_t left = depth_of(entry->below[0]);
    size_t right = depth_of(entry->below[1]);
    return 1 + (left > right ? left : right);
}

Test(index, finds_what_it_holds_and_not_what_was_removed) {
    add_all();
    for (size_t i = 0; i < ITEMS; i += 2) {
        gso_index_remove(&tree, &entries[i]);
    }
    for (size_t i = 0; i < ITEMS; i++) {
        cr_assert_eq(gso_index_find(&tree, key_of(i)), i % 2 ? &entries[i] : NULL);
    }
    for (size_t i = 1; i < ITEMS; i += 2) {
        gso_index_remove(&tree, &entries[i]);
    }
    cr_assert_null(tree.top);
}

/* A perfectly balanced tree would be 15 deep. */
Test(index, a_search_passes_few_entries) {
    add_all();
    cr_assert_leq(depth_of(tree.top), 24);
}

/* There are more of them than a key has bits to turn by. */
Test(index, objects_can_share_a_key) {
    enum { SHARING = 100, REMOVED = 3 };
    for (size_t i = 0; i < SHARING; i++) {
        gso_index_add(&tree, &entries[i], 7, &entries[i]);
    }
    gso_index_remove(&tree, &entries[REMOVED]);
    size_t finds[SHARING] = {0};
    gso_search search = gso_index_search(&tree, 7);
    for (const gso_index_entry *found; (found = gso_search_next(&search));) {
        finds[found - entries]++;
    }
    for (size_t i = 0; i < SHARING; i++) {
        cr_assert_eq(finds[i], i == REMOVED ? 0 : 1);
    }
}
