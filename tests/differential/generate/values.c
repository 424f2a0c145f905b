/* Random types and literals. */
#include "generator.h"

#include <float.h>
#include <math.h>

static scalar maybe_half(scalar kind) {
    return kind == FLOAT && scope.halves && one_in(2) ? HALF : kind;
}

const type *random_vector_type(void) {
    static const scalar kinds[] = {FLOAT, FLOAT, FLOAT, FLOAT, INT, INT, UINT, UINT, BOOL};
    static const uint32_t sizes[] = {1, 1, 1, 2, 2, 3, 4};
    scalar kind = maybe_half(ONE_OF(kinds));
    return vector_of(kind, ONE_OF(sizes));
}

const type *random_matrix_type(void) {
    uint32_t columns = between(2, 4);
    uint32_t rows = one_in(3) ? columns : between(2, 4);
    return matrix_of(maybe_half(FLOAT), columns, rows);
}

static bool holds_matrices(const type *of) {
    return of->form == ARRAY ? holds_matrices(of->parts[0]) : of->form == MATRIX;
}

static const type *random_array_type(uint32_t most_cells) {
    uint32_t length = one_in(12) ? 1 : between(2, most_cells < 8 ? 2 : 4);
    const type *element = random_type(most_cells / length);
    /* Gesso refuses a constructor of that shape by name, as tests/shaderc checks. */
    bool refused = length == 1 && element->form == ARRAY && holds_matrices(element);
    return refused ? element : array_of(element, length);
}

static const type *random_struct_type(uint32_t most_cells) {
    const type *members[MAX_MEMBERS];
    uint32_t count = 0;
    for (uint32_t most = between(1, MAX_MEMBERS); count < most && most_cells > 0; count++) {
        members[count] = random_type(most_cells - most_cells / 3);
        most_cells -= members[count]->cells;
    }
    return struct_of(members, count);
}

static const type *random_known_type(void) {
    const type *chosen = vector_of(FLOAT, 1);
    uint32_t seen = 0;
    for (const type *known = first_type(); known; known = known->next) {
        if (known->form >= ARRAY && one_in(++seen)) {
            chosen = known;
        }
    }
    return chosen;
}

static uint32_t nesting_of(const type *subject) {
    uint32_t deepest = 0;
    for (uint32_t i = 0; i < subject->count && subject->form >= ARRAY; i++) {
        uint32_t nesting = 1 + nesting_of(part_of(subject, i));
        deepest = nesting > deepest ? nesting : deepest;
    }
    return deepest;
}

static const type *propose_type(uint32_t most_cells) {
    switch (below(most_cells < 4 ? 4 : 10)) {
    case 4:
    case 5:
        return random_matrix_type();
    case 6:
    case 7:
        return random_array_type(most_cells);
    case 8:
        return random_struct_type(most_cells);
    case 9:
        return random_known_type();
    default:
        return random_vector_type();
    }
}

const type *random_type(uint32_t most_cells) {
    const type *chosen = propose_type(most_cells);
    while (chosen->cells > most_cells || nesting_of(chosen) > 3) {
        chosen = propose_type(most_cells);
    }
    return chosen;
}

const type *random_part_type(const type *whole) {
    if (whole->form == SCALAR || one_in(whole->form == VECTOR ? 2 : 4)) {
        return whole;
    }
    return whole->form == VECTOR ? vector_of(whole->scalar, between(1, whole->count))
                                 : random_part_type(part_of(whole, below(whole->count)));
}

static cell tame_cell(scalar kind) {
    static const double common[] = {0, 1, 1, 2, 3, 4};
    if (kind == BOOL) {
        return bool_cell(one_in(2));
    }
    if (one_in(5)) {
        return nearest_cell(kind, ONE_OF(common));
    }
    if (kind == UINT) {
        return integer_cell(UINT, below(20));
    }
    return nearest_cell(kind, ((double)below(65) - 32) / (kind == FLOAT ? 4 : 3));
}

static double wild_float(void) {
    static const double edges[] = {10, 100.5, 255, 65504, 0x1p24, 0x1p31, 0x1p32, 1e20, FLT_MAX};
    if (one_in(8) && scope.program->rules != PLAIN_GLSL) {
        return INFINITY;
    }
    if (one_in(2)) {
        return ONE_OF(edges);
    }
    double digits = 1 + roll() * 0x1p-32;
    return ldexp(digits, (int)below(32) - 24);
}

static cell wild_cell(scalar kind) {
    static const uint32_t edges[] = {31,     32,      33,        255,         256,
                                     0xFFFF, 0x10000, INT32_MAX, 0x80000000U, UINT32_MAX};
    if (kind == FLOAT) {
        double size = wild_float();
        return nearest_cell(FLOAT, one_in(2) ? size : -size);
    }
    return integer_cell(kind, one_in(2) ? ONE_OF(edges) : roll());
}

expression *tame_literal(const type *of) {
    expression *made = new_expression(LITERAL, of, NULL, NULL);
    for (uint32_t i = 0; i < of->cells; i++) {
        made->value[i] = tame_cell(made->value[i].kind);
    }
    return made;
}

expression *random_literal(const type *of) {
    expression *made = tame_literal(of);
    bool wild_floats = one_in(8);
    bool wild_integers = one_in(3);
    for (uint32_t i = 0; i < of->cells; i++) {
        scalar kind = scalar_of_cell(of, i);
        if (kind < BOOL && (kind == FLOAT ? wild_floats : wild_integers) && !one_in(3)) {
            made->value[i] = wild_cell(kind);
        }
    }
    return made;
}

expression *literal_between(const type *of, double low, double high) {
    expression *made = new_expression(LITERAL, of, NULL, NULL);
    for (uint32_t i = 0; i < of->cells; i++) {
        double above = widened(of->scalar) == FLOAT ? (high - low) * below(33) / 32
                                                    : below((uint32_t)(high - low) + 1);
        made->value[i] = nearest_cell(of->scalar, low + above);
    }
    return made;
}
