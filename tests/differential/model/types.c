#include "types.h"

#include "arena.h"

#include <stdio.h>
#include <string.h>

static type *types;
static uint32_t struct_count;

void forget_types(void) {
    types = NULL;
    struct_count = 0;
}

const type *first_type(void) {
    return types;
}

static const type *intern(const type *wanted) {
    type **link = &types;
    while (*link && strcmp((*link)->name, wanted->name) != 0) {
        link = &(*link)->next;
    }
    if (!*link) {
        *link = memcpy(allocate(sizeof *wanted), wanted, sizeof *wanted);
    }
    return *link;
}

static type repeated(type_form form, const type *part, uint32_t count) {
    return (type){.form = form,
                  .scalar = part->scalar,
                  .count = count,
                  .cells = count * part->cells,
                  .parts = {part}};
}

const type *vector_of(scalar kind, uint32_t size) {
    static const char *const names[SCALAR_COUNT] = {"float", "int", "uint", "bool", "float16_t"};
    static const char *const prefixes[SCALAR_COUNT] = {"", "i", "u", "b", "f16"};
    type made = {.form = SCALAR, .scalar = kind, .cells = 1};
    if (size == 1) {
        snprintf(made.name, sizeof made.name, "%s", names[kind]);
    } else {
        made = repeated(VECTOR, vector_of(kind, 1), size);
        snprintf(made.name, sizeof made.name, "%svec%u", prefixes[kind], size);
    }
    return intern(&made);
}

const type *matrix_of(scalar kind, uint32_t columns, uint32_t rows) {
    type made = repeated(MATRIX, vector_of(kind, rows), columns);
    snprintf(made.name, sizeof made.name, "%smat%ux%u", kind == HALF ? "f16" : "", columns, rows);
    return intern(&made);
}

const type *array_of(const type *element, uint32_t length) {
    type made = repeated(ARRAY, element, length);
    int stem = (int)strcspn(element->name, "[");
    snprintf(made.name, sizeof made.name, "%.*s[%u]%s", stem, element->name, length,
             element->name + stem);
    return intern(&made);
}

const type *struct_of(const type *const *members, uint32_t count) {
    type made = {.form = STRUCT, .scalar = members[0]->scalar, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        made.parts[i] = members[i];
        made.cells += members[i]->cells;
    }
    snprintf(made.name, sizeof made.name, "Struct%u", struct_count++);
    return intern(&made);
}

const type *part_of(const type *whole, uint32_t index) {
    return whole->parts[whole->form == STRUCT ? index : 0];
}

uint32_t first_cell_of_part(const type *whole, uint32_t index) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < index; i++) {
        first += part_of(whole, i)->cells;
    }
    return first;
}

scalar scalar_of_cell(const type *whole, uint32_t index) {
    if (whole->form < ARRAY) {
        return whole->scalar;
    }
    uint32_t part = 0;
    while (index >= part_of(whole, part)->cells) {
        index -= part_of(whole, part++)->cells;
    }
    return scalar_of_cell(part_of(whole, part), index);
}

scalar widened(scalar kind) {
    return kind == HALF ? FLOAT : kind;
}

bool is_scalar_or_vector(const type *subject) {
    return subject->form == SCALAR || subject->form == VECTOR;
}

bool is_part_of(const type *part, const type *whole) {
    for (uint32_t i = 0; i < MAX_MEMBERS && whole->parts[i]; i++) {
        if (is_part_of(part, whole->parts[i])) {
            return true;
        }
    }
    return part == whole;
}

bool holds_matrix(const type *subject) {
    for (uint32_t i = 0; i < MAX_MEMBERS && subject->parts[i]; i++) {
        if (holds_matrix(subject->parts[i])) {
            return true;
        }
    }
    return subject->form == MATRIX;
}
