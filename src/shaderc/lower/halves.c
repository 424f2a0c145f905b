/*
 * Some operations are done on 32-bit floats: those that define_maths.c rewrites, since it knows no
 * others, and derivatives, since Vulkan has no others.
 */
#include "shaderc/lower/define.h"
#include "shaderc/spirv/maths.h"

static bool is_derivative(SpvOp op) {
    return op >= SpvOpDPdx && op <= SpvOpFwidthCoarse;
}

static bool needs_32_bits(const gso_instruction *use) {
    if (use->op != SpvOpExtInst) {
        return use->op == SpvOpConvertFToS || use->op == SpvOpConvertFToU ||
               use->op == SpvOpIsNan || use->op == SpvOpIsInf || is_derivative(use->op);
    }
    uint32_t function = use->operands[1];
    return function == GLSLstd450Step ||
           (function >= GLSLstd450Sinh && function <= GLSLstd450Acosh);
}

static SpvId widen(gso_module *module, gso_instruction *use, const void *unused) {
    (void)unused;
    if (!needs_32_bits(use) ||
        gso_float_width(module, gso_type_of(module, use->operands[use->count - 1])->id) != 16) {
        return 0;
    }
    for (uint32_t i = use->op == SpvOpExtInst ? 2 : 0; i < use->count; i++) {
        SpvId wide = maths_like(module, GSO_SCALAR_FLOAT, use->operands[i]).type;
        use->operands[i] = GSO_EMIT(module, SpvOpFConvert, wide, use->operands[i]);
    }
    if (use->op != SpvOpExtInst && !is_derivative(use->op)) {
        return 0;
    }
    SpvId wide = maths_like(module, GSO_SCALAR_FLOAT, use->id).type;
    return GSO_EMIT(module, SpvOpFConvert, use->type,
                    gso_emit(module, use->op, wide, use->operands, use->count));
}

/* glslang fills out a matrix of halves with zeros and ones of 32 bits. */
static SpvId narrow_parts(gso_module *module, gso_instruction *use, const void *unused) {
    (void)unused;
    if (use->op != SpvOpCompositeConstruct || gso_float_width(module, use->type) != 16) {
        return 0;
    }
    SpvId half = gso_definition(module, use->type)->operands[0];
    for (uint32_t i = 0; i < use->count; i++) {
        if (gso_float_width(module, gso_type_of(module, use->operands[i])->id) == 32) {
            use->operands[i] = GSO_EMIT(module, SpvOpFConvert, half, use->operands[i]);
        }
    }
    return 0;
}

void gso_widen_halves(gso_module *module) {
    gso_replace_each(module, narrow_parts, NULL);
    gso_replace_each(module, widen, NULL);
}
