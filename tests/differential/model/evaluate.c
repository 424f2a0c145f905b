#include "evaluate.h"

#include <string.h>

/* Far more than a generated program takes; the shrinker can make a loop endless. */
enum { MAX_STEPS = 20000 };

typedef enum flow { ONWARD, BROKE, CONTINUED, RETURNED } flow;

/* The cells that an expression names. Those of a value with no variable lie in `temporary`. */
typedef struct place {
    cell *at[MAX_CELLS];
    uint32_t count;
    cell temporary[MAX_CELLS];
} place;

static struct evaluation {
    const program *program;
    uint32_t run, steps;
    expression *suspect; /* to blame for a doubt that comes now */
    bool discarded;
} now;

static void evaluate(expression *subject, cell *result);
static flow execute(const statement *first, cell *returned);

static bool is_true(expression *condition) {
    cell value = {0};
    evaluate(condition, &value);
    return value.bits != 0;
}

static uint32_t index_in_range(const expression *access, int64_t index) {
    const expression *whole = access->operands[0];
    if (index >= 0 && index < whole->type->count) {
        return (uint32_t)index;
    }
    const variable *root = root_of(whole);
    now.suspect = access->operands[1];
    doubt_unless(!root || root->storage == DRAW || root->storage == UNIFORMS ||
                 root->storage > OUTPUT);
    rely_on(GESSO_RUN_TIME);
    return index < 0 ? 0 : whole->type->count - 1;
}

static void locate(expression *subject, place *found);

static void locate_part(expression *subject, place *found) {
    locate(subject->operands[0], found);
    uint32_t part = subject->picks[0];
    if (subject->kind == INDEX) {
        cell index = {0};
        evaluate(subject->operands[1], &index);
        part = index_in_range(subject, integer_in(index));
    }
    cell *whole[MAX_CELLS];
    memcpy(whole, found->at, sizeof whole);
    uint32_t first = first_cell_of_part(subject->operands[0]->type, part);
    found->count = subject->type->cells;
    for (uint32_t i = 0; i < found->count; i++) {
        found->at[i] = whole[subject->kind == SWIZZLE ? subject->picks[i] : first + i];
    }
}

static void locate(expression *subject, place *found) {
    if (subject->kind == INDEX || subject->kind == MEMBER || subject->kind == SWIZZLE) {
        locate_part(subject, found);
        return;
    }
    cell *cells = subject->variable ? subject->variable->cells : found->temporary;
    if (!subject->variable) {
        evaluate(subject, cells);
    }
    found->count = subject->type->cells;
    for (uint32_t i = 0; i < found->count; i++) {
        found->at[i] = &cells[i];
    }
}

static void load(const place *source, cell *value) {
    for (uint32_t i = 0; i < source->count; i++) {
        value[i] = *source->at[i];
        doubt_unless(!value[i].unset);
    }
}

static void store(const place *target, const cell *value) {
    for (uint32_t i = 0; i < target->count; i++) {
        doubt_unless(!value[i].unset);
        *target->at[i] = value[i];
    }
}

/* A type of NULL is void. */
static void copy(const type *of, cell *target, const cell *source) {
    if (of) {
        memcpy(target, source, of->cells * sizeof *source);
    }
}

static void clear(const type *of, cell *cells, bool unset) {
    for (uint32_t i = 0; i < of->cells; i++) {
        cells[i] = nearest_cell(scalar_of_cell(of, i), 0);
        cells[i].unset = unset;
    }
}

static void round_halves(expression *subject, cell *value) {
    const type *of = subject->type;
    for (uint32_t i = 0; now.program->features & HALF_FLOATS && of && i < of->cells; i++) {
        if (scalar_of_cell(of, i) == HALF) {
            now.suspect = subject;
            value[i].real = in_halves(value[i].real);
        }
    }
}

static void initialise(variable *subject, expression *initialiser) {
    if (initialiser) {
        evaluate(initialiser, subject->cells);
    } else {
        clear(subject->type, subject->cells, now.program->rules == PLAIN_GLSL);
    }
}

static void construct_matrix(const type *of, cell *result, operand source) {
    uint32_t rows = of->parts[0]->cells;
    uint32_t source_rows = source.type->form == MATRIX ? source.type->parts[0]->cells : 0;
    for (uint32_t i = 0; i < of->cells; i++) {
        uint32_t column = i / rows;
        uint32_t row = i % rows;
        if (column < source.type->count && row < source_rows) {
            result[i] = source.cells[column * source_rows + row];
        } else if (column == row && source.type->form == SCALAR) {
            result[i] = converted(*source.cells, FLOAT);
        } else {
            result[i] = nearest_cell(FLOAT, column == row);
        }
    }
}

static void construct(expression *subject, cell *result) {
    cell given[MAX_CELLS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < subject->count; i++) {
        evaluate(subject->operands[i], given + count);
        count += subject->operands[i]->type->cells;
    }
    now.suspect = subject;
    const type *first = subject->operands[0]->type;
    if (subject->type->form == MATRIX && subject->count == 1 && first->form != VECTOR) {
        construct_matrix(subject->type, result, (operand){first, given});
        return;
    }
    for (uint32_t i = 0; i < subject->type->cells; i++) {
        result[i] = converted(given[count == 1 ? 0 : i], scalar_of_cell(subject->type, i));
    }
}

static void call(const function *callee, const operand *arguments, uint32_t count, cell *result) {
    for (uint32_t i = 0; i < count; i++) {
        variable *parameter = callee->parameters[i];
        copy(parameter->type, parameter->cells, arguments[i].cells);
        if (parameter->storage == OUT) {
            clear(parameter->type, parameter->cells, true);
        }
    }
    expression *caller = now.suspect;
    flow ending = execute(callee->body, result);
    now.suspect = caller;
    if (ending != RETURNED && callee->result) {
        rely_on(GESSO_RUN_TIME);
        clear(callee->result, result, false);
    }
    for (uint32_t i = 0; i < count; i++) {
        const variable *parameter = callee->parameters[i];
        copy(parameter->type, arguments[i].cells, parameter->cells);
    }
}

static bool is_read(const expression *subject, uint32_t index) {
    switch (subject->kind) {
    case OPERATION:
        return *operand_pattern(subject->operation, index) != '>';
    case CALL:
        return subject->function->parameters[index]->storage != OUT;
    default:
        return subject->operation || index > 0;
    }
}

/* Operations, calls and assignments: operands are copied in, and those that are written, out. */
static void operate(expression *subject, cell *result) {
    place places[MAX_OPERANDS] = {0};
    cell values[MAX_OPERANDS][MAX_CELLS];
    operand x[MAX_OPERANDS] = {0};
    uint32_t count = subject->count;
    for (uint32_t i = 0; i < count; i++) {
        x[i] = (operand){subject->operands[i]->type, values[i]};
        if (!is_written(subject, i)) {
            evaluate(subject->operands[i], values[i]);
            continue;
        }
        locate(subject->operands[i], &places[i]);
        now.suspect = subject;
        if (is_read(subject, i)) {
            load(&places[i], values[i]);
        }
    }
    now.suspect = subject;
    if (subject->kind == CALL) {
        call(subject->function, x, count, result);
    } else if (subject->operation) {
        apply(subject->operation, (operand){subject->type, result}, x, count);
        round_halves(subject, result);
    } else {
        copy(subject->type, result, values[1]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_written(subject, i) &&
            !(now.discarded && root_of(subject->operands[i])->storage == WORK)) {
            store(&places[i], subject->kind >= ASSIGNMENT ? result : values[i]);
        }
    }
    if (subject->kind == POSTFIX) {
        copy(subject->type, result, values[0]);
    }
}

static void read_place(expression *subject, cell *result) {
    place found = {0};
    locate(subject, &found);
    now.suspect = subject;
    load(&found, result);
}

static void evaluate(expression *subject, cell *result) {
    expression *const *x = subject->operands;
    cell unused[MAX_CELLS];
    switch (subject->kind) {
    case LITERAL:
        copy(subject->type, result, subject->value);
        round_halves(subject, result);
        return;
    case VARIABLE:
    case INDEX:
    case MEMBER:
    case SWIZZLE:
        read_place(subject, result);
        break;
    case LENGTH:
        *result = integer_cell(INT, x[0]->type->count);
        break;
    case CONSTRUCTOR:
        construct(subject, result);
        round_halves(subject, result);
        break;
    case CHOICE:
        evaluate(is_true(x[0]) ? x[1] : x[2], result);
        break;
    case AND:
        *result = bool_cell(is_true(x[0]) && is_true(x[1]));
        break;
    case OR:
        *result = bool_cell(is_true(x[0]) || is_true(x[1]));
        break;
    case COMMA:
        evaluate(x[0], unused);
        evaluate(x[1], result);
        break;
    default:
        operate(subject, result);
    }
    copy(subject->type, subject->value, result);
}

static flow execute_loop(const statement *loop, cell *returned) {
    clear(loop->variable->type, loop->variable->cells, false);
    for (bool first = true; (first && loop->kind == DO) || is_true(loop->expression);
         first = false) {
        now.suspect = loop->expression;
        doubt_unless(++now.steps < MAX_STEPS);
        flow ending = execute(loop->body, returned);
        if (ending == BROKE || ending == RETURNED) {
            return ending == BROKE ? ONWARD : RETURNED;
        }
        if (loop->step) {
            is_true(loop->step);
        }
    }
    return ONWARD;
}

static flow execute_switch(const statement *subject, cell *returned) {
    cell selector = {0};
    evaluate(subject->expression, &selector);
    const statement *entry = NULL;
    for (const statement *label = subject->body; label; label = label->next) {
        if (label->expression ? label->expression->value->bits == selector.bits : !entry) {
            entry = label;
        }
    }
    flow ending = execute(entry, returned);
    return ending == BROKE ? ONWARD : ending;
}

static flow execute_one(const statement *subject, cell *returned) {
    cell unused[MAX_CELLS];
    switch (subject->kind) {
    case DECLARATION:
        initialise(subject->variable, subject->expression);
        return ONWARD;
    case EFFECT:
        evaluate(subject->expression, unused);
        return ONWARD;
    case IF:
        return execute(is_true(subject->expression) ? subject->body : subject->otherwise, returned);
    case FOR:
    case WHILE:
    case DO:
        return execute_loop(subject, returned);
    case SWITCH:
        return execute_switch(subject, returned);
    case BREAK:
        return BROKE;
    case CONTINUE:
        return CONTINUED;
    case RETURN:
        if (subject->expression) {
            evaluate(subject->expression, returned);
        }
        return RETURNED;
    case DISCARD:
        now.discarded = true;
        return ONWARD;
    default:
        return execute(subject->body, returned);
    }
}

static flow execute(const statement *first, cell *returned) {
    flow ending = ONWARD;
    for (const statement *at = first; at && ending == ONWARD; at = at->next) {
        ending = execute_one(at, returned);
    }
    return ending;
}

static void run_program(void) {
    const program *subject = now.program;
    cell nothing[MAX_CELLS] = {0};
    for (uint32_t i = 0; i < subject->global_count; i++) {
        variable *global = subject->globals[i];
        if (global->storage < BLOCK_COUNT) {
            copy(global->type, global->cells, global->given[now.run]);
        } else {
            initialise(global, global->initialiser);
        }
    }
    if (subject->prepare) {
        execute(subject->prepare->body, nothing);
    }
    execute(subject->functions[subject->function_count - 1]->body, nothing);
    for (uint32_t i = 0; i < subject->global_count && now.discarded; i++) {
        variable *global = subject->globals[i];
        for (uint32_t j = 0; j < global->type->cells && global->storage == OUTPUT; j++) {
            global->cells[j] = nearest_cell(global->type->scalar, CLEAR_VALUE);
        }
    }
}

expression *evaluate_run(const program *subject, uint32_t run) {
    now = (struct evaluation){.program = subject, .run = run};
    return without_doubt(subject->rules, run_program) ? NULL : now.suspect;
}

/* glslang folds constants wherever they stand, and refuses a constant index out of range. */
static bool fold(expression *subject, const void *context) {
    (void)context;
    cell value[MAX_CELLS] = {0};
    if (is_constant(subject)) {
        evaluate(subject, value);
    } else if (subject->kind == INDEX && is_constant(subject->operands[1])) {
        evaluate(subject->operands[1], value);
        index_in_range(subject, integer_in(*value));
    }
    return false;
}

static void fold_program(void) {
    visit_program(now.program, fold, NULL);
}

expression *find_doubt(const program *subject) {
    for (uint32_t run = 0; run < RUNS; run++) {
        if (evaluate_run(subject, run)) {
            return now.suspect;
        }
    }
    rules for_constants = subject->rules == PLAIN_GLSL ? PLAIN_GLSL : GESSO_CONSTANT;
    return without_doubt(for_constants, fold_program) ? NULL : now.suspect;
}
