/*
 * Expressions with side effects. GLSL leaves the order of an operator's operands open, so effects
 * nest only in &&, ||, ?: and the comma, or beside a literal.
 */
#include "generator.h"

expression *assignment(expression *target, const operation *compound, expression *value) {
    expression *made = new_expression(ASSIGNMENT, target->type, target, value);
    made->operation = compound;
    return made;
}

expression *step_of(expression_kind kind, const char *sign, expression *target) {
    expression *made =
        assignment(target, operation_named(sign, 2), uniform_literal(target->type, 1));
    made->kind = kind;
    return made;
}

static expression *random_compound_assignment(expression *target, uint32_t depth) {
    overload chosen = {0};
    for (uint32_t tries = 0; tries < 64; tries++) {
        const operation *candidate = pick_operation();
        if (is_operator(candidate) && choose_overload(candidate, target->type, &chosen) &&
            chosen.count == 2 && chosen.operands[0] == target->type) {
            return assignment(target, candidate, random_use_of(&chosen, depth)->operands[1]);
        }
    }
    return NULL;
}

expression *random_change_of(expression *target, uint32_t depth) {
    const type *of = target->type;
    bool numeric = of->form <= MATRIX && of->scalar != BOOL;
    if (numeric && one_in(8)) {
        expression_kind kind = one_in(2) ? PREFIX : POSTFIX;
        return step_of(kind, one_in(2) ? "+" : "-", target);
    }
    expression *made = numeric && one_in(3) ? random_compound_assignment(target, depth) : NULL;
    return made ? made : assignment(target, NULL, random_expression(of, depth));
}

/* For these three, a type of NULL is any type. */
static expression *random_change(const type *of, uint32_t depth) {
    variable *subject = random_variable(WRITING);
    if (!subject) {
        return NULL;
    }
    expression *target =
        of ? random_place(of, WRITING, NULL, depth) : random_part(subject, WRITING, depth);
    return target ? random_change_of(target, depth) : NULL;
}

static expression *random_built_in_effect(const type *of, uint32_t depth) {
    overload chosen = {0};
    expression *made = NULL;
    for (uint32_t tries = 0; tries < 64 && !made; tries++) {
        const operation *candidate = pick_operation();
        if (has_effects(candidate) && choose_overload(candidate, of, &chosen)) {
            made = random_use_of(&chosen, depth);
        }
    }
    return made;
}

static expression *random_call(const type *of, uint32_t depth) {
    uint32_t count = scope.program->function_count;
    const function *callee = count ? scope.program->functions[below(count)] : NULL;
    if (!callee || (of && callee->result != of) || (scope.function->pure && !callee->pure)) {
        return NULL;
    }
    return random_call_of(callee, depth);
}

static expression *simple_effect(const type *of, uint32_t depth) {
    expression *made = one_in(3) ? random_call(of, depth) : NULL;
    if (!made && one_in(5)) {
        made = random_built_in_effect(of, depth);
    }
    return made ? made : random_change(of, depth);
}

expression *random_effect(uint32_t depth) {
    return one_in(10) ? expression_with_effects(vector_of(BOOL, 1), depth)
                      : simple_effect(NULL, depth);
}

static expression *random_test_with_effects(const type *truth, uint32_t depth) {
    static const char *const comparisons[] = {"<", "<=", ">", ">=", "!="};
    if (one_in(2)) {
        const type *compared = vector_of((scalar)below(BOOL), 1);
        expression *changing = expression_with_effects(compared, depth);
        expression *limit = tame_literal(compared);
        return operation_on(ONE_OF(comparisons), truth, changing, limit);
    }
    expression *made = new_expression(one_in(2) ? AND : OR, truth, NULL, NULL);
    add_operand(made, expression_with_effects(truth, depth));
    add_operand(made, expression_with_effects(truth, depth));
    return made;
}

expression *expression_with_effects(const type *of, uint32_t depth) {
    const type *truth = vector_of(BOOL, 1);
    if (depth > 0 && of == truth) {
        return random_test_with_effects(truth, depth - 1);
    }
    if (depth > 0 && one_in(3)) {
        expression *made = new_expression(CHOICE, of, random_expression(truth, 1), NULL);
        add_operand(made, expression_with_effects(of, depth - 1));
        add_operand(made, expression_with_effects(of, depth - 1));
        return made;
    }
    expression *before = one_in(6) ? simple_effect(NULL, depth) : NULL;
    if (before) {
        return new_expression(COMMA, of, before, random_expression(of, depth));
    }
    expression *made = simple_effect(of, depth);
    return made ? made : random_expression(of, depth);
}
