#include "layout.h"

#include <string.h>

enum { WORD = 4, ROW = 16 };

typedef struct packing {
    bool std140, row_major;
} packing;

static uint32_t round_up(uint32_t size, uint32_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

static uint32_t vector_alignment(uint32_t components) {
    return components == 3 ? ROW : components * WORD;
}

static uint32_t alignment_of(const type *subject, packing rule) {
    if (is_scalar_or_vector(subject)) {
        return vector_alignment(subject->cells);
    }
    if (rule.std140) {
        return ROW;
    }
    if (subject->form == MATRIX && rule.row_major) {
        return vector_alignment(subject->count);
    }
    uint32_t largest = WORD;
    for (uint32_t i = 0; i < subject->count; i++) {
        uint32_t alignment = alignment_of(part_of(subject, i), rule);
        largest = alignment > largest ? alignment : largest;
    }
    return largest;
}

/* Puts a value at the first offset from `start` that suits it, and returns where it ends. */
static uint32_t place_value(const type *subject, packing rule, uint32_t start, uint32_t *offsets) {
    uint32_t alignment = alignment_of(subject, rule);
    uint32_t at = round_up(start, alignment);
    if (is_scalar_or_vector(subject)) {
        for (uint32_t i = 0; i < subject->cells; i++) {
            offsets[i] = at + i * WORD;
        }
        return at + subject->cells * WORD;
    }
    if (subject->form == MATRIX && rule.row_major) {
        uint32_t rows = subject->parts[0]->cells;
        for (uint32_t i = 0; i < subject->cells; i++) {
            offsets[i] = at + i % rows * alignment + i / rows * WORD;
        }
        return at + rows * alignment;
    }
    for (uint32_t i = 0; i < subject->count; i++) {
        at = subject->form == STRUCT ? at : round_up(at, alignment);
        at = place_value(part_of(subject, i), rule, at, offsets + first_cell_of_part(subject, i));
    }
    return round_up(at, alignment);
}

/* Places the members up to `last`, or all of them, and returns where they end. */
static uint32_t place_members(const program *subject, uint32_t where, const variable *last,
                              uint32_t *offsets) {
    uint32_t end = 0;
    for (uint32_t i = 0; i < subject->global_count; i++) {
        const variable *member = subject->globals[i];
        if (member->storage == where) {
            packing rule = {where == UNIFORMS || where == ATTRIBUTES, member->row_major};
            end = place_value(member->type, rule, end, offsets);
        }
        if (member == last) {
            break;
        }
    }
    return end;
}

void find_offsets(const program *subject, const variable *member, uint32_t offsets[MAX_CELLS]) {
    place_members(subject, member->storage, member, offsets);
}

/* A buffer is not padded, since its size gives the length of an open array. */
uint32_t block_size(const program *subject, block which) {
    uint32_t offsets[MAX_CELLS];
    uint32_t end = place_members(subject, which, NULL, offsets);
    return end == 0 ? ROW : round_up(end, which >= SOURCE ? WORD : ROW);
}

void fill_block(const program *subject, block which, uint32_t run, block_data *data) {
    data->size = block_size(subject, which);
    /* Padding that is read by mistake should not pass for a likely value. */
    memset(data->bytes, 0x4B, data->size);
    for (uint32_t i = 0; i < subject->global_count; i++) {
        const variable *member = subject->globals[i];
        if (member->storage != which) {
            continue;
        }
        uint32_t offsets[MAX_CELLS] = {0};
        find_offsets(subject, member, offsets);
        for (uint32_t j = 0; j < member->type->cells; j++) {
            uint32_t word = word_of(member->given[run][j]);
            memcpy(data->bytes + offsets[j], &word, sizeof word);
        }
    }
}
