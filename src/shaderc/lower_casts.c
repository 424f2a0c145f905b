/*
 * vkd3d-compiler 2.1 joins casts of one vector's components into one, and gives wrong values in
 * silence if they are to different types, or if one is an implicit cast of a swizzle such as .yy.
 * So each value is left one type to be cast to: an integer the other integer, which indexing also
 * casts to; a float int; a float's bits uint; and a bool none.
 */
#include "lower.h"

static bool is_constant(const gso_module *module, SpvId id) {
    SpvOp op = gso_definition(module, id)->op;
    return op == SpvOpConstant || op == SpvOpConstantComposite;
}

/* SPIRV-Cross would write `b ? 1 : 0` as a cast, and `a == b` casts both. */
static void avoid_bool_cast(gso_module *module, const gso_instruction *use) {
    const uint32_t *operands = use->operands;
    if (use->op != SpvOpSelect) {
        SpvId choices[] = {operands[1], GSO_EMIT(module, SpvOpLogicalNot, use->type, operands[1])};
        bool equal = use->op == SpvOpLogicalEqual;
        gso_replace(module, GSO_EMIT(module, SpvOpSelect, use->type, operands[0], choices[!equal],
                                     choices[equal]));
    } else if (is_constant(module, operands[1]) && is_constant(module, operands[2])) {
        SpvId type = gso_type_of(module, operands[0])->id;
        SpvId opposite = GSO_EMIT(module, SpvOpLogicalNot, type, operands[0]);
        gso_replace(module,
                    GSO_EMIT(module, use->op, use->type, opposite, operands[2], operands[1]));
    }
}

/* The same number as another value: the smaller of it and itself, which drivers fold away. */
static SpvId disguise(gso_module *module, SpvId value) {
    static const enum GLSLstd450 minimum[] = {[GSO_SCALAR_FLOAT] = GLSLstd450FMin,
                                              [GSO_SCALAR_UINT] = GLSLstd450UMin,
                                              [GSO_SCALAR_SINT] = GLSLstd450SMin};
    SpvId type = gso_type_of(module, value)->id;
    gso_scalar scalar = gso_layout_of(module, type, (gso_place){0})->scalar;
    return GSO_EMIT_STANDARD(module, type, minimum[scalar], value, value);
}

static void reach_int_by_way_of_uint(gso_module *module, gso_instruction *cast) {
    const gso_layout *from =
        gso_layout_of(module, gso_type_of(module, cast->operands[0])->id, cast->place);
    if (from->scalar == GSO_SCALAR_FLOAT &&
        gso_layout_of(module, cast->type, cast->place)->scalar == GSO_SCALAR_SINT) {
        SpvId bits = gso_number_type(module, GSO_SCALAR_UINT, GSO_MAX(from->count, 1));
        cast->operands[0] = GSO_EMIT(module, SpvOpBitcast, bits, cast->operands[0]);
    }
}

/* HLSL's step is a cast of a comparison. */
static void avoid_step(gso_module *module, const gso_instruction *step) {
    uint32_t components = GSO_MAX(gso_layout_of(module, step->type, step->place)->count, 1);
    SpvId below = GSO_EMIT(module, SpvOpFOrdLessThan, gso_bool_type(module, components),
                           step->operands[3], step->operands[2]);
    gso_replace(module,
                GSO_EMIT(module, SpvOpSelect, step->type, below,
                         gso_constant(module, GSO_SCALAR_FLOAT, components, 0),
                         gso_constant(module, GSO_SCALAR_FLOAT, components, GSO_FLOAT_ONE)));
}

/* A bit for each operand that is cast to a second type, or that HLSL casts unasked. */
static uint32_t operands_to_disguise(const gso_instruction *use) {
    switch (use->op) {
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
    case SpvOpConvertFToU:
    case SpvOpBitCount:
    case SpvOpBitFieldSExtract:
        return 1U << 0;
    case SpvOpBitFieldInsert:
        return 1U << 0 | 1U << 1;
    case SpvOpImageRead:
    case SpvOpImageWrite:
    case SpvOpImageTexelPointer:
        return 1U << 1;
    case SpvOpExtInst:
        return (uint32_t)(use->operands[1] == GLSLstd450FindILsb) << 2 |
               (uint32_t)(use->operands[1] == GLSLstd450Ldexp) << 3;
    default:
        return 0;
    }
}

void gso_separate_casts(gso_module *module) {
    GSO_EACH(use, module->code) {
        module->cursor = use;
        uint32_t disguised = operands_to_disguise(use);
        for (uint32_t i = 0; disguised >> i; i++) {
            if (disguised >> i & 1) {
                use->operands[i] = disguise(module, use->operands[i]);
            }
        }
        if (use->op == SpvOpSelect || use->op == SpvOpLogicalEqual ||
            use->op == SpvOpLogicalNotEqual) {
            avoid_bool_cast(module, use);
        } else if (use->op == SpvOpBitcast) {
            reach_int_by_way_of_uint(module, use);
        } else if (use->op == SpvOpExtInst && use->operands[1] == GLSLstd450Step) {
            avoid_step(module, use);
        }
    }
}
