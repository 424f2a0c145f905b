#include "shaderc/lower/define.h"
#include "shaderc/spirv/maths.h"

static SpvId clamped(gso_module *module, const gso_bounds *bounds, SpvId index, uint32_t length) {
    if (length == 0 || gso_highest(bounds, index) < length) {
        return index;
    }
    maths in = maths_of(module, index);
    SpvId last = number(in, length - 1);
    return in.scalar == GSO_SCALAR_SINT
               ? GSO_EMIT_STANDARD(module, in.type, GLSLstd450SClamp, index, number(in, 0), last)
               : GSO_EMIT_STANDARD(module, in.type, GLSLstd450UMin, index, last);
}

/*
 * The array that ends a buffer is as long as the range that is bound, even if it states a length.
 * Threads beyond it would, if clamped, all write to its last element.
 */
static bool ends_buffer(const gso_module *module, const gso_instruction *type, uint32_t member) {
    return type->op == SpvOpTypeStruct && member == type->count - 1 &&
           gso_definition(module, type->operands[member])->op == SpvOpTypeArray &&
           gso_is_decorated(module, type->id, GSO_WHOLE, SpvDecorationBufferBlock);
}

static void clamp_chain(gso_module *module, const gso_bounds *bounds, gso_instruction *chain) {
    const gso_instruction *type = gso_pointee(module, chain->operands[0]);
    bool open = false;
    for (uint32_t i = 1; i < chain->count; i++) {
        uint32_t member = 0;
        if (type->op == SpvOpTypeStruct) {
            gso_constant_value(module, chain->operands[i], &member);
        } else if (!open) {
            chain->operands[i] =
                clamped(module, bounds, chain->operands[i], gso_part_count(module, type));
        }
        open = ends_buffer(module, type, member);
        type = gso_part_type(module, type, member);
    }
}

void gso_clamp_indices(gso_module *module, const gso_bounds *bounds) {
    GSO_EACH(use, module->code) {
        module->cursor = use;
        if (use->op == SpvOpAccessChain) {
            clamp_chain(module, bounds, use);
        } else if (use->op == SpvOpVectorExtractDynamic) {
            uint32_t length = gso_part_count(module, gso_type_of(module, use->operands[0]));
            use->operands[1] = clamped(module, bounds, use->operands[1], length);
        }
    }
}
