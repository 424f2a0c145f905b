/* Hands out parts of a block in constant time: vertices of a mesh arena, bytes of GPU memory. */
#ifndef GSO_RANGES_H
#define GSO_RANGES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct gso_range {
    uint64_t offset;
    uint64_t size;
    /* The rest is the allocator's. */
    bool free;
    struct gso_range *before, *after;
    struct gso_range *previous_free, *next_free;
} gso_range;

enum { GSO_RANGE_BINS = 64 };

typedef struct gso_ranges {
    uint64_t size;
    uint64_t used;
    gso_range *first;
    gso_range *spares; /* records not in use, linked by `after` */
    struct gso_range_slab *slabs;
    gso_range *bins[GSO_RANGE_BINS]; /* free ranges, by the highest bit of their size */
} gso_ranges;

bool gso_ranges_init(gso_ranges *ranges, uint64_t size);
/* Frees the ranges that are still taken, too. */
void gso_ranges_destroy(gso_ranges *ranges);

/* Adds free room at the end. */
bool gso_ranges_extend(gso_ranges *ranges, uint64_t extra);

/* Moves what is taken to the front, in order, and cuts the room to `size`, less than it was. */
void gso_ranges_pack(gso_ranges *ranges, uint64_t size);

/* NULL, with no error, if there is no room. `size` is not 0; `alignment` is a power of two. */
gso_range *gso_ranges_take(gso_ranges *ranges, uint64_t size, uint64_t alignment);
void gso_ranges_give(gso_ranges *ranges, gso_range *range);

#endif
