#include "common/ranges.h"

#include "common/memory.h"

/* A bin also holds ranges that are too small, so its search is cut short to bound the time. */
enum { TRIES_IN_A_BIN = 8 };

static unsigned bin_of(uint64_t size) {
    unsigned bin = 0;
    while (size >>= 1) {
        bin++;
    }
    return bin;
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
    return (alignment - range->offset % alignment) % alignment;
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

/* Keeps `size` in `range`, and makes `rest` what follows. */
static void split(gso_range *range, uint64_t size, gso_range *rest) {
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
}

static void absorb_next(gso_range *range) {
    gso_range *next = range->after;
    range->size += next->size;
    range->after = next->after;
    if (next->after) {
        next->after->before = range;
    }
    gso_free(next);
}

bool gso_ranges_init(gso_ranges *ranges, uint64_t size) {
    *ranges = (gso_ranges){.size = size, .first = gso_allocate(sizeof(gso_range))};
    if (!ranges->first) {
        return false;
    }
    ranges->first->size = size;
    add_to_bin(ranges, ranges->first);
    return true;
}

void gso_ranges_destroy(gso_ranges *ranges) {
    while (ranges->first) {
        gso_range *range = ranges->first;
        ranges->first = range->after;
        gso_free(range);
    }
}

bool gso_ranges_extend(gso_ranges *ranges, uint64_t extra) {
    gso_range *added = gso_allocate(sizeof *added);
    if (!added) {
        return false;
    }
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

gso_range *gso_ranges_take(gso_ranges *ranges, uint64_t size, uint64_t alignment) {
    gso_range *range = find_room(ranges, size, alignment);
    if (!range) {
        return NULL;
    }
    uint64_t padding = padding_before(range, alignment);
    bool has_tail = range->size > padding + size;
    gso_range *aligned = padding ? gso_allocate(sizeof *aligned) : NULL;
    gso_range *tail = has_tail ? gso_allocate(sizeof *tail) : NULL;
    if ((padding && !aligned) || (has_tail && !tail)) {
        gso_free(aligned);
        gso_free(tail);
        return NULL;
    }

    remove_from_bin(ranges, range);
    if (aligned) {
        split(range, padding, aligned);
        add_to_bin(ranges, range);
        range = aligned;
    }
    if (tail) {
        split(range, size, tail);
        add_to_bin(ranges, tail);
    }
    ranges->used += size;
    return range;
}

void gso_ranges_give(gso_ranges *ranges, gso_range *range) {
    ranges->used -= range->size;
    if (range->after && range->after->free) {
        remove_from_bin(ranges, range->after);
        absorb_next(range);
    }
    if (range->before && range->before->free) {
        range = range->before;
        remove_from_bin(ranges, range);
        absorb_next(range);
    }
    add_to_bin(ranges, range);
}
