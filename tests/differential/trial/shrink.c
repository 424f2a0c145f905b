#include "shrink.h"

#include "model/evaluate.h"

#include <string.h>
#include <time.h>

/* Only a hang takes so long, since each trial of one waits for it. */
enum { SECONDS_TO_SHRINK = 300 };

static struct shrinking {
    program *program;
    runner *runner;
    verdict *failure;
    time_t deadline;
    bool progressed;
} now;

/* Whether to keep the change that was just made. */
static bool still_fails(void) {
    verdict result;
    if (time(NULL) > now.deadline || find_doubt(now.program)) {
        return false;
    }
    hold_trial(now.program, &now.runner, 1, &result);
    if (!are_alike(&result, now.failure)) {
        return false;
    }
    *now.failure = result;
    now.progressed = true;
    return true;
}

static bool refers_to(expression *visited, const void *target) {
    return visited->variable == target || visited->function == target;
}

static bool is_used(const void *variable_or_function) {
    return visit_program(now.program, refers_to, variable_or_function);
}

/* Whether a break or continue in the list leaves it. */
static bool jumps_out(const statement *first, bool in_switch) {
    for (const statement *at = first; at; at = at->next) {
        bool inner = in_switch || at->kind == SWITCH;
        if (at->kind == CONTINUE || (at->kind == BREAK && !in_switch) ||
            (!is_loop(at) && (jumps_out(at->body, inner) || jumps_out(at->otherwise, inner)))) {
            return true;
        }
    }
    return false;
}

static bool try_list(statement **link, statement *in_its_place) {
    statement *before = *link;
    *link = in_its_place;
    if (still_fails()) {
        return true;
    }
    *link = before;
    return false;
}

/* Puts the statements of one of its own lists in the place of a statement. */
static bool try_unwrapping(statement **link, statement *list) {
    statement **end = &list;
    while (*end) {
        end = &(*end)->next;
    }
    *end = (*link)->next;
    bool kept = try_list(link, list);
    if (!kept) {
        *end = NULL;
    }
    return kept;
}

static bool try_without(statement **link) {
    statement *subject = *link;
    if ((subject->kind != DECLARATION || !is_used(subject->variable)) &&
        try_list(link, subject->next)) {
        return true;
    }
    if (subject->kind == IF) {
        return (subject->body && try_unwrapping(link, subject->body)) ||
               (subject->otherwise && try_unwrapping(link, subject->otherwise));
    }
    if (is_loop(subject)) {
        return subject->body && !jumps_out(subject->body, false) &&
               !visit_statements(subject->body, refers_to, subject->variable) &&
               try_unwrapping(link, subject->body);
    }
    for (statement *at = subject->body; at && subject->kind == SWITCH; at = at->next) {
        if (at->body && !jumps_out(at->body, false) && try_unwrapping(link, at->body)) {
            return true;
        }
    }
    return false;
}

/* From the last to the first, so that a variable's uses go before it is asked to. */
static void shrink_statements(statement **link) {
    if (!*link) {
        return;
    }
    shrink_statements(&(*link)->next);
    if (!try_without(link)) {
        shrink_statements(&(*link)->body);
        shrink_statements(&(*link)->otherwise);
    }
}

static bool try_expression(expression *subject, const expression *in_its_place) {
    expression before = *subject;
    *subject = *in_its_place;
    if (still_fails()) {
        return true;
    }
    *subject = before;
    return false;
}

/* Tries the value that it last had in the failing run. */
static bool try_literal(expression *subject) {
    evaluate_run(now.program, now.failure->run);
    expression *literal = new_expression(LITERAL, subject->type, NULL, NULL);
    for (uint32_t i = 0; i < subject->type->cells; i++) {
        cell seen = subject->value[i];
        literal->value[i] = seen.kind == FLOAT ? nearest_cell(FLOAT, seen.real.value) : seen;
    }
    return try_expression(subject, literal);
}

static bool try_parts(expression *subject, const expression *within) {
    for (uint32_t i = 0; i < within->count; i++) {
        const expression *part = within->operands[i];
        if (part->type == subject->type ? try_expression(subject, part)
                                        : try_parts(subject, part)) {
            return true;
        }
    }
    return false;
}

static void shrink_expression(expression *subject, bool must_stay) {
    if (!subject || subject->kind == LITERAL) {
        return;
    }
    if (!must_stay && subject->type && (try_literal(subject) || try_parts(subject, subject))) {
        shrink_expression(subject, false);
        return;
    }
    bool is_place = must_stay && root_of(subject);
    for (uint32_t i = 0; i < subject->count; i++) {
        bool is_named = i == 0 && (is_place || subject->kind == LENGTH);
        shrink_expression(subject->operands[i], is_named || is_written(subject, i));
    }
}

/* The counting stays, or a loop that is compiled wrongly might never end. */
static void shrink_loop_condition(expression *condition) {
    if (condition->kind == AND && !try_expression(condition, condition->operands[0])) {
        shrink_loop_condition(condition->operands[0]);
    }
    shrink_expression(condition->operands[1], false);
}

static void shrink_expressions(const statement *first) {
    for (const statement *at = first; at; at = at->next) {
        if (is_loop(at)) {
            shrink_loop_condition(at->expression);
        } else {
            bool assigns = at->kind == EFFECT && at->expression->kind == ASSIGNMENT;
            shrink_expression(at->expression, assigns);
        }
        shrink_expressions(at->body);
        shrink_expressions(at->otherwise);
    }
}

static void try_program(const program *changed) {
    program before = *now.program;
    *now.program = *changed;
    if (!still_fails()) {
        *now.program = before;
    }
}

/* A parameter is left out by trading places with the last, and shortening the list. */
typedef struct trade {
    function *callee;
    uint32_t index, last, count;
} trade;

static bool trade_arguments(expression *visited, const void *context) {
    const trade *made = context;
    if (visited->function == made->callee) {
        expression *moved = visited->operands[made->index];
        visited->operands[made->index] = visited->operands[made->last];
        visited->operands[made->last] = moved;
        visited->count = made->count;
    }
    return false;
}

static void trade_parameters(trade made) {
    variable **parameters = made.callee->parameters;
    variable *moved = parameters[made.index];
    parameters[made.index] = parameters[made.last];
    parameters[made.last] = moved;
    made.callee->parameter_count = made.count;
    visit_program(now.program, trade_arguments, &made);
}

static void drop_unused_parameters(function *callee) {
    for (uint32_t i = callee->parameter_count; i-- > 0;) {
        uint32_t last = callee->parameter_count - 1;
        if (!is_used(callee->parameters[i])) {
            trade_parameters((trade){callee, i, last, last});
            if (!still_fails()) {
                trade_parameters((trade){callee, i, last, last + 1});
            }
        }
    }
}

static void drop_unused_functions(void) {
    for (uint32_t i = now.program->function_count - 1; i-- > 0;) {
        program less = *now.program;
        if (!is_used(less.functions[i])) {
            size_t after = --less.function_count - i;
            memmove(&less.functions[i], &less.functions[i + 1], after * sizeof(function *));
            try_program(&less);
        }
    }
}

static void drop_unused_globals(void) {
    for (uint32_t i = now.program->global_count; i-- > FIXTURES;) {
        program less = *now.program;
        if (!is_used(less.globals[i])) {
            size_t after = --less.global_count - i;
            memmove(&less.globals[i], &less.globals[i + 1], after * sizeof(variable *));
            try_program(&less);
        }
    }
}

static void shrink_round(void) {
    program *subject = now.program;
    for (uint32_t i = subject->function_count; i-- > 0;) {
        if (i + 1 == subject->function_count || is_used(subject->functions[i])) {
            shrink_statements(&subject->functions[i]->body);
        }
    }
    if (subject->prepare) {
        shrink_statements(&subject->prepare->body);
        shrink_expressions(subject->prepare->body);
    }
    drop_unused_functions();
    for (uint32_t i = subject->function_count; i-- > 0;) {
        shrink_expressions(subject->functions[i]->body);
        drop_unused_parameters(subject->functions[i]);
    }
    for (uint32_t i = 0; i < subject->global_count; i++) {
        if (subject->globals[i]->storage == GLOBAL) {
            shrink_expression(subject->globals[i]->initialiser, false);
        }
    }
    drop_unused_globals();
}

void shrink(program *subject, runner *failing, verdict *failure) {
    now = (struct shrinking){subject, failing, failure, time(NULL) + SECONDS_TO_SHRINK, true};
    if (subject->merged) {
        program direct = *subject;
        direct.merged = false;
        try_program(&direct);
    }
    while (now.progressed) {
        now.progressed = false;
        shrink_round();
    }
}
