#include "common/base/map.h"

#include <criterion/criterion.h>
#include <gesso/memory.h>
#include <stdlib.h>

enum { ITEMS = 20000 };

typedef struct item {
    uint32_t key[2];
    gso_map_link link;
} item;

static gso_map map;
static item items[ITEMS];

/* The keys differ only in the high bits of a word, as floats and aligned addresses do. */
static void add_all(void) {
    for (uint32_t i = 0; i < ITEMS; i++) {
        items[i].key[1] = i << 16;
        gso_map_add(&map, &items[i].link, &items[i], GSO_KEY_THROUGH(&items[i], key));
    }
}

static void *find(uint32_t index) {
    const uint32_t key[2] = {0, index << 16};
    return gso_map_find(&map, GESSO_BYTES(key));
}

static void expect_odd_ones_to_stay(void) {
    for (uint32_t i = 0; i < ITEMS; i += 2) {
        gso_map_remove(&map, &items[i].link);
    }
    for (uint32_t i = 0; i < ITEMS; i++) {
        cr_assert_eq(find(i), i % 2 ? &items[i] : NULL);
    }
}

Test(map, finds_what_it_holds_and_frees_its_buckets_with_the_last) {
    add_all();
    expect_odd_ones_to_stay();
    for (uint32_t i = 1; i < ITEMS; i += 2) {
        gso_map_remove(&map, &items[i].link);
    }
    cr_assert_null(find(1));
    cr_assert(gesso_set_allocator(NULL), "a block is still held");
}

/* Random hashes in as many buckets as items pass half a link on average. */
Test(map, a_search_passes_few_links) {
    add_all();
    size_t passed = 0;
    for (uint32_t i = 0; i < ITEMS; i++) {
        for (const gso_map_link *link = items[i].link.next; link; link = link->next) {
            passed++;
        }
    }
    cr_assert_lt(passed, ITEMS);
}

static void *refuse(void *memory, size_t size, void *user) {
    (void)memory;
    (void)size;
    (void)user;
    return NULL;
}

static void release(void *memory, void *user) {
    (void)user;
    free(memory);
}

Test(map, works_with_no_memory) {
    cr_assert(gesso_set_allocator(&(gesso_allocator){.reallocate = refuse, .deallocate = release}));
    add_all();
    expect_odd_ones_to_stay();
}

Test(map, objects_can_share_a_key) {
    gso_map_add(&map, &items[0].link, &items[0], GESSO_BYTES(items[0].key));
    gso_map_add(&map, &items[1].link, &items[1], GESSO_BYTES(items[1].key));
    gso_map_remove(&map, &items[0].link);
    cr_assert_eq(find(0), &items[1]);
}

static void count_visit(void *object) {
    ((item *)object)->key[0]++;
}

Test(map, clearing_visits_each_object_once) {
    add_all();
    gso_map_clear(&map, count_visit);
    for (uint32_t i = 0; i < ITEMS; i++) {
        cr_assert_eq(items[i].key[0], 1);
    }
    cr_assert_eq(map.count, 0);
    cr_assert(gesso_set_allocator(NULL), "a block is still held");
}
