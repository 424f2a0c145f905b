#include "common/base/ranges.h"

#include <criterion/criterion.h>
#include <string.h>

enum { BLOCK = 1 << 14, HELD = 200, STEPS = 20000 };

static gso_ranges ranges;

static void set_up(void) {
    cr_assert(gso_ranges_init(&ranges, BLOCK));
}

static void tear_down(void) {
    gso_ranges_destroy(&ranges);
}

TestSuite(ranges, .init = set_up, .fini = tear_down);

Test(ranges, a_block_gives_all_its_size_and_no_more) {
    cr_assert_null(gso_ranges_take(&ranges, BLOCK + 1, 1));
    gso_range *all = gso_ranges_take(&ranges, BLOCK, 1);
    cr_assert_not_null(all);
    cr_assert_eq(all->offset, 0);
    cr_assert_null(gso_ranges_take(&ranges, 1, 1));
}

Test(ranges, padding_is_not_lost) {
    cr_assert_eq(gso_ranges_take(&ranges, 1, 1)->offset, 0);
    cr_assert_eq(gso_ranges_take(&ranges, BLOCK - 256, 256)->offset, 256);
    cr_assert_eq(gso_ranges_take(&ranges, 255, 1)->offset, 1);
    cr_assert_eq(ranges.used, BLOCK);
}

Test(ranges, added_room_joins_what_was_free_at_the_end) {
    cr_assert_not_null(gso_ranges_take(&ranges, BLOCK - 10, 1));
    cr_assert(gso_ranges_extend(&ranges, 5));
    cr_assert_null(gso_ranges_take(&ranges, 16, 1));
    cr_assert_eq(gso_ranges_take(&ranges, 15, 1)->offset, BLOCK - 10);
    cr_assert_eq(ranges.used, BLOCK + 5);
}

static uint32_t next_random(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return *state >> 8;
}

static void flip(uint8_t *taken, const gso_range *range, uint8_t from) {
    cr_assert_leq(range->offset + range->size, BLOCK);
    cr_assert_null(memchr(taken + range->offset, !from, range->size), "two ranges overlap");
    memset(taken + range->offset, !from, range->size);
}

Test(ranges, random_use_never_overlaps_and_joins_up_again) {
    static uint8_t taken[BLOCK];
    gso_range *held[HELD] = {0};
    uint32_t state = 1;
    for (size_t step = 0; step < STEPS; step++) {
        gso_range **range = &held[next_random(&state) % HELD];
        if (*range) {
            flip(taken, *range, 1);
            gso_ranges_give(&ranges, *range);
        }
        uint64_t size = 1 + next_random(&state) % 150;
        uint64_t alignment = 1U << next_random(&state) % 7;
        *range = gso_ranges_take(&ranges, size, alignment);
        if (*range) {
            cr_assert_eq((*range)->size, size);
            cr_assert_eq((*range)->offset % alignment, 0);
            flip(taken, *range, 0);
        }
    }
    cr_assert_gt(ranges.used, BLOCK / 2);
    for (size_t i = 0; i < HELD; i++) {
        if (held[i]) {
            gso_ranges_give(&ranges, held[i]);
        }
    }
    cr_assert_eq(ranges.used, 0);
    cr_assert_not_null(gso_ranges_take(&ranges, BLOCK, 1));
}
