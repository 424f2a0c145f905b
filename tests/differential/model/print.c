/* The declarations of a program, and the stages around its code. */
#include "print.h"

#include "arena.h"

static bool has_part(expression *visited, const void *part) {
    return visited->type && is_part_of(part, visited->type);
}

static bool declares_part(const statement *first, const type *part) {
    for (const statement *at = first; at; at = at->next) {
        if ((at->variable && is_part_of(part, at->variable->type)) ||
            declares_part(at->body, part) || declares_part(at->otherwise, part)) {
            return true;
        }
    }
    return false;
}

static bool function_needs(const function *subject, const type *part) {
    bool needed = subject->result && is_part_of(part, subject->result);
    for (uint32_t i = 0; i < subject->parameter_count; i++) {
        needed |= is_part_of(part, subject->parameters[i]->type);
    }
    return needed || declares_part(subject->body, part);
}

static bool program_needs(const program *subject, const type *part) {
    bool needed = subject->prepare && function_needs(subject->prepare, part);
    for (uint32_t i = 0; i < subject->global_count; i++) {
        needed |= is_part_of(part, subject->globals[i]->type);
    }
    for (uint32_t i = 0; i < subject->function_count; i++) {
        needed |= function_needs(subject->functions[i], part);
    }
    return needed || visit_program(subject, has_part, part);
}

static void print_structs(FILE *stream, const program *subject) {
    for (const type *known = first_type(); known; known = known->next) {
        if (known->form == STRUCT && program_needs(subject, known)) {
            fprintf(stream, "struct %s {", known->name);
            for (uint32_t i = 0; i < known->count; i++) {
                fprintf(stream, " %s member%u;", known->parts[i]->name, i);
            }
            fputs(" };\n", stream);
        }
    }
}

static void print_block(FILE *stream, const program *subject, block which) {
    static const char *const openings[BLOCK_COUNT] = {
        [DRAW] = "layout(push_constant) uniform Draw {",
        [UNIFORMS] = "layout(binding = 0) uniform Uniforms {",
        [SOURCE] = "layout(binding = 0) readonly buffer Source {",
        [WORK] = "layout(binding = 1) buffer Work {"};
    /* These come to the same slots. */
    static const char *const in_sets[BLOCK_COUNT] = {
        [UNIFORMS] = "layout(set = 0, binding = 9) uniform Uniforms {",
        [SOURCE] = "layout(set = 2, binding = 1) readonly buffer Source {"};
    const char *opening = subject->ported && in_sets[which] ? in_sets[which] : openings[which];
    for (uint32_t i = 0; i < subject->global_count; i++) {
        const variable *member = subject->globals[i];
        if (member->storage == which) {
            bool by_rows = member->row_major && holds_matrix(member->type);
            const type *of = member->open ? member->type->parts[0] : member->type;
            fprintf(stream, "%s %s%s %s%s;", opening, by_rows ? "layout(row_major) " : "", of->name,
                    member->name, member->open ? "[]" : "");
            opening = "";
        }
    }
    fputs(*opening ? "" : " };\n", stream);
}

static void print_ports(FILE *stream, const program *subject, uint32_t where,
                        const char *qualifiers, const char *prefix) {
    uint32_t location = where == ATTRIBUTES ? 1 : 0;
    for (uint32_t i = 0; i < subject->global_count; i++) {
        const variable *port = subject->globals[i];
        if (port->storage == where) {
            if (!subject->ported) {
                fprintf(stream, "layout(location = %u) ", location);
            }
            fprintf(stream, "%s %s %s%s;\n", qualifiers, port->type->name, prefix, port->name);
            location += is_scalar_or_vector(port->type) ? 1 : port->type->count;
        }
    }
}

/* Each variable of that storage, with what it starts as. */
static void print_globals(FILE *stream, const program *subject, storage where, const char *before) {
    for (uint32_t i = 0; i < subject->global_count; i++) {
        const variable *global = subject->globals[i];
        if (global->storage != where) {
            continue;
        }
        fputs(before, stream);
        if (where != VARYING) {
            fprintf(stream, "%s ", global->type->name);
        }
        fputs(global->name, stream);
        if (global->initialiser) {
            fputs(" = ", stream);
            print_expression(stream, global->initialiser);
        }
        fputs(";\n", stream);
    }
}

static void print_function(FILE *stream, const function *subject, const program *whole,
                           const char *opening) {
    static const char *const directions[] = {[IN] = "", [OUT] = "out ", [INOUT] = "inout "};
    fprintf(stream, "%s %s(", subject->result ? subject->result->name : "void", subject->name);
    for (uint32_t i = 0; i < subject->parameter_count; i++) {
        const variable *parameter = subject->parameters[i];
        fprintf(stream, "%s%s%s %s", i > 0 ? ", " : "", directions[parameter->storage],
                parameter->type->name, parameter->name);
    }
    fprintf(stream, ") {\n%s", opening);
    print_body(stream, subject->body, whole);
    fputs("}\n", stream);
}

static bool is_use_of(expression *visited, const void *used) {
    return visited->operation == used;
}

static void print_macros(FILE *stream, const program *subject, const operation *table,
                         const char *declarations) {
    for (const operation *at = table; at->name; at++) {
        if (visit_program(subject, is_use_of, at)) {
            fprintf(stream, "%s#define %s%s\n", declarations, at->name, at->macro);
            declarations = "";
        }
    }
}

static void print_code(FILE *stream, const program *subject, const char *opening_of_main) {
    print_macros(stream, subject, lookups, picture_declarations);
    print_macros(stream, subject, exchanges, exchange_declarations);
    print_globals(stream, subject, CONSTANT, "const ");
    print_globals(stream, subject, SHARED, "shared ");
    print_globals(stream, subject, GLOBAL, "");
    if (subject->prepare) {
        print_function(stream, subject->prepare, subject, "");
    }
    for (uint32_t i = 0; i < subject->function_count; i++) {
        bool is_main = i + 1 == subject->function_count;
        print_function(stream, subject->functions[i], subject, is_main ? opening_of_main : "");
    }
}

/* Each run is a point on a pixel of its own, and so has each place in a quad. */
_Static_assert(RUNS == 4, "the GLSL here is written for four runs");
static const char vertex_start[] = "#pragma gesso vertex\nlayout(location = 0) in vec4 position;\n";
#define PLACING "    gl_Position = position + vec4(run % 2 - 0.5, 0.5 - run / 2, 0, 0);\n"

static const char *placing(const program *subject) {
    return subject->clips ? PLACING "    gl_ClipDistance[1] = position.w;\n" : PLACING;
}

static void print_vertex_test(FILE *stream, const program *subject) {
    fputs(vertex_start, stream);
    print_ports(stream, subject, ATTRIBUTES, "in", "");
    print_ports(stream, subject, OUTPUT, "flat out", "");
    print_code(stream, subject, placing(subject));
    fputs("#pragma gesso fragment\n", stream);
    print_ports(stream, subject, OUTPUT, "flat in", "");
    print_ports(stream, subject, OUTPUT, "out", "shown_");
    fputs("void main() { shown_floats = floats; shown_uints = uints; }\n", stream);
}

static void print_fragment_test(FILE *stream, const program *subject) {
    fputs(vertex_start, stream);
    print_ports(stream, subject, VARYING, "flat out", "");
    fprintf(stream, "void main() {\n%s", placing(subject));
    print_globals(stream, subject, VARYING, "    ");
    fputs("}\n#pragma gesso fragment\n", stream);
    print_ports(stream, subject, VARYING, "flat in", "");
    print_ports(stream, subject, OUTPUT, "out", "");
    /* An output that is never mentioned would leave its target as it was, and not be zero. */
    print_code(stream, subject, "    floats[0] = floats[0];\n    uints[0] = uints[0];\n");
}

static void print_compute_test(FILE *stream, const program *subject) {
    fputs("#pragma gesso compute\nlayout(local_size_x = 2, local_size_y = 2) in;\n", stream);
    print_code(stream, subject,
               "    if (gl_LocalInvocationIndex == 1) prepare();\n"
               "    barrier();\n"
               "    if (gl_LocalInvocationIndex != run) return;\n");
}

static void print_extensions(FILE *stream, uint32_t features) {
    static const struct {
        feature needed_by;
        const char *name;
    } extensions[] = {{TEXTURES, "EXT_samplerless_texture_functions"},
                      {HALF_FLOATS, "EXT_shader_explicit_arithmetic_types_float16"},
                      {SUBGROUPS, "KHR_shader_subgroup_vote"},
                      {SUBGROUPS, "KHR_shader_subgroup_arithmetic"},
                      {SUBGROUPS, "KHR_shader_subgroup_ballot"},
                      {SUBGROUPS, "KHR_shader_subgroup_shuffle"},
                      {SUBGROUPS, "KHR_shader_subgroup_shuffle_relative"},
                      {SUBGROUPS, "KHR_shader_subgroup_quad"}};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (features & extensions[i].needed_by) {
            fprintf(stream, "#extension GL_%s : require\n", extensions[i].name);
        }
    }
}

void print_program(FILE *stream, const program *subject) {
    static void (*const stages[])(FILE *, const program *) = {[VERTEX] = print_vertex_test,
                                                              [FRAGMENT] = print_fragment_test,
                                                              [COMPUTE] = print_compute_test};
    fputs(subject->ported ? "#version 460\n" : "", stream);
    print_extensions(stream, subject->features);
    if (subject->ported) {
        print_special_constants(stream);
    }
    print_structs(stream, subject);
    for (block which = 0; which < BLOCK_COUNT; which++) {
        if (which != ATTRIBUTES) {
            print_block(stream, subject, which);
        }
    }
    fputs(subject->stage == COMPUTE || subject->merged ? "" : "#pragma gesso no_merge\n", stream);
    stages[subject->stage](stream, subject);
}

void print_inputs(FILE *stream, const program *subject, uint32_t run) {
    for (uint32_t i = 0; i < subject->global_count; i++) {
        const variable *member = subject->globals[i];
        if (member->storage < BLOCK_COUNT) {
            fprintf(stream, "// %s = ", member->name);
            print_value(stream, member->type, member->given[run]);
            fputc('\n', stream);
        }
    }
}
