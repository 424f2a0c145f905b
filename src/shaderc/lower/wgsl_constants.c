/*
 * WGSL works out whatever it can from constants as it compiles, and an overflow or an argument out
 * of range is then an error, even in code that never runs. It also cannot write an infinity or a
 * NaN. So such constants go through a local variable, which a driver sees through anyway. So do the
 * parts of a very long expression.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/maths.h"

typedef struct hider {
    gso_module *module;
    const gso_instruction *first_block; /* of the function in hand */
    uint8_t *depths;                    /* of the expression that gives each value, by its id */
    size_t id_count;
} hider;

static bool is_known(const gso_module *module, SpvId id) {
    return gso_is_constant(module, id) || gso_definition(module, id)->op == SpvOpSpecConstant;
}

static SpvId hidden(const hider *run, SpvId value) {
    gso_module *module = run->module;
    SpvId type = gso_type_of(module, value)->id;
    SpvId pointer = gso_pointer_type(module, SpvStorageClassFunction, type);
    SpvId local = gso_give_id(module, gso_insert(module, run->first_block->next, SpvOpVariable,
                                                 pointer, GSO_WORDS(SpvStorageClassFunction)));
    GSO_EMIT(module, SpvOpStore, 0, local, value);
    return gso_emit_load(module, local);
}

/* It is finite, and has no struct, which Tint would take for any other with the same members. */
static bool can_stay(const gso_module *module, SpvId id) {
    const gso_instruction *constant = gso_definition(module, id);
    if (constant->op == SpvOpConstant && gso_float_width(module, constant->type)) {
        return (constant->operands[0] & FLOAT_MAGNITUDE) < FLOAT_INFINITY;
    }
    bool stays =
        constant->op != SpvOpConstantComposite || gso_type_of(module, id)->op != SpvOpTypeStruct;
    for (uint32_t i = 0; constant->op == SpvOpConstantComposite && i < constant->count; i++) {
        stays &= can_stay(module, constant->operands[i]);
    }
    return stays;
}

static SpvId made_in_code(const hider *run, SpvId id) {
    gso_module *module = run->module;
    const gso_instruction *constant = gso_definition(module, id);
    if (can_stay(module, id)) {
        return id;
    }
    if (constant->op == SpvOpConstant) {
        return cast(module, constant->type, hidden(run, gso_uint(module, constant->operands[0])));
    }
    SpvId *parts = GSO_NEW(module->job, SpvId, constant->count);
    for (uint32_t i = 0; i < constant->count; i++) {
        parts[i] = made_in_code(run, constant->operands[i]);
    }
    return hidden(
        run, gso_emit(module, SpvOpCompositeConstruct, constant->type, parts, constant->count));
}

/* An initialiser can only be a constant, so one that cannot stay becomes a store. */
static void store_initialisers(gso_module *module, gso_instruction *list) {
    gso_move_to_start(module);
    GSO_EACH(variable, *list) {
        if (variable->op == SpvOpFunction) {
            gso_move_to_start_of(module, variable);
        } else if (variable->op == SpvOpVariable && variable->count > 1 &&
                   !can_stay(module, variable->operands[1])) {
            GSO_EMIT(module, SpvOpStore, 0, variable->id, variable->operands[--variable->count]);
        }
    }
}

static uint32_t first_argument(const gso_instruction *use) {
    return use->op == SpvOpExtInst ? 2 : 0;
}

static bool is_worked_out(const gso_module *module, const gso_instruction *use) {
    bool known = use->type && use->op != SpvOpFunction && use->op != SpvOpVariable &&
                 use->count > first_argument(use);
    for (uint32_t i = first_argument(use); i < use->count && known; i++) {
        known = gso_is_literal(use->op, i) || is_known(module, use->operands[i]);
    }
    return known;
}

/* The operand that WGSL checks if it is a constant, whatever the others are; or 0. */
static uint32_t checked_operand(const gso_instruction *use) {
    switch (use->op) {
    case SpvOpBitFieldSExtract:
    case SpvOpBitFieldUExtract:
    case SpvOpBitFieldInsert:
        return use->count - 1;
    case SpvOpExtInst:
        break;
    default:
        return 0;
    }
    switch (use->operands[1]) {
    case GLSLstd450FClamp:
    case GLSLstd450SClamp:
    case GLSLstd450UClamp:
    case GLSLstd450SmoothStep:
    case GLSLstd450Ldexp:
        return 3;
    default:
        return 0;
    }
}

static void hide_operands(const hider *run, gso_instruction *use) {
    gso_module *module = run->module;
    module->cursor = use->previous->op == SpvOpSelectionMerge ? use->previous : use;
    for (uint32_t i = 0; i < use->count; i++) {
        if (!gso_is_literal(use->op, i)) {
            use->operands[i] = made_in_code(run, use->operands[i]);
        }
    }
    uint32_t operand = checked_operand(use);
    if (operand && is_known(module, use->operands[operand])) {
        use->operands[operand] = hidden(run, use->operands[operand]);
    }
    if (is_worked_out(module, use)) {
        operand = first_argument(use);
        use->operands[operand] = hidden(run, use->operands[operand]);
    }
}

/*
 * Tint joins operations into one expression until a store comes. Chromium parses only 128 levels,
 * of which the statements around can take half, and one operation three.
 */
static void limit_depth(const hider *run, gso_instruction *use) {
    enum { MOST_DEPTH = 20 };
    uint32_t depth = 0;
    for (uint32_t i = 0; i < use->count; i++) {
        SpvId value = use->operands[i];
        if (gso_is_literal(use->op, i) || value >= run->id_count) {
            continue;
        }
        if (run->depths[value] < MOST_DEPTH) {
            depth = GSO_MAX(depth, run->depths[value]);
        } else if (gso_type_of(run->module, value)->op <= SpvOpTypeMatrix) {
            use->operands[i] = hidden(run, value);
        }
    }
    if (use->type && gso_definition(run->module, use->type)->op != SpvOpTypeVoid) {
        run->depths[use->id] = (uint8_t)(depth + 1);
    }
}

void gso_hide_constants(gso_module *module) {
    store_initialisers(module, &module->globals);
    store_initialisers(module, &module->code);
    hider run = {.module = module,
                 .depths = GSO_NEW(module->job, uint8_t, module->id_count),
                 .id_count = module->id_count};
    GSO_EACH(use, module->code) {
        if (use->op == SpvOpFunction) {
            run.first_block = NULL;
        } else if (run.first_block) {
            hide_operands(&run, use);
            limit_depth(&run, use);
        } else if (use->op == SpvOpLabel) {
            run.first_block = use;
        }
    }
}
