/* Drivers inline every call, and Direct3D keeps a thread's arrays in 4096 registers. */
#include "shaderc/front/shader_limits.h"
#include "shaderc/spirv/flow.h"

/* Of a function, with all that it calls. */
typedef struct cost {
    uint64_t instructions;
    uint32_t loop_depth;
    uint64_t elements; /* of the arrays that exist at one time */
    uint64_t largest;  /* of those arrays */
    const gso_instruction *largest_variable;
} cost;

typedef struct meter {
    gso_job *job;
    const gso_unit *unit;
    uint64_t *elements; /* by the id of a type */
    bool *has_array;    /* likewise */
    cost **functions;   /* by id */
} meter;

static void measure_type(const meter *run, const gso_instruction *type) {
    uint64_t elements = type->op == SpvOpTypeMatrix ? type->operands[1] : 1;
    if (type->op == SpvOpTypeArray) {
        uint32_t length = 1;
        gso_constant_value(run->unit->module, type->operands[1], &length);
        elements = length * run->elements[type->operands[0]];
        run->has_array[type->id] = true;
    } else if (type->op == SpvOpTypeStruct) {
        elements = 0;
        for (uint32_t i = 0; i < type->count; i++) {
            elements += run->elements[type->operands[i]];
            run->has_array[type->id] |= run->has_array[type->operands[i]];
        }
    }
    run->elements[type->id] = GSO_MIN(elements, UINT32_MAX);
}

static void add_storage(cost *total, cost more) {
    total->elements += more.elements;
    if (more.largest > total->largest) {
        total->largest = more.largest;
        total->largest_variable = more.largest_variable;
    }
}

static void add_variable(const meter *run, cost *total, const gso_instruction *variable) {
    const gso_module *module = run->unit->module;
    SpvId type = gso_pointee(module, variable->id)->id;
    uint64_t elements = run->elements[type];
    /* glslang's own copies of an argument or a constant table, which drivers do not make. */
    bool is_copy =
        gso_is_listed("param arg indexable", gso_name_of(module, variable->id, GSO_WHOLE));
    if (run->has_array[type] && (!is_copy || elements > GSO_MAX_ELEMENTS)) {
        add_storage(
            total, (cost){.elements = elements, .largest = elements, .largest_variable = variable});
    }
}

static void limit_function(gso_job *job, const gso_instruction *function) {
    uint32_t branches = 0;
    uint32_t locals = 0;
    for (const gso_instruction *at = function; at->op != SpvOpFunctionEnd; at = at->next) {
        branches += at->op == SpvOpSelectionMerge || at->op == SpvOpLoopMerge;
        locals += at->op == SpvOpVariable;
        if (branches > GSO_MAX_BRANCHES) {
            gso_job_fail(job, at->place, "a function can have at most %d branches and loops",
                         GSO_MAX_BRANCHES);
        }
        if (locals > GSO_MAX_LOCALS) {
            gso_job_fail(job, function->place,
                         "a function can have at most %d variables, with one for each argument "
                         "that it passes",
                         GSO_MAX_LOCALS);
        }
        if (at->op == SpvOpFunctionCall && at->count - 1 > GSO_MAX_PARAMETERS) {
            gso_job_fail(job, at->place, "a function can have at most %d parameters",
                         GSO_MAX_PARAMETERS);
        }
    }
}

static uint32_t count_loops(const gso_construct *open) {
    uint32_t count = 0;
    for (; open; open = open->outer) {
        count += open->merge->op == SpvOpLoopMerge;
    }
    return count;
}

static void limit_inlined(gso_job *job, const cost *total, gso_place place) {
    bool dxbc = job->languages & 1U << GSO_LANGUAGE_DXBC;
    int most = dxbc ? GSO_MAX_DXBC_INSTRUCTIONS : GSO_MAX_INLINED_INSTRUCTIONS;
    if (total->instructions > (uint64_t)most) {
        gso_job_fail(job, place,
                     "a stage can have at most %d instructions once every call is inlined, as %s",
                     most, dxbc ? "Direct3D's compiler does" : "drivers do");
    }
    if (dxbc && total->loop_depth > GSO_MAX_DXBC_LOOP_DEPTH) {
        gso_job_fail(job, place,
                     "for Direct3D, loops can nest at most %d deep, with those in the functions "
                     "that they call",
                     GSO_MAX_DXBC_LOOP_DEPTH);
    }
}

static const cost *measure_function(const meter *run, SpvId function) {
    if (run->functions[function]) {
        return run->functions[function];
    }
    limit_function(run->job, gso_definition(run->unit->module, function));
    cost *total = run->functions[function] = GSO_NEW(run->job, cost, 1);
    cost deepest = {0};
    gso_construct *open = NULL;
    for (gso_instruction *at = gso_definition(run->unit->module, function);
         at->op != SpvOpFunctionEnd; at = at->next) {
        open = gso_construct_at(run->unit->module, open, at);
        total->instructions++;
        if (at->op == SpvOpVariable) {
            add_variable(run, total, at);
        } else if (at->op == SpvOpLoopMerge) {
            total->loop_depth = GSO_MAX(total->loop_depth, count_loops(open));
        } else if (at->op == SpvOpFunctionCall) {
            const cost *callee = measure_function(run, at->operands[0]);
            total->instructions += callee->instructions;
            total->loop_depth = GSO_MAX(total->loop_depth, count_loops(open) + callee->loop_depth);
            deepest = callee->elements > deepest.elements ? *callee : deepest;
        }
        limit_inlined(run->job, total, at->place);
    }
    add_storage(total, deepest);
    return total;
}

/* SPIR-V has no line for a local variable, so that of its first use stands in. */
static gso_place place_of(const gso_unit *unit, const gso_instruction *variable, const char *name) {
    if (gso_is_variable(variable, SpvStorageClassPrivate)) {
        return gso_find_declaration(&unit->tokens, name)->place;
    }
    for (const gso_instruction *use = variable; use->op != SpvOpFunctionEnd; use = use->next) {
        bool takes_pointer =
            use->op == SpvOpAccessChain || use->op == SpvOpLoad || use->op == SpvOpStore;
        if (takes_pointer && use->operands[0] == variable->id) {
            return use->place;
        }
    }
    return variable->place;
}

static void limit_storage(const meter *run, cost total) {
    if (total.largest_variable && total.elements > GSO_MAX_ELEMENTS) {
        const char *name = gso_name_of(run->unit->module, total.largest_variable->id, GSO_WHOLE);
        gso_job_fail(run->job, place_of(run->unit, total.largest_variable, name),
                     "with '%s', local and global arrays hold %llu elements at one time; the limit "
                     "is %d, so use a buffer",
                     name, (unsigned long long)total.elements, GSO_MAX_ELEMENTS);
    }
}

void gso_limit_code(gso_job *job, const gso_unit *unit, size_t *instructions) {
    const gso_module *module = unit->module;
    struct gso_allocation *mark = job->memory;
    meter run = {job, unit, GSO_NEW(job, uint64_t, module->id_count),
                 GSO_NEW(job, bool, module->id_count), GSO_NEW(job, cost *, module->id_count)};
    cost total = {0};
    GSO_EACH(global, module->globals) {
        measure_type(&run, global);
        if (gso_is_variable(global, SpvStorageClassPrivate)) {
            add_variable(&run, &total, global);
        }
        ++*instructions;
    }
    add_storage(&total, *measure_function(&run, module->main));
    limit_storage(&run, total);
    gso_job_rewind(job, mark, NULL);

    GSO_EACH(instruction, module->code) {
        ++*instructions;
    }
    if (*instructions > GSO_MAX_PROGRAM_INSTRUCTIONS) {
        gso_job_fail(job, unit->tokens.start.place,
                     "all stages and variants together can have at most %d instructions",
                     GSO_MAX_PROGRAM_INSTRUCTIONS);
    }
}
