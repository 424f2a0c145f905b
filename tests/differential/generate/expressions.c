/* Expressions with no side effect. */
#include "generator.h"

#include <math.h>

/* Few variables hold booleans or the right matrix, so these are also made from those that do not.
 */
static expression *stand_in_for(const type *of, uint32_t depth) {
    if (of->form == MATRIX) {
        expression *made = new_expression(CONSTRUCTOR, of, NULL, NULL);
        for (uint32_t i = 0; i < of->count; i++) {
            add_operand(made, random_expression(part_of(of, i), 0));
        }
        return made;
    }
    if (!is_scalar_or_vector(of) || of->scalar != BOOL) {
        return NULL;
    }
    expression *number =
        random_place(vector_of((scalar)below(BOOL), of->cells), READING, NULL, depth);
    return number ? operation_on(of->form == SCALAR ? "<" : "lessThan", of, number,
                                 tame_literal(number->type))
                  : NULL;
}

static expression *random_leaf(const type *of, uint32_t depth) {
    if (one_in(5)) {
        return random_literal(of);
    }
    expression *made = random_place(of, READING, NULL, depth);
    made = made ? made : stand_in_for(of, depth);
    return made ? made : random_literal(of);
}

expression *operation_on(const char *name, const type *result, expression *a, expression *b) {
    expression *made = new_expression(OPERATION, result, a, b);
    made->operation = operation_named(name, made->count);
    return made;
}

expression *cast_to(const type *of, expression *value) {
    return value->type == of ? value : new_expression(CONSTRUCTOR, of, value, NULL);
}

static expression *clamp_between(expression *value, double low, double high) {
    const type *limit = vector_of(value->type->scalar, 1);
    expression *made = new_expression(OPERATION, value->type, value, uniform_literal(limit, low));
    add_operand(made, uniform_literal(limit, high));
    made->operation = operation_named("clamp", made->count);
    return made;
}

static expression *wrap_between(expression *value, double low, double high) {
    const type *of = value->type;
    const type *as_uint = vector_of(UINT, of->cells);
    expression *span = uniform_literal(vector_of(UINT, 1), high - low + 1);
    expression *above = cast_to(of, operation_on("%", as_uint, cast_to(as_uint, value), span));
    expression *start = uniform_literal(vector_of(of->scalar, 1), low);
    return low == 0 ? above : operation_on("+", of, above, start);
}

expression *expression_between(const type *of, double low, double high, uint32_t depth) {
    low = of->scalar == UINT ? fmax(low, 0) : low;
    expression *value = random_expression(of, depth);
    if (one_in(4)) {
        return value;
    }
    if (value->kind == LITERAL) {
        return literal_between(of, low, high);
    }
    if (widened(of->scalar) != FLOAT && !one_in(4)) {
        return wrap_between(value, low, high);
    }
    bool from_zero = widened(of->scalar) == FLOAT && low >= 0;
    return clamp_between(from_zero ? operation_on("abs", of, value, NULL) : value, low, high);
}

static expression *random_operand(const expression *user, const type *of, uint32_t depth) {
    double low = 0;
    double high = 0;
    if (writes_operand(user->operation, user->count)) {
        bool atomic = *operand_pattern(user->operation, user->count) == '&';
        return random_place(of, atomic ? ATOMIC : WRITING, user, depth);
    }
    if (!operand_range(user->operation, user->count, &low, &high)) {
        return random_expression(of, depth);
    }
    return needs_literal(user->operation, user->count) ? literal_between(of, low, high)
                                                       : expression_between(of, low, high, depth);
}

expression *random_use_of(const overload *chosen, uint32_t depth) {
    expression *made = new_expression(OPERATION, chosen->result, NULL, NULL);
    made->operation = chosen->operation;
    for (uint32_t i = 0; i < chosen->count; i++) {
        expression *next = random_operand(made, chosen->operands[i], below(depth + 1));
        if (!next) {
            return NULL;
        }
        add_operand(made, next);
    }
    return made;
}

expression *random_call_of(const function *callee, uint32_t depth) {
    if (scope.calls_left == 0 || scope.constants_only) {
        return NULL;
    }
    scope.calls_left--;
    expression *made = new_expression(CALL, callee->result, NULL, NULL);
    made->function = callee;
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        const variable *parameter = callee->parameters[i];
        expression *next = parameter->storage == IN
                               ? random_expression(parameter->type, below(depth + 1))
                               : random_place(parameter->type, WRITING, made, depth);
        if (!next) {
            scope.calls_left++;
            return NULL;
        }
        add_operand(made, next);
    }
    return made;
}

static expression *random_operation(const type *of, uint32_t depth, bool as_operator) {
    overload chosen = {0};
    for (uint32_t tries = 0; tries < 128 && of->form <= MATRIX; tries++) {
        const operation *candidate = pick_operation();
        if (is_operator(candidate) == as_operator && !has_effects(candidate) &&
            choose_overload(candidate, of, &chosen)) {
            return random_use_of(&chosen, depth);
        }
    }
    return NULL;
}

static expression *random_operator(const type *of, uint32_t depth) {
    return random_operation(of, depth, true);
}

static expression *random_built_in(const type *of, uint32_t depth) {
    return random_operation(of, depth, false);
}

/* Hardware and DXBC fold these three into the instruction that uses them. */
static expression *random_modifier(const type *of, uint32_t depth) {
    if (!is_scalar_or_vector(of) || widened(of->scalar) > INT) {
        return NULL;
    }
    expression *value = random_expression(of, below(depth + 1));
    return one_in(4) ? clamp_between(value, 0, 1)
                     : operation_on(one_in(3) ? "abs" : "-", of, value, NULL);
}

static expression *random_pure_call(const type *of, uint32_t depth) {
    for (uint32_t i = scope.program->function_count; i-- > 0;) {
        const function *callee = scope.program->functions[i];
        if (callee->pure && can_reach(callee->result, of, READING)) {
            expression *made = random_call_of(callee, depth);
            return made ? reach(made, of, READING, depth) : NULL;
        }
    }
    return NULL;
}

/* A vector or matrix from scalars and vectors, which are converted if need be. */
static expression *random_assembly(const type *of, uint32_t depth) {
    expression *made = new_expression(CONSTRUCTOR, of, NULL, NULL);
    for (uint32_t left = of->cells; left > 0;) {
        uint32_t size = between(of->cells > MAX_ARGUMENTS ? 3 : 1, 4);
        size = size < left ? size : left;
        scalar kind = one_in(3) ? random_vector_type()->scalar : of->scalar;
        add_operand(made, random_expression(vector_of(kind, size), below(depth + 1)));
        left -= size;
    }
    return made;
}

static expression *random_constructor(const type *of, uint32_t depth) {
    if (of->form >= ARRAY) {
        expression *made = new_expression(CONSTRUCTOR, of, NULL, NULL);
        for (uint32_t i = 0; i < of->count; i++) {
            add_operand(made, random_expression(part_of(of, i), below(depth + 1)));
        }
        return made;
    }
    if (of->form != SCALAR && one_in(2)) {
        return random_assembly(of, depth);
    }
    const type *source = random_vector_type();
    if (of->form == MATRIX) {
        source = one_in(3) ? vector_of(source->scalar, 1) : random_matrix_type();
    } else if (source->form == VECTOR && source->cells < of->cells) {
        source = vector_of(source->scalar, of->cells);
    }
    return cast_to(of, random_expression(source, depth));
}

static expression *random_choice(const type *of, uint32_t depth) {
    const type *truth = vector_of(BOOL, 1);
    expression *made = new_expression(CHOICE, of, random_expression(truth, depth), NULL);
    if (of == truth && !one_in(3)) {
        made->kind = one_in(2) ? AND : OR;
    } else {
        add_operand(made, random_expression(of, below(depth + 1)));
    }
    add_operand(made, random_expression(of, below(depth + 1)));
    return made;
}

static expression *part_of_larger_value(const type *of, uint32_t depth) {
    for (uint32_t tries = 0; tries < 8; tries++) {
        const type *whole = random_type(12);
        if (whole != of && can_reach(whole, of, READING)) {
            return reach(random_expression(whole, depth), of, READING, depth + 1);
        }
    }
    return NULL;
}

static expression *random_length(const type *of, uint32_t depth) {
    (void)depth;
    variable *measured = of == vector_of(INT, 1) ? random_variable(READING) : NULL;
    if (!measured || measured->type->form == SCALAR || measured->type->form == STRUCT) {
        return NULL;
    }
    return new_expression(LENGTH, of, mention(measured), NULL);
}

/* Every compiler on the way folds constants with code of its own. */
static expression *random_constant(const type *of, uint32_t depth) {
    bool before = scope.constants_only;
    scope.constants_only = true;
    expression *made = one_in(3) ? random_operator(of, depth) : random_built_in(of, depth);
    scope.constants_only = before;
    return made;
}

expression *random_expression(const type *of, uint32_t depth) {
    static expression *(*const makers[])(const type *, uint32_t) = {
        random_operator,  random_operator,      random_operator,    random_operator,
        random_operator,  random_built_in,      random_built_in,    random_built_in,
        random_built_in,  random_built_in,      random_constructor, random_constructor,
        random_pure_call, random_pure_call,     random_constant,    random_choice,
        random_length,    part_of_larger_value, random_modifier,    random_built_in};
    expression *made = NULL;
    for (uint32_t tries = 0; tries < 3 && depth > 0 && !made; tries++) {
        made = ONE_OF(makers)(of, depth - 1);
    }
    return made ? made : random_leaf(of, depth > 0 || one_in(2));
}
