/* Copies functions, so that a sampler or an array which was passed to them is named in them
 * instead. */
#include "shaderc/spirv/module.h"

#include <string.h>

/* A copy of `function` whose parameter for a call's `operand` is `variable`. */
typedef struct specialisation {
    SpvId function;
    uint32_t operand;
    SpvId variable;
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
    case SpvOpImageDrefGather:
        return operand == 3;
    case SpvOpGroupNonUniformBallotBitCount:
        return operand == 1;
    default:
        return op >= SpvOpGroupNonUniformIAdd && op <= SpvOpGroupNonUniformLogicalXor &&
               operand == 1;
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

/* The definition that an old id has in a copy, or NULL. */
static void **renamed_to(gso_module *module, gso_table *renamed, SpvId old) {
    return gso_table_slot(module->job, renamed, GESSO_BYTES(old));
}

static void rename_in_copy(gso_module *module, gso_instruction *copy, gso_table *renamed) {
    for (; copy != &module->code; copy = copy->next) {
        for (uint32_t i = 0; i < copy->count; i++) {
            const gso_instruction *definition = *renamed_to(module, renamed, copy->operands[i]);
            if (definition && !gso_is_literal(copy->op, i)) {
                copy->operands[i] = definition->id;
            }
        }
    }
}

static gso_instruction *copy_function(gso_module *module, specialisation wanted) {
    gso_table renamed = {0};
    const gso_instruction *old = gso_definition(module, wanted.function);
    for (uint32_t position = 0; old->op != SpvOpFunctionEnd; position++, old = old->next) {
        if (position == wanted.operand) {
            *renamed_to(module, &renamed, old->id) = gso_definition(module, wanted.variable);
            continue;
        }
        gso_instruction *copy =
            gso_insert(module, &module->code, old->op, old->type, old->operands, old->count);
        copy->place = old->place;
        if (old->id) {
            gso_give_id(module, copy);
            *renamed_to(module, &renamed, old->id) = copy;
            if (gso_is_decorated(module, old->id, GSO_WHOLE, SpvDecorationNoContraction)) {
                GSO_DECORATE(module, copy->id, SpvDecorationNoContraction);
            }
        }
    }
    gso_insert(module, &module->code, SpvOpFunctionEnd, 0, NULL, 0);

    gso_instruction *function = *renamed_to(module, &renamed, wanted.function);
    rename_in_copy(module, function, &renamed);
    function->operands[1] = type_without(module, function->operands[1], wanted.operand);
    return function;
}

static void mark_called(const gso_module *module, SpvId function, bool *called) {
    called[function] = true;
    for (const gso_instruction *at = gso_definition(module, function); at->op != SpvOpFunctionEnd;
         at = at->next) {
        if (at->op == SpvOpFunctionCall && !called[at->operands[0]]) {
            mark_called(module, at->operands[0], called);
        }
    }
}

static void remove_uncalled_functions(gso_module *module) {
    bool *called = GSO_NEW(module->job, bool, module->id_count);
    mark_called(module, module->main, called);
    bool removing = false;
    GSO_EACH(instruction, module->code) {
        if (instruction->op == SpvOpFunction) {
            removing = !called[instruction->id];
        }
        if (removing) {
            module->definitions[instruction->id] = NULL;
            gso_remove(instruction);
        }
    }
}

void gso_stop_passing(gso_module *module, SpvId variable) {
    gso_table copies = {0};
    /* Copies go at the end, so this comes to their calls too. */
    GSO_EACH(call, module->code) {
        for (uint32_t i = call->op == SpvOpFunctionCall ? call->count - 1 : 0; i > 0; i--) {
            if (call->operands[i] != variable) {
                continue;
            }
            specialisation wanted = {call->operands[0], i, variable};
            void **copy = gso_table_slot(module->job, &copies, GESSO_BYTES(wanted));
            if (!*copy) {
                *copy = copy_function(module, wanted);
            }
            call->operands[0] = ((const gso_instruction *)*copy)->id;
            remove_operand(call, i);
        }
    }
    remove_uncalled_functions(module);
}
