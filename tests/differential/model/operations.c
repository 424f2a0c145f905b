#include "operations.h"

#include "arena.h"

#include <ctype.h>
#include <string.h>

static const operation *const tables[] = {operators,        float_functions, integer_functions,
                                          vector_functions, lookups,         exchanges};

static uint32_t length_of(const operation *table) {
    uint32_t length = 0;
    while (table[length].name) {
        length++;
    }
    return length;
}

uint32_t operation_count(void) {
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        count += length_of(tables[i]);
    }
    return count;
}

uint32_t built_in_count(void) {
    return operation_count() - length_of(lookups) - length_of(exchanges);
}

const operation *operation_at(uint32_t index) {
    const operation *const *table = tables;
    for (; index >= length_of(*table); table++) {
        index -= length_of(*table);
    }
    return *table + index;
}

static bool takes(const operation *subject, uint32_t count) {
    return operand_pattern(subject, count - 1) && !operand_pattern(subject, count);
}

const operation *operation_named(const char *name, uint32_t count) {
    uint32_t index = 0;
    while (strcmp(operation_at(index)->name, name) != 0 || !takes(operation_at(index), count)) {
        index++;
    }
    return operation_at(index);
}

bool is_operator(const operation *subject) {
    return !isalpha((unsigned char)subject->name[0]);
}

bool has_effects(const operation *subject) {
    return strpbrk(subject->signature, ">&") != NULL;
}

const char *operand_pattern(const operation *subject, uint32_t index) {
    const char *space = strchr(subject->signature, ' ');
    for (; space && index > 0; index--) {
        space = strchr(space + 1, ' ');
    }
    return space ? space + 1 : NULL;
}

bool writes_operand(const operation *subject, uint32_t index) {
    char mark = *operand_pattern(subject, index);
    return mark == '>' || mark == '&';
}

bool needs_literal(const operation *subject, uint32_t index) {
    return *operand_pattern(subject, index) == '=';
}

void apply(const operation *subject, operand result, const operand *x, uint32_t count) {
    if (subject->whole) {
        subject->whole(result, x);
        return;
    }
    uint32_t components = result.type ? result.type->cells : x[0].type->cells;
    for (uint32_t component = 0; component < components; component++) {
        cell slice[MAX_OPERANDS];
        for (uint32_t i = 0; i < count; i++) {
            slice[i] = x[i].cells[component % x[i].type->cells];
        }
        result.cells[component] = subject->each(slice);
        for (uint32_t i = 0; i < count; i++) {
            x[i].cells[component % x[i].type->cells] = slice[i];
        }
    }
}
