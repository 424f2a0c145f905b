/* Variables, and the ways into them. */
#include "generator.h"

struct scope scope;

variable *new_variable(const char *prefix, const type *of, uint32_t where) {
    variable *made = allocate(sizeof *made);
    *made = (variable){.type = of, .storage = where, .cells = new_cells(of)};
    snprintf(made->name, sizeof made->name, "%s%u", prefix, scope.names++);
    return made;
}

void make_visible(variable *subject) {
    if (scope.visible_count < MAX_VISIBLE) {
        scope.visible[scope.visible_count++] = subject;
    }
}

bool allows(const variable *subject, access how) {
    uint32_t where = subject->storage;
    if (how == READING) {
        return where == CONSTANT || !scope.constants_only;
    }
    if (where == LOCAL || where >= IN) {
        return how == WRITING;
    }
    /* No barrier makes what the preparing thread writes elsewhere reach the other. */
    if (scope.function == scope.program->prepare || scope.function->pure) {
        return where == SHARED && !scope.function->pure;
    }
    return where == SHARED || where == WORK || (where == GLOBAL && how == WRITING);
}

bool can_reach(const type *whole, const type *wanted, access how) {
    if (whole == wanted) {
        return true;
    }
    if (whole->form == VECTOR) {
        return is_scalar_or_vector(wanted) && wanted->scalar == whole->scalar &&
               (how == READING || wanted->cells < whole->cells);
    }
    for (uint32_t i = 0; i < MAX_MEMBERS && whole->parts[i]; i++) {
        if (can_reach(whole->parts[i], wanted, how)) {
            return true;
        }
    }
    return false;
}

expression *indexed(expression *whole, expression *index) {
    return new_expression(INDEX, part_of(whole->type, 0), whole, index);
}

static expression *random_element(expression *whole, uint32_t depth) {
    const type *index_type = vector_of(one_in(3) ? UINT : INT, 1);
    double last = whole->type->count - 1;
    if (depth == 0 || one_in(3)) {
        return indexed(whole, literal_between(index_type, 0, last));
    }
    return indexed(whole, expression_between(index_type, 0, last, depth > 2 ? 1 : 0));
}

static expression *random_swizzle(expression *whole, const type *wanted, access how) {
    expression *made = new_expression(SWIZZLE, wanted, whole, NULL);
    uint32_t taken = 0;
    for (uint32_t i = 0; i < wanted->cells && i < sizeof made->picks; i++) {
        do {
            made->picks[i] = (uint8_t)below(whole->type->cells);
        } while (how != READING && taken >> made->picks[i] & 1);
        taken |= 1U << made->picks[i];
    }
    return made;
}

static expression *random_member(expression *whole, const type *wanted, access how) {
    uint32_t member = below(whole->type->count);
    while (!can_reach(part_of(whole->type, member), wanted, how)) {
        member = below(whole->type->count);
    }
    expression *made = new_expression(MEMBER, part_of(whole->type, member), whole, NULL);
    made->picks[0] = (uint8_t)member;
    return made;
}

expression *reach(expression *whole, const type *wanted, access how, uint32_t depth) {
    if (whole->type == wanted && (wanted->form != VECTOR || !one_in(4))) {
        return whole;
    }
    if (whole->type->form == VECTOR && (wanted->form == VECTOR || !one_in(3))) {
        return random_swizzle(whole, wanted, how);
    }
    expression *part = whole->type->form == STRUCT ? random_member(whole, wanted, how)
                                                   : random_element(whole, depth);
    return reach(part, wanted, how, depth);
}

/* The order in which a call writes its results is open, so each goes to another variable. */
static bool is_taken(const variable *subject, const expression *user) {
    for (uint32_t i = 0; user && i < user->count; i++) {
        if (is_written(user, i) && root_of(user->operands[i]) == subject) {
            return true;
        }
    }
    return false;
}

expression *random_place(const type *wanted, access how, const expression *user, uint32_t depth) {
    variable *chosen = NULL;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < scope.visible_count; i++) {
        variable *candidate = scope.visible[i];
        const type *largest = candidate->open ? part_of(candidate->type, 0) : candidate->type;
        if (allows(candidate, how) && can_reach(largest, wanted, how) &&
            !is_taken(candidate, user) && one_in(++seen)) {
            chosen = candidate;
        }
    }
    return chosen ? reach(mention(chosen), wanted, how, depth) : NULL;
}

variable *random_variable(access how) {
    variable *chosen = NULL;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < scope.visible_count; i++) {
        if (allows(scope.visible[i], how) && one_in(++seen)) {
            chosen = scope.visible[i];
        }
    }
    return chosen;
}

expression *random_part(variable *subject, access how, uint32_t depth) {
    const type *largest = subject->open ? part_of(subject->type, 0) : subject->type;
    return reach(mention(subject), random_part_type(largest), how, depth);
}
