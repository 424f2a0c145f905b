/* Values, expressions and statements as GLSL. */
#include "print.h"

#include <math.h>
#include <string.h>

enum { LARGEST_SPECIAL = 4 };

/* The program whose body is being printed, if it is ported. */
static const program *ported;

static void print_statements(FILE *stream, const statement *first, int depth);

void print_special_constants(FILE *stream) {
    uint32_t id = 0;
    for (scalar kind = 0; kind <= BOOL; kind++) {
        const char *name = vector_of(kind, 1)->name;
        for (int value = 1; value <= (kind == BOOL ? 1 : LARGEST_SPECIAL); value++) {
            fprintf(stream, "layout(constant_id = %u) const %s %s_%d = %s(%d);\n", id++, name, name,
                    value, name, value % 2 ? 0 : value);
        }
    }
}

/* Prints a built-in variable or a specialisation constant that has the value, if there is one. */
static bool print_name_of(FILE *stream, cell value) {
    if (ported->stage == VERTEX && value.kind == INT && value.bits == 0) {
        return fputs("gl_DrawID", stream) >= 0;
    }
    if (ported->stage == COMPUTE && value.kind == UINT && value.bits == 1) {
        return fputs("gl_NumWorkGroups.y", stream) >= 0;
    }
    for (int special = 1; special <= LARGEST_SPECIAL; special++) {
        if (word_of(value) == word_of(nearest_cell(value.kind, special))) {
            return fprintf(stream, "%s_%d", vector_of(value.kind, 1)->name, special) > 0;
        }
    }
    return false;
}

static void print_literal(FILE *stream, const expression *subject) {
    if (!ported || subject->type->form != SCALAR || subject->type->scalar == HALF ||
        !print_name_of(stream, *subject->value)) {
        print_value(stream, subject->type, subject->value);
    }
}

/* glslang folds in doubles, so a literal has all the digits of its float. */
static void print_float(FILE *stream, double value) {
    char digits[32];
    if (isinf(value)) {
        fprintf(stream, "(%.1f / 0.0)", copysign(1, value));
        return;
    }
    snprintf(digits, sizeof digits, "%.17g", value == 0 ? 0 : value);
    fprintf(stream, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void print_cell(FILE *stream, cell value) {
    if (value.kind == FLOAT) {
        print_float(stream, value.real.value);
    } else if (value.kind == BOOL) {
        fputs(value.bits ? "true" : "false", stream);
    } else if (value.kind == UINT) {
        fprintf(stream, value.bits > 999 ? "0x%xu" : "%uu", value.bits);
    } else if (integer_in(value) == INT32_MIN) {
        fputs("int(0x80000000u)", stream);
    } else {
        fprintf(stream, "%d", (int)integer_in(value));
    }
}

static bool is_one_value_repeated(const type *of, const cell *value) {
    bool repeated = of->form == VECTOR;
    for (uint32_t i = 1; i < of->cells && repeated; i++) {
        repeated = word_of(value[i]) == word_of(*value);
    }
    return repeated;
}

void print_value(FILE *stream, const type *of, const cell *value) {
    if (of->form == SCALAR) {
        print_cell(stream, *value);
        fputs(of->scalar == HALF ? "hf" : "", stream);
        return;
    }
    fprintf(stream, "%s(", of->name);
    uint32_t count = is_one_value_repeated(of, value) ? 1 : of->count;
    for (uint32_t i = 0; i < count; i++) {
        fputs(i > 0 ? ", " : "", stream);
        print_value(stream, part_of(of, i), value + first_cell_of_part(of, i));
    }
    fputc(')', stream);
}

static bool needs_brackets(const expression *subject) {
    if (subject->kind == LITERAL) {
        return subject->type->form == SCALAR && subject->type->scalar != UINT &&
               word_of(*subject->value) > INT32_MAX;
    }
    return subject->kind >= CHOICE || (subject->operation && is_operator(subject->operation));
}

static void print_operand(FILE *stream, const expression *subject) {
    bool brackets = needs_brackets(subject);
    fputs(brackets ? "(" : "", stream);
    print_expression(stream, subject);
    fputs(brackets ? ")" : "", stream);
}

static void print_call(FILE *stream, const char *name, const expression *subject) {
    fprintf(stream, "%s(", name);
    for (uint32_t i = 0; i < subject->count; i++) {
        fputs(i > 0 ? ", " : "", stream);
        const expression *argument = subject->operands[i];
        if (subject->operation && needs_literal(subject->operation, i)) {
            print_value(stream, argument->type, argument->value);
        } else {
            print_expression(stream, argument);
        }
    }
    fputc(')', stream);
}

static void print_infix(FILE *stream, const char *sign, const expression *subject) {
    print_operand(stream, subject->operands[0]);
    fprintf(stream, " %s ", sign);
    print_operand(stream, subject->operands[1]);
}

static void print_operation(FILE *stream, const expression *subject) {
    const char *name = subject->operation->name;
    if (ported && subject->operation->threads == QUAD && !subject->operation->macro) {
        fputs(name, stream);
        print_call(stream, "Coarse", subject);
    } else if (!is_operator(subject->operation)) {
        print_call(stream, name, subject);
    } else if (subject->count == 2) {
        print_infix(stream, name, subject);
    } else {
        fputs(name, stream);
        print_operand(stream, subject->operands[0]);
    }
}

static void print_access(FILE *stream, const expression *subject) {
    print_operand(stream, subject->operands[0]);
    if (subject->kind == INDEX) {
        fputc('[', stream);
        print_expression(stream, subject->operands[1]);
        fputc(']', stream);
    } else if (subject->kind == MEMBER) {
        fprintf(stream, ".member%u", subject->picks[0]);
    } else if (subject->kind == LENGTH) {
        fputs(".length()", stream);
    } else {
        fputc('.', stream);
        for (uint32_t i = 0; i < subject->type->cells; i++) {
            fputc("xyzw"[subject->picks[i]], stream);
        }
    }
}

static void print_change(FILE *stream, const expression *subject) {
    const char *sign = subject->operation ? subject->operation->name : "";
    if (subject->kind == PREFIX) {
        fprintf(stream, "%s%s", sign, sign);
    }
    print_expression(stream, subject->operands[0]);
    if (subject->kind == POSTFIX) {
        fprintf(stream, "%s%s", sign, sign);
    } else if (subject->kind == ASSIGNMENT) {
        fprintf(stream, " %s= ", sign);
        print_expression(stream, subject->operands[1]);
    }
}

void print_expression(FILE *stream, const expression *subject) {
    switch (subject->kind) {
    case LITERAL:
        print_literal(stream, subject);
        break;
    case VARIABLE:
        fputs(subject->variable->name, stream);
        break;
    case CONSTRUCTOR:
    case CALL:
        print_call(stream, subject->function ? subject->function->name : subject->type->name,
                   subject);
        break;
    case OPERATION:
        print_operation(stream, subject);
        break;
    case CHOICE:
        print_infix(stream, "?", subject);
        fputs(" : ", stream);
        print_operand(stream, subject->operands[2]);
        break;
    case AND:
    case OR:
        print_infix(stream, subject->kind == AND ? "&&" : "||", subject);
        break;
    case COMMA:
        print_call(stream, "", subject);
        break;
    default:
        (subject->kind >= ASSIGNMENT ? print_change : print_access)(stream, subject);
    }
}

/* `subject` may be NULL. */
static void print_between(FILE *stream, const char *before, const expression *subject,
                          const char *after) {
    fputs(before, stream);
    if (subject) {
        print_expression(stream, subject);
    }
    fputs(after, stream);
}

static void print_block(FILE *stream, const statement *first, int depth) {
    fputs("{\n", stream);
    print_statements(stream, first, depth + 1);
    fprintf(stream, "%*s}", depth * 4, "");
}

static void print_loop(FILE *stream, const statement *loop, int depth) {
    const variable *counter = loop->variable;
    fprintf(stream, "%s%s %s = 0;", loop->kind == FOR ? "for (" : "", counter->type->name,
            counter->name);
    if (loop->kind == FOR) {
        print_between(stream, " ", loop->expression, "; ");
        print_between(stream, "", loop->step, ") ");
    } else if (loop->kind == WHILE) {
        print_between(stream, " while (", loop->expression, ") ");
    } else {
        fputs(" do ", stream);
    }
    print_block(stream, loop->body, depth);
    if (loop->kind == DO) {
        print_between(stream, " while (", loop->expression, ");");
    }
}

static bool only_declares(const statement *first) {
    return !first ||
           (first->kind == DECLARATION && !first->expression && only_declares(first->next));
}

static void print_branch(FILE *stream, const statement *subject, int depth) {
    if (subject->kind == CASE) {
        const program *around = ported;
        ported = NULL;
        print_between(stream, subject->expression ? "case " : "default", subject->expression, ": ");
        ported = around;
    } else {
        print_between(stream, subject->kind == IF ? "if (" : "switch (", subject->expression, ") ");
    }
    if (subject->kind != CASE || subject->body) {
        print_block(stream, subject->body, depth);
    }
    /* glslang wants code after the last label. */
    if (subject->kind == CASE && !subject->next && only_declares(subject->body)) {
        fputs("break;", stream);
    }
    if (subject->otherwise) {
        fputs(" else ", stream);
        print_block(stream, subject->otherwise, depth);
    }
}

static void print_statement(FILE *stream, const statement *subject, int depth) {
    static const char *const words[] = {[EFFECT] = "",
                                        [BREAK] = "break",
                                        [CONTINUE] = "continue",
                                        [RETURN] = "return",
                                        [DISCARD] = "discard"};
    if (subject->kind == DECLARATION) {
        fprintf(stream, "%s %s", subject->variable->type->name, subject->variable->name);
        print_between(stream, subject->expression ? " = " : "", subject->expression, ";");
    } else if (is_loop(subject)) {
        print_loop(stream, subject, depth);
    } else if (words[subject->kind]) {
        fputs(words[subject->kind], stream);
        bool returns_value = subject->kind == RETURN && subject->expression;
        print_between(stream, returns_value ? " " : "", subject->expression, ";");
    } else {
        print_branch(stream, subject, depth);
    }
}

static void print_statements(FILE *stream, const statement *first, int depth) {
    for (const statement *at = first; at; at = at->next) {
        fprintf(stream, "%*s", depth * 4, "");
        print_statement(stream, at, depth);
        fputc('\n', stream);
    }
}

void print_body(FILE *stream, const statement *first, const program *whole) {
    ported = whole->ported ? whole : NULL;
    print_statements(stream, first, 1);
    ported = NULL;
}
