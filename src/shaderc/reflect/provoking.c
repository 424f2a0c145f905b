/*
 * Follows what differs from vertex to vertex through a vertex stage. OpenGL ES takes flat varyings
 * from the last vertex, and its backend need reorder only the draws where that would show.
 */
#include "shaderc/reflect/shader.h"

/* A round follows values once through the code. More would take quadratic time. */
enum { MAX_ROUNDS = 64 };

typedef struct spread {
    const gso_module *module;
    bool *differs; /* by id: a value, what a variable holds, or what a function returns */
    bool grew;
    bool branches; /* on a value that differs, after which anything may */
} spread;

static void mark(spread *state, SpvId id) {
    state->grew |= !state->differs[id];
    state->differs[id] = true;
}

static void mark_pointee(spread *state, SpvId pointer) {
    mark(state, gso_origin(state->module, pointer)->id);
}

static bool has_operand_that_differs(const spread *state, const gso_instruction *instruction) {
    for (uint32_t i = 0; i < instruction->count; i++) {
        SpvId id = instruction->operands[i];
        if (!gso_is_literal(instruction->op, i) && id < state->module->id_count &&
            state->differs[id]) {
            return true;
        }
    }
    return false;
}

/* glslang passes variables by pointer, so values go both ways. */
static void follow_call(spread *state, const gso_instruction *call) {
    const gso_instruction *parameter = gso_definition(state->module, call->operands[0])->next;
    for (uint32_t i = 1; i < call->count; i++, parameter = parameter->next) {
        if (state->differs[call->operands[i]]) {
            mark(state, parameter->id);
        }
        if (state->differs[parameter->id] &&
            gso_type_of(state->module, parameter->id)->op == SpvOpTypePointer) {
            mark_pointee(state, call->operands[i]);
        }
    }
}

static void follow(spread *state, const gso_instruction *instruction, SpvId function) {
    SpvOp op = instruction->op;
    if (op == SpvOpFunctionCall) {
        follow_call(state, instruction);
    }
    if (!has_operand_that_differs(state, instruction)) {
        return;
    }
    state->branches |= op == SpvOpBranchConditional || op == SpvOpSwitch;
    if (op == SpvOpStore) {
        mark_pointee(state, instruction->operands[0]);
    } else if (op == SpvOpReturnValue) {
        mark(state, function);
    }
    if (instruction->id) {
        mark(state, instruction->id);
    }
}

static spread follow_inputs(const gso_module *module) {
    spread state = {module, GSO_NEW(module->job, bool, module->id_count), true, false};
    SpvId instance = gso_find_builtin(module, SpvBuiltInInstanceIndex);
    SpvId draw = gso_find_builtin(module, SpvBuiltInDrawIndex);
    GSO_EACH(global, module->globals) {
        if (gso_is_variable(global, SpvStorageClassInput) && global->id != instance &&
            global->id != draw) {
            mark(&state, global->id);
        }
    }
    for (int round = 0; round < MAX_ROUNDS && state.grew && !state.branches; round++) {
        state.grew = false;
        SpvId function = 0;
        GSO_EACH(instruction, module->code) {
            function = instruction->op == SpvOpFunction ? instruction->id : function;
            follow(&state, instruction, function);
        }
    }
    return state;
}

bool gso_flat_outputs_can_differ(const gso_unit *vertex) {
    spread state = follow_inputs(vertex->module);
    for (size_t location = 0; location < GSO_MAX_VARYINGS; location++) {
        const gso_port *output = &vertex->outputs[location];
        if (output->used && output->interpolation >> SpvDecorationFlat & 1 &&
            (state.grew || state.branches || state.differs[output->variable])) {
            return true;
        }
    }
    return false;
}
