#include "program.h"

#include "arena.h"

uint32_t result_storage(const program *subject) {
    return subject->stage == COMPUTE ? (uint32_t)WORK : (uint32_t)OUTPUT;
}

bool has_work_buffer(const program *subject) {
    return subject->stage == COMPUTE || subject->features & FRAGMENT_WRITES;
}

void add_operand(expression *subject, expression *added) {
    if (added) {
        subject->operands[subject->count++] = added;
    }
}

expression *new_expression(expression_kind kind, const type *of, expression *first,
                           expression *second) {
    expression *made = allocate(sizeof *made);
    *made = (expression){.kind = kind, .type = of, .value = of ? new_cells(of) : NULL};
    add_operand(made, first);
    add_operand(made, second);
    return made;
}

expression *mention(variable *subject) {
    expression *made = new_expression(VARIABLE, subject->type, NULL, NULL);
    made->variable = subject;
    return made;
}

expression *uniform_literal(const type *of, double value) {
    expression *made = new_expression(LITERAL, of, NULL, NULL);
    for (uint32_t i = 0; i < of->cells; i++) {
        made->value[i] = nearest_cell(made->value[i].kind, value);
    }
    return made;
}

variable *root_of(const expression *subject) {
    while (subject->kind == INDEX || subject->kind == MEMBER || subject->kind == SWIZZLE) {
        subject = subject->operands[0];
    }
    return subject->variable;
}

bool is_written(const expression *subject, uint32_t index) {
    switch (subject->kind) {
    case OPERATION:
        return writes_operand(subject->operation, index);
    case CALL:
        return subject->function->parameters[index]->storage != IN;
    default:
        return subject->kind >= ASSIGNMENT && index == 0;
    }
}

bool is_constant(const expression *subject) {
    if (subject->kind == VARIABLE) {
        return subject->variable->storage == CONSTANT;
    }
    for (uint32_t i = 0; i < subject->count && subject->kind != LENGTH; i++) {
        if (!is_constant(subject->operands[i])) {
            return false;
        }
    }
    return subject->kind != CALL;
}

static bool visit_expression(expression *subject, visitor *visit, const void *context) {
    if (!subject) {
        return false;
    }
    bool stopped = visit(subject, context);
    for (uint32_t i = 0; i < subject->count && !stopped; i++) {
        stopped = visit_expression(subject->operands[i], visit, context);
    }
    return stopped;
}

bool visit_statements(const statement *first, visitor *visit, const void *context) {
    for (const statement *at = first; at; at = at->next) {
        if (visit_expression(at->expression, visit, context) ||
            visit_expression(at->step, visit, context) ||
            visit_statements(at->body, visit, context) ||
            visit_statements(at->otherwise, visit, context)) {
            return true;
        }
    }
    return false;
}

bool visit_program(const program *subject, visitor *visit, const void *context) {
    for (uint32_t i = 0; i < subject->global_count; i++) {
        if (visit_expression(subject->globals[i]->initialiser, visit, context)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < subject->function_count; i++) {
        if (visit_statements(subject->functions[i]->body, visit, context)) {
            return true;
        }
    }
    return subject->prepare && visit_statements(subject->prepare->body, visit, context);
}

bool is_loop(const statement *subject) {
    return subject->kind == FOR || subject->kind == WHILE || subject->kind == DO;
}
