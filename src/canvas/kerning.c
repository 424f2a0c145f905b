#include "canvas/kerning.h"

enum { PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9, X_ADVANCE = 4, MOST_STEPS = 1 << 16 };

static const uint32_t KERN = 0x6B65726E;

/* What lies outside the table reads as 0, so no offset needs a check of its own. */
static uint32_t word(gesso_bytes table, size_t at) {
    const uint8_t *bytes = table.data;
    return table.size >= 2 && at <= table.size - 2 ? (uint32_t)bytes[at] << 8 | bytes[at + 1] : 0;
}

static uint32_t long_word(gesso_bytes table, size_t at) {
    return word(table, at) << 16 | word(table, at + 2);
}

/* Where the offset that lies `field` bytes into a subtable leads. */
static size_t follow(gesso_bytes table, size_t start, size_t field) {
    return start + word(table, start + field);
}

/*
 * Searches a count and that many sorted records, each of which begins with a glyph or with a range
 * of them. Returns where the glyph's record is, or 0.
 */
static size_t find_record(gesso_bytes table, size_t list, size_t stride, bool ranges,
                          uint32_t glyph) {
    size_t low = 0;
    size_t high = word(table, list);
    while (low < high) {
        size_t middle = (low + high) / 2;
        size_t record = list + 2 + middle * stride;
        if (glyph < word(table, record)) {
            high = middle;
        } else if (glyph > word(table, ranges ? record + 2 : record)) {
            low = middle + 1;
        } else {
            return record;
        }
    }
    return 0;
}

static bool find_covered(gesso_bytes table, size_t coverage, uint32_t glyph, size_t *index) {
    bool ranges = word(table, coverage) == 2;
    size_t record = find_record(table, coverage + 2, ranges ? 6 : 2, ranges, glyph);
    *index = ranges ? word(table, record + 4) + glyph - word(table, record)
                    : (record - coverage - 4) / 2;
    return record != 0;
}

static size_t class_of(gesso_bytes table, size_t classes, uint32_t glyph) {
    if (word(table, classes) == 1) {
        size_t index = glyph - word(table, classes + 2);
        return index < word(table, classes + 4) ? word(table, classes + 6 + 2 * index) : 0;
    }
    size_t record = find_record(table, classes + 2, 6, true, glyph);
    return record ? word(table, record + 4) : 0;
}

/* A value has one word for each bit of its format. */
static size_t value_size(uint32_t format) {
    size_t size = 0;
    for (; format; format &= format - 1) {
        size += 2;
    }
    return size;
}

/* Where a subtable has the values of a pair, or 0. */
static size_t find_values(gesso_bytes table, size_t pairs, uint32_t left, uint32_t right) {
    size_t index;
    if (!find_covered(table, follow(table, pairs, 2), left, &index)) {
        return 0;
    }
    size_t size = value_size(word(table, pairs + 4)) + value_size(word(table, pairs + 6));
    if (word(table, pairs) == 1) {
        size_t record =
            find_record(table, follow(table, pairs, 10 + 2 * index), 2 + size, false, right);
        return record ? record + 2 : 0;
    }
    size_t row = class_of(table, follow(table, pairs, 8), left);
    size_t column = class_of(table, follow(table, pairs, 10), right);
    size_t columns = word(table, pairs + 14);
    bool listed = row < word(table, pairs + 12) && column < columns;
    return listed ? pairs + 16 + (row * columns + column) * size : 0;
}

int32_t gso_kerning_between(const gso_kerning *kerning, uint32_t left, uint32_t right) {
    int32_t sum = 0;
    uint32_t applied = UINT32_MAX;
    for (size_t i = 0; i < kerning->count; i++) {
        size_t pairs = kerning->pairs[i].start;
        size_t values = kerning->pairs[i].lookup == applied
                            ? 0
                            : find_values(kerning->table, pairs, left, right);
        if (values) {
            uint32_t format = word(kerning->table, pairs + 4);
            size_t advance = values + value_size(format & (X_ADVANCE - 1));
            sum += format & X_ADVANCE ? (int16_t)word(kerning->table, advance) : 0;
            applied = kerning->pairs[i].lookup;
        }
    }
    return sum;
}

static void add_lookup(gso_kerning *kerning, uint32_t index, size_t *steps) {
    gesso_bytes table = kerning->table;
    size_t lookup = follow(table, follow(table, 0, 8), 2 + 2 * (size_t)index);
    for (size_t i = 0; i < word(table, lookup + 4) && ++*steps < MOST_STEPS; i++) {
        size_t start = follow(table, lookup, 6 + 2 * i);
        uint32_t type = word(table, lookup);
        if (type == EXTENSION_LOOKUP) {
            type = word(table, start + 2);
            start += long_word(table, start + 4);
        }
        if (type == PAIR_LOOKUP && kerning->count < GSO_MOST_KERNING_TABLES) {
            kerning->pairs[kerning->count].start = start;
            kerning->pairs[kerning->count++].lookup = index;
        }
    }
}

/* Text has no script or language here, so the lookups of all of them apply, each once. */
void gso_kerning_read(gso_kerning *kerning, gesso_bytes table) {
    uint8_t seen[(UINT16_MAX + 1) / 8] = {0};
    size_t steps = 0;
    size_t features = follow(table, 0, 6);
    kerning->table = table;
    for (size_t i = 0; i < word(table, features); i++) {
        if (long_word(table, features + 2 + 6 * i) != KERN) {
            continue;
        }
        size_t feature = follow(table, features, 6 + 6 * i);
        for (size_t k = 0; k < word(table, feature + 2) && ++steps < MOST_STEPS; k++) {
            uint32_t index = word(table, feature + 4 + 2 * k);
            if (!(seen[index / 8] >> index % 8 & 1)) {
                seen[index / 8] |= (uint8_t)(1 << index % 8);
                add_lookup(kerning, index, &steps);
            }
        }
    }
}
