#include "common/base/ranges.h"

#include "common/base/memory.h"

/* A bin also holds ranges that are too small, so its search is cut short to bound the time. */
enum { TRIES_IN_A_BIN = 8 };

/* Records are made this many at a time. */
enum { SLAB_RANGES = 64 };

typedef struct gso_range_slab {
    struct gso_range_slab *next;
    gso_range ranges[SLAB_RANGES];
} gso_range_slab;

static void spare_record(gso_ranges *ranges, gso_range *range) {
    range->after = ranges->spares;
    ranges->spares = range;
}

/* Makes sure of two spare records, which is the most that one call needs. */
static bool reserve_records(gso_ranges *ranges) {
    if (ranges->spares && ranges->spares->after) {
        return true;
    }
    gso_range_slab *slab = gso_allocate(sizeof *slab);
    if (!slab) {
        return false;
    }
    slab->next = ranges->slabs;
    ranges->slabs = slab;
    for (size_t i = SLAB_RANGES; i > 0; i--) {
        spare_record(ranges, &slab->ranges[i - 1]);
    }
    return true;
}

static gso_range *take_record(gso_ranges *ranges) {
    gso_range *range = ranges->spares;
    ranges->spares = range->after;
    return range;
}

static unsigned bin_of(uint64_t size) {
    unsigned bin = 0;
    for (; size >> 4; size >>= 4) {
        bin += 4;
    }
    return bin + (size > 1) + (size > 3) + (size > 7);
}

static void add_to_bin(gso_ranges *ranges, gso_range *range) {
    gso_range **bin = &ranges->bins[bin_of(range->size)];
    range->free = true;
    range->previous_free = NULL;
    range->next_free = *bin;
    if (*bin) {
        (*bin)->previous_free = range;
    }
    *bin = range;
}

static void remove_from_bin(gso_ranges *ranges, gso_range *range) {
    if (range->previous_free) {
        range->previous_free->next_free = range->next_free;
    } else {
        ranges->bins[bin_of(range->size)] = range->next_free;
    }
    if (range->next_free) {
        range->next_free->previous_free = range->previous_free;
    }
    range->free = false;
}

static uint64_t padding_before(const gso_range *range, uint64_t alignment) {
    return (0 - range->offset) & (alignment - 1);
}

static gso_range *find_room(const gso_ranges *ranges, uint64_t size, uint64_t alignment) {
    for (unsigned bin = bin_of(size); bin < GSO_RANGE_BINS; bin++) {
        gso_range *range = ranges->bins[bin];
        for (unsigned tries = 0; range && tries < TRIES_IN_A_BIN; tries++) {
            if (range->size >= size && range->size - size >= padding_before(range, alignment)) {
                return range;
            }
            range = range->next_free;
        }
    }
    return NULL;
}

/* Keeps `size` in `range`, and returns what follows. */
static gso_range *split(gso_ranges *ranges, gso_range *range, uint64_t size) {
    gso_range *rest = take_record(ranges);
    *rest = (gso_range){
        .offset = range->offset + size,
        .size = range->size - size,
        .before = range,
        .after = range->after,
    };
    if (range->after) {
        range->after->before = rest;
    }
    range->after = rest;
    range->size = size;
    return rest;
}

static void absorb_next(gso_ranges *ranges, gso_range *range) {
    gso_range *next = range->after;
    range->size += next->size;
    range->after = next->after;
    if (next->after) {
        next->after->before = range;
    }
    spare_record(ranges, next);
}

bool gso_ranges_init(gso_ranges *ranges, uint64_t size) {
    *ranges = (gso_ranges){.size = size};
    if (!reserve_records(ranges)) {
        return false;
    }
    ranges->first = take_record(ranges);
    *ranges->first = (gso_range){.size = size};
    add_to_bin(ranges, ranges->first);
    return true;
}

void gso_ranges_destroy(gso_ranges *ranges) {
    while (ranges->slabs) {
        gso_range_slab *slab = ranges->slabs;
        ranges->slabs = slab->next;
        gesso_free(slab);
    }
}

bool gso_ranges_extend(gso_ranges *ranges, uint64_t extra) {
    if (!reserve_records(ranges)) {
        return false;
    }
    gso_range *added = take_record(ranges);
    gso_range *last = ranges->first;
    while (last->after) {
        last = last->after;
    }
    *added = (gso_range){.offset = ranges->size, .size = extra, .before = last};
    last->after = added;
    ranges->size += extra;
    ranges->used += extra;
    gso_ranges_give(ranges, added);
    return true;
}

void gso_ranges_pack(gso_ranges *ranges, uint64_t size) {
    gso_range *last = NULL;
    gso_range **link = &ranges->first;
    uint64_t offset = 0;
    for (gso_range *range = ranges->first, *next = NULL; range; range = next) {
        next = range->after;
        if (range->free) {
            remove_from_bin(ranges, range);
            spare_record(ranges, range);
            continue;
        }
        range->offset = offset;
        range->before = last;
        offset += range->size;
        last = *link = range;
        link = &range->after;
    }
    *link = NULL;
    ranges->size = size;
    if (offset < size) {
        *link = take_record(ranges);
        **link = (gso_range){.offset = offset, .size = size - offset, .before = last};
        add_to_bin(ranges, *link);
    }
}

gso_range *gso_ranges_take(gso_ranges *ranges, uint64_t size, uint64_t alignment) {
    gso_range *range = find_room(ranges, size, alignment);
    if (!range || !reserve_records(ranges)) {
        return NULL;
    }
    remove_from_bin(ranges, range);
    uint64_t padding = padding_before(range, alignment);
    if (padding) {
        gso_range *aligned = split(ranges, range, padding);
        add_to_bin(ranges, range);
        range = aligned;
    }
    if (range->size > size) {
        add_to_bin(ranges, split(ranges, range, size));
    }
    ranges->used += size;
    return range;
}

void gso_ranges_give(gso_ranges *ranges, gso_range *range) {
    ranges->used -= range->size;
    if (range->after && range->after->free) {
        remove_from_bin(ranges, range->after);
        absorb_next(ranges, range);
    }
    if (range->before && range->before->free) {
        range = range->before;
        remove_from_bin(ranges, range);
        absorb_next(ranges, range);
    }
    add_to_bin(ranges, range);
}
