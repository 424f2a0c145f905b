/* Statements. Every loop counts, so every program ends. */
#include "generator.h"

enum { EXPRESSION_DEPTH = 3, MOST_TURNS = 4, LARGEST_LOCAL = 16 };

statement *new_statement(statement_kind kind, expression *value) {
    statement *made = allocate(sizeof *made);
    *made = (statement){.kind = kind, .expression = value};
    return made;
}

void append(statement **list, statement *added) {
    while (*list) {
        list = &(*list)->next;
    }
    *list = added;
}

static expression *random_value(const type *of) {
    return one_in(6) ? expression_with_effects(of, 1)
                     : random_expression(of, between(1, EXPRESSION_DEPTH));
}

static expression *random_condition(void) {
    const type *truth = vector_of(BOOL, 1);
    return one_in(4) ? expression_with_effects(truth, 2) : random_expression(truth, 2);
}

static expression *components_of(expression *vector, uint32_t first, uint32_t count) {
    const type *of = vector_of(vector->type->scalar, count);
    expression *made = new_expression(SWIZZLE, of, vector, NULL);
    for (uint32_t i = 0; i < count; i++) {
        made->picks[i] = (uint8_t)((first + i) % 4);
    }
    return made;
}

/* Floats get a place each while there are any, since a sum is known less well than its terms. */
statement *report_of(expression *value) {
    const type *index_type = vector_of(INT, 1);
    uint32_t count = value->type->cells;
    variable *results = widened(value->type->scalar) == FLOAT ? scope.floats : scope.uints;
    uint32_t first = below(results->type->cells);
    bool unused = false;
    if (results == scope.floats) {
        first = scope.floats_reported;
        unused = first < results->type->cells && first % 4 + count <= 4;
        scope.floats_reported += count;
    }
    expression *row = !unused && one_in(6)
                          ? expression_between(index_type, 0, results->type->count - 1, 0)
                          : uniform_literal(index_type, first / 4 % results->type->count);
    expression *target = components_of(indexed(mention(results), row), first, count);
    return new_statement(EFFECT, assignment(target, unused ? NULL : operation_named("+", 2),
                                            cast_to(target->type, value)));
}

static statement *random_report(uint32_t depth) {
    (void)depth;
    if (scope.function->pure || scope.function == scope.program->prepare) {
        return NULL;
    }
    return report_of(random_expression(random_vector_type(), EXPRESSION_DEPTH));
}

static statement *declaration_of(const type *of, expression *value) {
    statement *made = new_statement(DECLARATION, value);
    made->variable = new_variable("local", of, LOCAL);
    make_visible(made->variable);
    return made;
}

static statement *random_declaration(uint32_t depth) {
    (void)depth;
    const type *of = random_type(LARGEST_LOCAL);
    bool zeroed = scope.program->rules != PLAIN_GLSL && scope.loops == 0 && one_in(8);
    return declaration_of(of, zeroed ? NULL : random_value(of));
}

static statement *random_effect_statement(uint32_t depth) {
    (void)depth;
    expression *effect = random_effect(2);
    return effect ? new_statement(EFFECT, effect) : NULL;
}

static statement *room_for(const type *written) {
    bool needed = one_in(2) || !random_place(written, WRITING, NULL, 0);
    return needed ? declaration_of(written, random_expression(written, 1)) : NULL;
}

statement *random_call_statement(const function *callee) {
    statement *list = NULL;
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        if (callee->parameters[i]->storage != IN) {
            append(&list, room_for(callee->parameters[i]->type));
        }
    }
    expression *call = random_call_of(callee, 1);
    if (call) {
        append(&list, call->type ? declaration_of(call->type, call) : new_statement(EFFECT, call));
    }
    return list;
}

/* A local that holds a literal is folded by the later compilers, and not by glslang. */
static statement *hide_literal(expression *user, uint32_t index) {
    expression *replaced = user->operands[index];
    double low = 0;
    double high = 0;
    if (is_written(user, index) || operand_range(user->operation, index, &low, &high)) {
        return NULL;
    }
    statement *made = new_statement(DECLARATION, random_literal(replaced->type));
    made->variable = new_variable("known", replaced->type, LOCAL);
    *replaced = *mention(made->variable);
    return made;
}

statement *random_probe(const operation *subject) {
    overload chosen = {0};
    statement *list = NULL;
    if (!choose_overload(subject, NULL, &chosen)) {
        return NULL;
    }
    for (uint32_t i = 0; i < chosen.count; i++) {
        if (*operand_pattern(chosen.operation, i) == '>') {
            append(&list, room_for(chosen.operands[i]));
        }
    }
    bool folded = one_in(3);
    scope.constants_only = folded;
    expression *use = random_use_of(&chosen, 1);
    scope.constants_only = false;
    if (!use) {
        return list;
    }
    if (folded && one_in(2)) {
        append(&list, hide_literal(use, 0));
    }
    if (!use->type) {
        append(&list, new_statement(EFFECT, use));
    } else if (has_effects(use->operation) || use->type->form == MATRIX) {
        append(&list, declaration_of(use->type, use));
    } else {
        append(&list, report_of(use));
    }
    return list;
}

static statement *random_jump(void) {
    if (scope.can_break && !one_in(5)) {
        return new_statement(scope.loops > 0 && one_in(2) ? CONTINUE : BREAK, NULL);
    }
    if (scope.program->stage == FRAGMENT && !scope.function->pure && one_in(3)) {
        return new_statement(DISCARD, NULL);
    }
    const type *result = scope.function->result;
    return new_statement(RETURN, result ? random_value(result) : NULL);
}

/* Leaving main early hides all that follows, so jumps are rarer where they must leave. */
static statement *random_block(uint32_t depth, uint32_t chances_of_jump) {
    uint32_t visible_before = scope.visible_count;
    statement *list = random_statements(between(1, 2), depth);
    if (one_in(chances_of_jump * (scope.can_break || scope.function->result ? 1 : 3))) {
        append(&list, random_jump());
    }
    scope.visible_count = visible_before;
    return list;
}

static statement *random_if(uint32_t depth) {
    statement *made = new_statement(IF, random_condition());
    made->body = random_block(depth, 2);
    made->otherwise = one_in(3) ? random_block(depth, 6) : NULL;
    return made;
}

static expression *random_limit(const type *of) {
    if (one_in(2)) {
        return uniform_literal(of, between(1, MOST_TURNS));
    }
    return operation_on("&", of, random_expression(of, 1), uniform_literal(of, MOST_TURNS - 1));
}

static statement *random_loop(uint32_t depth) {
    static const statement_kind kinds[] = {FOR, FOR, WHILE, DO};
    const type *truth = vector_of(BOOL, 1);
    statement *made = new_statement(ONE_OF(kinds), NULL);
    made->variable = new_variable("turn", vector_of(one_in(4) ? UINT : INT, 1), COUNTER);
    expression *counted =
        step_of(made->kind == DO ? PREFIX : POSTFIX, "+", mention(made->variable));
    if (made->kind == FOR) {
        made->step = counted;
        counted = mention(made->variable);
    }
    made->expression = operation_on("<", truth, counted, random_limit(counted->type));

    uint32_t visible_before = scope.visible_count;
    bool could_break = scope.can_break;
    make_visible(made->variable);
    if (one_in(6)) {
        made->expression = new_expression(AND, truth, made->expression, random_condition());
    }
    scope.loops++;
    scope.can_break = true;
    made->body = random_block(depth, 12);
    scope.loops--;
    scope.can_break = could_break;
    scope.visible_count = visible_before;
    return made;
}

static statement *random_switch(uint32_t depth) {
    const type *of = vector_of(one_in(3) ? UINT : INT, 1);
    double lowest_label = of->scalar == INT && one_in(3) ? -2 : 0;
    uint32_t count = between(1, 4);
    uint32_t default_at = below(count + 1);
    uint32_t turn = below(count);
    statement *made =
        new_statement(SWITCH, expression_between(of, lowest_label, lowest_label + count, 1));
    bool could_break = scope.can_break;
    scope.can_break = true;
    for (uint32_t i = 0; i < count; i++) {
        expression *label = uniform_literal(of, lowest_label + (i + turn) % count);
        statement *branch = new_statement(CASE, i == default_at ? NULL : label);
        branch->body = one_in(6) ? NULL : random_block(depth, 1 + below(2));
        append(&made->body, branch);
    }
    scope.can_break = could_break;
    return made;
}

statement *random_statements(uint32_t count, uint32_t depth) {
    enum { SIMPLE_MAKERS = 8 };
    static statement *(*const makers[])(uint32_t) = {random_declaration,
                                                     random_declaration,
                                                     random_report,
                                                     random_effect_statement,
                                                     random_effect_statement,
                                                     random_effect_statement,
                                                     random_report,
                                                     random_report,
                                                     random_if,
                                                     random_if,
                                                     random_loop,
                                                     random_loop,
                                                     random_switch};
    statement *list = NULL;
    for (uint32_t i = 0; i < count; i++) {
        bool nests = depth > 0 && scope.statements_left > 0;
        scope.statements_left -= scope.statements_left > 0;
        append(&list, makers[below(nests ? COUNT_OF(makers) : SIMPLE_MAKERS)](depth - 1));
    }
    return list;
}
