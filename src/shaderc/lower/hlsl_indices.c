/*
 * Picking a component or a column at run time. Microsoft's compiler refuses to store to one, and
 * reads one by multiplying the others by zero, which gives NaN if any is infinite.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/flow.h"
#include "shaderc/spirv/maths.h"

/* The first operand of a chain that picks so, or 0; and from how many. */
static uint32_t find_choice(const gso_module *module, const gso_instruction *chain,
                            uint32_t *choices) {
    const gso_instruction *type = gso_pointee(module, chain->operands[0]);
    for (uint32_t i = 1; i < chain->count; i++) {
        uint32_t member = 0;
        bool constant = gso_constant_value(module, chain->operands[i], &member);
        if (!constant && (type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix)) {
            *choices = gso_part_count(module, type);
            return i;
        }
        type = gso_part_type(module, type, member);
    }
    return 0;
}

/* A copy of a chain that is in no list, with a constant as one of its indices. */
static gso_instruction with_choice(gso_module *module, const gso_instruction *chain,
                                   uint32_t operand, uint32_t choice) {
    gso_instruction fixed = *chain;
    fixed.operands = gso_job_copy(module->job, chain->operands, chain->count * sizeof(SpvId));
    fixed.operands[operand] = gso_uint(module, choice);
    return fixed;
}

static SpvId emit_chain(gso_module *module, const gso_instruction *chain) {
    return gso_emit(module, SpvOpAccessChain, chain->type, chain->operands, chain->count);
}

static SpvId is_chosen(gso_module *module, SpvId index, uint32_t choice) {
    maths in = maths_of(module, index);
    return test(in, SpvOpIEqual, index, number(in, choice));
}

/* `value` if the index is `choice`, and otherwise what was picked before, if anything. */
static SpvId pick(gso_module *module, SpvId index, uint32_t choice, SpvId value, SpvId before) {
    return before ? GSO_EMIT(module, SpvOpSelect, gso_type_of(module, value)->id,
                             is_chosen(module, index, choice), value, before)
                  : value;
}

static SpvId emit_load(gso_module *module, const gso_instruction *chain) {
    uint32_t choices = 0;
    uint32_t operand = find_choice(module, chain, &choices);
    SpvId picked = operand ? 0 : gso_emit_load(module, emit_chain(module, chain));
    for (uint32_t choice = 0; choice < choices; choice++) {
        gso_instruction fixed = with_choice(module, chain, operand, choice);
        picked = pick(module, chain->operands[operand], choice, emit_load(module, &fixed), picked);
    }
    return picked;
}

static SpvId emit_extract(gso_module *module, const gso_instruction *extract) {
    SpvId vector = extract->operands[0];
    SpvId picked = 0;
    for (uint32_t choice = 0; choice < gso_type_of(module, vector)->operands[1]; choice++) {
        SpvId value = gso_emit_part(module, vector, choice);
        picked = pick(module, extract->operands[1], choice, value, picked);
    }
    return picked;
}

/*
 * A store or an atomic, with a branch for each choice, so that it touches no other component of
 * shared memory. `result` is a variable for what an atomic gives.
 */
static void emit_write(gso_module *module, gso_instruction *write, const gso_instruction *chain,
                       SpvId result) {
    uint32_t choices = 0;
    uint32_t operand = find_choice(module, chain, &choices);
    if (operand == 0) {
        write->operands[0] = emit_chain(module, chain);
        SpvId old = gso_emit(module, write->op, write->type, write->operands, write->count);
        if (result) {
            GSO_EMIT(module, SpvOpStore, 0, result, old);
        }
    }
    for (uint32_t choice = 0; choice < choices; choice++) {
        gso_instruction fixed = with_choice(module, chain, operand, choice);
        SpvId begun = gso_begin_if(module, is_chosen(module, chain->operands[operand], choice));
        emit_write(module, write, &fixed, result);
        gso_end_if(module, begun);
    }
}

/* A buffer is addressed by the byte, so any index will do there. */
static bool makes_choice(const gso_module *module, const gso_instruction *chain) {
    uint32_t choices = 0;
    return chain->op == SpvOpAccessChain && find_choice(module, chain, &choices) &&
           !gso_is_variable(gso_origin(module, chain->id), SpvStorageClassUniform);
}

static void lower_access(gso_module *module, gso_instruction *access) {
    const gso_instruction *chain = gso_definition(module, access->operands[0]);
    if (!makes_choice(module, chain)) {
        return;
    }
    if (access->op == SpvOpLoad) {
        gso_replace(module, emit_load(module, chain));
    } else if (access->type) {
        SpvId result = gso_variable(module, SpvStorageClassPrivate, access->type);
        emit_write(module, access, chain, result);
        gso_replace(module, gso_emit_load(module, result));
    } else {
        emit_write(module, access, chain, 0);
        gso_remove(access);
    }
}

void gso_lower_hlsl_indices(gso_module *module) {
    GSO_EACH(use, module->code) {
        module->cursor = use;
        if (use->op == SpvOpVectorExtractDynamic) {
            gso_replace(module, emit_extract(module, use));
        } else if (use->op == SpvOpLoad || gso_is_write(use)) {
            lower_access(module, use);
        }
    }
}
