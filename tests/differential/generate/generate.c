/* A whole program: its variables, its functions, and the mending of whatever is in doubt. */
#include "generate.h"

#include "generator.h"
#include "model/evaluate.h"
#include "model/layout.h"

#include <gesso/base.h>

enum { LARGEST_MEMBER = 32, LARGEST_GLOBAL = 16, PROBES = 5, FEATURE_PROBES = 3 };

static variable *add_global(const char *prefix, const type *of, uint32_t where) {
    variable *made = new_variable(prefix, of, where);
    scope.program->globals[scope.program->global_count++] = made;
    return made;
}

static variable *add_fixture(const char *name, const type *of, uint32_t where) {
    variable *made = add_global("", of, where);
    snprintf(made->name, sizeof made->name, "%s", name);
    for (uint32_t run = 0; run < RUNS; run++) {
        made->given[run] = new_cells(of);
    }
    return made;
}

static void add_fixtures(void) {
    variable *number = add_fixture("run", vector_of(UINT, 1), DRAW);
    for (uint32_t run = 0; run < RUNS; run++) {
        number->given[run]->bits = run;
    }
    make_visible(number);
    uint32_t where = result_storage(scope.program);
    scope.floats = add_fixture("floats", array_of(vector_of(FLOAT, 4), FLOAT_TARGETS), where);
    scope.uints = add_fixture("uints", array_of(vector_of(UINT, 4), UINT_TARGETS), where);
}

static variable *add_input(const char *prefix, const type *of, block which) {
    variable *made = add_global(prefix, of, which);
    for (uint32_t run = 0; run < RUNS; run++) {
        bool differs = run == 0 || which == DRAW || which == WORK;
        made->given[run] = differs ? random_literal(of)->value : made->given[0];
    }
    return made;
}

/* So that there is always a number of each kind that no compiler knows. */
static void add_unknowns(void) {
    for (scalar kind = 0; kind < BOOL; kind++) {
        const type *of = vector_of(kind, between(2, 4));
        make_visible(one_in(3) ? add_input("uniform", of, UNIFORMS) : add_input("drawn", of, DRAW));
    }
}

static void add_members(const char *prefix, block which, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        bool open = which >= SOURCE && i + 1 == count && one_in(2);
        const type *of = random_type(open ? LARGEST_MEMBER / 3 : LARGEST_MEMBER);
        variable *made = add_input(prefix, open ? array_of(of, between(1, 3)) : of, which);
        made->open = open;
        made->row_major = one_in(2);
        if (which == DRAW && block_size(scope.program, DRAW) > GESSO_MAX_DRAW_DATA_BYTES) {
            scope.program->global_count--;
        } else {
            make_visible(made);
        }
    }
}

/* It takes at most four locations. */
static const type *random_port_type(scalar kind) {
    const type *row = vector_of(kind, between(1, 4));
    if (one_in(3)) {
        return one_in(2) ? row : random_matrix_type();
    }
    return array_of(row, between(2, 4));
}

static void add_varyings(uint32_t count) {
    uint32_t first = scope.program->global_count;
    for (uint32_t i = 0; i < count; i++) {
        variable *made = add_global("varying", random_port_type((scalar)below(BOOL)), VARYING);
        expression *source = random_place(made->type, READING, NULL, 0);
        made->initialiser = source ? source : random_literal(made->type);
    }
    for (uint32_t i = 0; i < count; i++) {
        make_visible(scope.program->globals[first + i]);
    }
}

static void add_variables(const char *prefix, storage where, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const type *of = random_type(LARGEST_GLOBAL / 2);
        variable *made = add_global(prefix, one_in(2) ? array_of(of, 2) : of, where);
        bool zeroed = where == GLOBAL && scope.program->rules != PLAIN_GLSL && one_in(4);
        made->initialiser = zeroed || where == SHARED ? NULL : random_literal(made->type);
        make_visible(made);
    }
}

/* Every thread of the group works these out, so their subgroup operations have several. */
static void add_exchanged_globals(void) {
    for (uint32_t added = 0; added < FEATURE_PROBES;) {
        const operation *candidate = pick_macro();
        overload chosen = {0};
        if (candidate->threads == GROUP && choose_overload(candidate, NULL, &chosen)) {
            variable *made = add_global("exchanged", chosen.result, GLOBAL);
            made->initialiser = random_use_of(&chosen, 1);
            make_visible(made);
            added++;
        }
    }
}

static function *begin_function(const char *name, uint32_t calls, uint32_t statements) {
    scope.function = allocate(sizeof *scope.function);
    snprintf(scope.function->name, sizeof scope.function->name, "%s", name);
    scope.calls_left = calls;
    scope.statements_left = statements;
    return scope.function;
}

static void assign_all_of(variable *target, expression *value) {
    append(&scope.function->body, new_statement(EFFECT, assignment(mention(target), NULL, value)));
}

static void add_prepare(void) {
    function *made = scope.program->prepare = begin_function("prepare", 0, 2);
    uint32_t first = scope.program->global_count;
    uint32_t visible_before = scope.visible_count;
    add_variables("common", SHARED, between(1, 2));
    for (uint32_t i = first; i < scope.program->global_count; i++) {
        variable *common = scope.program->globals[i];
        if (scope.program->rules == PLAIN_GLSL || !one_in(3)) {
            assign_all_of(common, random_literal(common->type));
        }
    }
    append(&made->body, random_statements(between(0, 2), 1));
    scope.visible_count = visible_before + scope.program->global_count - first;
}

/* Often the type of something that the program has, so that whole arrays and structs pass. */
static const type *random_passed_type(void) {
    const type *of = random_part_type(random_variable(READING)->type);
    return one_in(3) ? random_type(LARGEST_GLOBAL) : of;
}

static void add_parameters(function *subject) {
    static const storage directions[] = {IN, IN, OUT, INOUT, INOUT};
    subject->parameter_count = between(1, MAX_PARAMETERS);
    for (uint32_t i = 0; i < subject->parameter_count; i++) {
        storage direction = subject->pure ? IN : ONE_OF(directions);
        variable *made = new_variable("given", random_passed_type(), direction);
        if (direction == OUT) {
            assign_all_of(made, random_expression(made->type, 1));
        }
        subject->parameters[i] = made;
        make_visible(made);
    }
}

/* glslang lets a function end without a return, as long as it has one somewhere. */
static statement *last_return(const type *result) {
    statement *made = new_statement(RETURN, random_expression(result, 2));
    if (scope.program->rules == PLAIN_GLSL || !one_in(8)) {
        return made;
    }
    statement *guard = new_statement(IF, random_expression(vector_of(BOOL, 1), 1));
    guard->body = made;
    return guard;
}

static void add_function(void) {
    uint32_t visible_before = scope.visible_count;
    function *made = begin_function("", 1, 3);
    snprintf(made->name, sizeof made->name, "function%u", scope.names++);
    made->pure = one_in(2);
    if (made->pure || one_in(2)) {
        made->result = one_in(2) ? random_vector_type() : random_passed_type();
    }
    add_parameters(made);
    append(&made->body, random_statements(between(1, 2), 2));
    if (made->result) {
        append(&made->body, last_return(made->result));
    }
    scope.visible_count = visible_before;
    scope.program->functions[scope.program->function_count++] = made;
}

/* What is never reported, a compiler never computes. The work buffer is read back whole. */
static void report_variables(void) {
    for (uint32_t i = 0; i < scope.visible_count; i++) {
        variable *subject = scope.visible[i];
        uint32_t reports = subject->storage < GLOBAL ? 0 : 1 + (subject->type->form > VECTOR);
        while (reports > 0) {
            const type *of = random_part_type(subject->type);
            if (is_scalar_or_vector(of)) {
                append(&scope.function->body, report_of(reach(mention(subject), of, READING, 1)));
                reports--;
            }
        }
    }
}

static void add_macro_probes(void) {
    for (uint32_t tries = 0, added = 0; tries < 64 && added < FEATURE_PROBES; tries++) {
        statement *probe = random_probe(pick_macro());
        append(&scope.function->body, probe);
        added += probe != NULL;
    }
}

/* A store to each member of the work buffer, and an atomic operation. */
static void add_writes(void) {
    for (uint32_t i = 0; i < scope.program->global_count; i++) {
        variable *member = scope.program->globals[i];
        if (member->storage == WORK) {
            expression *change = random_change_of(random_part(member, WRITING, 1), 1);
            append(&scope.function->body, new_statement(EFFECT, change));
        }
    }
    const operation *atomic = pick_operation();
    while (*operand_pattern(atomic, 0) != '&') {
        atomic = pick_operation();
    }
    append(&scope.function->body, random_probe(atomic));
}

static void add_main(void) {
    program *subject = scope.program;
    function *made = begin_function("main", 3, 10);
    if (subject->stage != COMPUTE && (subject->rules == PLAIN_GLSL || !one_in(4))) {
        assign_all_of(scope.floats, uniform_literal(scope.floats->type, 0));
        assign_all_of(scope.uints, uniform_literal(scope.uints->type, 0));
    }
    if (subject->features) {
        add_macro_probes();
    }
    for (uint32_t i = 0; i < subject->function_count; i++) {
        append(&made->body, random_statements(1, 2));
        append(&made->body, random_call_statement(subject->functions[i]));
    }
    for (uint32_t i = subject->features ? FEATURE_PROBES : 0; i < PROBES; i++) {
        append(&made->body, random_probe(pick_operation()));
    }
    append(&made->body, random_statements(5 - subject->function_count, 3));
    if (subject->features & FRAGMENT_WRITES) {
        add_writes();
    }
    report_variables();
    subject->functions[subject->function_count++] = made;
}

/* Another operand often settles the doubt, and keeps the operation in the program. */
static void mend(expression *doubted) {
    uint32_t index = below(doubted->count);
    if (doubted->operation && !is_written(doubted, index) && !one_in(4)) {
        if (doubted->kind == OPERATION && needs_literal(doubted->operation, index)) {
            return; /* the doubt comes again, and another operand is tried */
        }
        doubted = doubted->operands[index];
    }
    *doubted = *tame_literal(doubted->type ? doubted->type : vector_of(INT, 1));
}

static stage stage_of_seed(uint32_t seed) {
    return (stage)(seed % 3);
}

static bool is_ported(uint32_t seed) {
    return seed % 5 < 2;
}

uint32_t features_of_seed(uint32_t seed) {
    static const uint32_t of_stage[] = {[VERTEX] = TEXTURES | TABLES | HALF_FLOATS | CLIP_DISTANCES,
                                        [FRAGMENT] = ALL_FEATURES,
                                        [COMPUTE] = TEXTURES | TABLES | HALF_FLOATS | SUBGROUPS};
    static const uint32_t mixes[7] = {
        TEXTURES, FRAGMENT_WRITES | HALF_FLOATS, FINE_DERIVATIVES | SUBGROUPS,
        FRAGMENT_WRITES | TEXTURES | TABLES,
        TEXTURES | TABLES | FINE_DERIVATIVES | SUBGROUPS | HALF_FLOATS};
    uint32_t wanted = mixes[seed % COUNT_OF(mixes)] | (is_ported(seed) ? CLIP_DISTANCES : 0);
    return wanted & of_stage[stage_of_seed(seed)];
}

/* On Mesa 22 a helper pixel reads zero from a buffer, so a program that is about quads has none. */
static void add_source(void) {
    const program *subject = scope.program;
    bool about_quads =
        subject->stage == FRAGMENT && subject->features & (FINE_DERIVATIVES | SUBGROUPS);
    uint32_t count = about_quads ? 0 : between(0, 2);
    add_members("source", SOURCE, count);
    /* A helper pixel writes nothing, so it cannot follow a program that does. */
    scope.quads_agree = count == 0 && !has_work_buffer(subject);
}

/* After the varyings, since the vertex stage cannot read what the fragment stage writes. */
static void add_work(void) {
    for (scalar kind = INT; kind <= UINT && scope.program->features & FRAGMENT_WRITES; kind++) {
        make_visible(add_input("counter", vector_of(kind, between(1, 2)), WORK));
    }
    add_members("work", WORK, has_work_buffer(scope.program) ? between(2, 4) : 0);
}

program *generate_program(uint32_t seed, rules in_force, uint32_t allowed_features) {
    free_everything();
    forget_types();
    seed_dice(seed);
    program *made = allocate(sizeof *made);
    made->stage = stage_of_seed(seed);
    uint32_t features = features_of_seed(seed) & allowed_features;
    made->clips = features & CLIP_DISTANCES;
    made->features = features & ~(uint32_t)CLIP_DISTANCES;
    made->merged = made->stage != COMPUTE && seed % 2;
    made->ported = is_ported(seed);
    made->rules = in_force;
    scope = (struct scope){.program = made};

    add_fixtures();
    add_unknowns();
    add_members("drawn", DRAW, between(0, 3));
    add_members("uniform", UNIFORMS, between(1, 2));
    add_source();
    if (made->stage == VERTEX && one_in(2)) {
        make_visible(add_input("attribute", random_port_type(FLOAT), ATTRIBUTES));
    }
    add_varyings(made->stage == FRAGMENT ? between(0, 2) : 0);
    add_work();
    scope.halves = made->features & HALF_FLOATS;
    add_variables("constant", CONSTANT, between(0, 2));
    if (made->stage == COMPUTE && made->features & SUBGROUPS) {
        add_exchanged_globals();
    }
    if (made->stage == COMPUTE) {
        add_prepare();
    }
    add_variables("global", GLOBAL, between(0, 2));
    for (uint32_t left = between(0, 2); left > 0; left--) {
        add_function();
    }
    add_main();
    for (expression *doubted = find_doubt(made); doubted; doubted = find_doubt(made)) {
        mend(doubted);
    }
    return made;
}
