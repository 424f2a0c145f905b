/* Copies functions, so that a sampler which was passed to them is named in them instead. */
#include "module.h"

#include <string.h>

/* The copy of `function` whose parameter for a call's `operand` is `variable`. */
typedef struct specialisation {
    SpvId function;
    uint32_t operand;
    SpvId variable;
    SpvId copy;
} specialisation;

bool gso_is_literal(SpvOp op, uint32_t operand) {
    switch (op) {
    case SpvOpFunction:
    case SpvOpVariable:
        return operand == 0;
    case SpvOpExtInst:
        return operand == 1;
    case SpvOpLoad:
    case SpvOpArrayLength:
    case SpvOpCompositeExtract:
    case SpvOpSelectionMerge:
        return operand >= 1;
    case SpvOpStore:
    case SpvOpCompositeInsert:
    case SpvOpVectorShuffle:
    case SpvOpLoopMerge:
        return operand >= 2;
    case SpvOpSwitch:
        return operand >= 2 && operand % 2 == 0;
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod:
    case SpvOpImageFetch:
        return operand == 2;
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSampleProjDrefExplicitLod:
    case SpvOpImageGather:
        return operand == 3;
    default:
        return false;
    }
}

static void remove_operand(gso_instruction *instruction, uint32_t operand) {
    uint32_t *at = instruction->operands + operand;
    memmove(at, at + 1, (--instruction->count - operand) * sizeof *at);
}

static SpvId type_without(gso_module *module, SpvId function_type, uint32_t operand) {
    gso_instruction type = *gso_definition(module, function_type);
    type.operands = gso_job_copy(module->job, type.operands, type.count * sizeof *type.operands);
    remove_operand(&type, operand);
    return gso_declare_once(module, SpvOpTypeFunction, 0, type.operands, type.count);
}

/* `renamed` has the new id for each old one, or 0. */
static void rename_in_copy(gso_module *module, gso_instruction *copy, const SpvId *renamed) {
    for (; copy != &module->code; copy = copy->next) {
        for (uint32_t i = 0; i < copy->count; i++) {
            if (!gso_is_literal(copy->op, i) && renamed[copy->operands[i]]) {
                copy->operands[i] = renamed[copy->operands[i]];
            }
        }
    }
}

static SpvId copy_function(gso_module *module, specialisation wanted) {
    SpvId *renamed = GSO_NEW(module->job, SpvId, module->id_count);
    const gso_instruction *old = gso_definition(module, wanted.function);
    for (uint32_t position = 0; old->op != SpvOpFunctionEnd; position++, old = old->next) {
        if (position == wanted.operand) {
            renamed[old->id] = wanted.variable;
            continue;
        }
        gso_instruction *copy =
            gso_insert(module, &module->code, old->op, old->type, old->operands, old->count);
        if (old->id) {
            renamed[old->id] = gso_give_id(module, copy);
            if (gso_is_decorated(module, old->id, GSO_WHOLE, SpvDecorationNoContraction)) {
                GSO_DECORATE(module, copy->id, SpvDecorationNoContraction);
            }
        }
    }
    gso_insert(module, &module->code, SpvOpFunctionEnd, 0, NULL, 0);

    gso_instruction *function = gso_definition(module, renamed[wanted.function]);
    rename_in_copy(module, function, renamed);
    function->operands[1] = type_without(module, function->operands[1], wanted.operand);
    return function->id;
}

static bool is_called(const gso_module *module, SpvId function) {
    GSO_EACH(call, module->code) {
        if (call->op == SpvOpFunctionCall && call->operands[0] == function) {
            return true;
        }
    }
    return function == module->main;
}

/* Returns whether there were any. */
static bool remove_uncalled_functions(gso_module *module) {
    bool removed = false;
    bool removing = false;
    GSO_EACH(instruction, module->code) {
        if (instruction->op == SpvOpFunction) {
            removing = !is_called(module, instruction->id);
            removed |= removing;
        }
        if (removing) {
            module->definitions[instruction->id] = NULL;
            gso_remove(instruction);
        }
    }
    return removed;
}

void gso_stop_passing(gso_module *module, SpvId variable) {
    specialisation *made = NULL;
    size_t count = 0;
    /* Copies go at the end, so this comes to their calls too. */
    GSO_EACH(call, module->code) {
        for (uint32_t i = call->op == SpvOpFunctionCall ? call->count - 1 : 0; i > 0; i--) {
            if (call->operands[i] != variable) {
                continue;
            }
            size_t at = 0;
            while (at < count &&
                   (made[at].function != call->operands[0] || made[at].operand != i)) {
                at++;
            }
            if (at == count) {
                *GSO_APPEND(module->job, made, count) =
                    (specialisation){call->operands[0], i, variable, 0};
                made[at].copy = copy_function(module, made[at]);
            }
            call->operands[0] = made[at].copy;
            remove_operand(call, i);
        }
    }
    while (remove_uncalled_functions(module)) {
    }
}
