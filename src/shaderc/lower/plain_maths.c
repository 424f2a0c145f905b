/* GLSL's functions that HLSL, SPIRV-Cross or Tint lacks, made from those that they have. */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/maths.h"

static SpvId carry(gso_module *module, const gso_instruction *sum) {
    SpvId a = sum->operands[0];
    SpvId b = sum->operands[1];
    maths in = maths_like(module, GSO_SCALAR_UINT, a);
    bool adds = sum->op == SpvOpIAddCarry;
    SpvId result = binary(in, adds ? SpvOpIAdd : SpvOpISub, a, b);
    SpvId wrapped = test(in, SpvOpULessThan, adds ? result : a, b);
    SpvId bit = choose(in, wrapped, number(in, 1), number(in, 0));
    return GSO_EMIT(module, SpvOpCompositeConstruct, sum->type, result, bit);
}

/* Long multiplication in 16-bit digits. */
static SpvId high_product(maths in, SpvId a, SpvId b) {
    SpvId a_low = with(in, SpvOpBitwiseAnd, a, 0xFFFF);
    SpvId b_low = with(in, SpvOpBitwiseAnd, b, 0xFFFF);
    SpvId a_high = with(in, SpvOpShiftRightLogical, a, 16);
    SpvId b_high = with(in, SpvOpShiftRightLogical, b, 16);

    SpvId first = with(in, SpvOpShiftRightLogical, binary(in, SpvOpIMul, a_low, b_low), 16);
    first = binary(in, SpvOpIAdd, first, binary(in, SpvOpIMul, a_high, b_low));
    SpvId second = with(in, SpvOpBitwiseAnd, first, 0xFFFF);
    second = binary(in, SpvOpIAdd, second, binary(in, SpvOpIMul, a_low, b_high));

    SpvId high = binary(in, SpvOpIMul, a_high, b_high);
    high = binary(in, SpvOpIAdd, high, with(in, SpvOpShiftRightLogical, first, 16));
    return binary(in, SpvOpIAdd, high, with(in, SpvOpShiftRightLogical, second, 16));
}

static SpvId wide_product(gso_module *module, const gso_instruction *product) {
    maths in = maths_like(module, GSO_SCALAR_UINT, product->operands[0]);
    SpvId factors[] = {cast(module, in.type, product->operands[0]),
                       cast(module, in.type, product->operands[1])};
    SpvId high = high_product(in, factors[0], factors[1]);
    /* Read as unsigned, a negative factor is 2^32 too large, which adds the other to the top. */
    for (size_t i = 0; i < 2 && product->op == SpvOpSMulExtended; i++) {
        SpvId negative = with(in, SpvOpShiftRightLogical, factors[i], 31);
        high = binary(in, SpvOpISub, high, binary(in, SpvOpIMul, negative, factors[1 - i]));
    }
    SpvId type = gso_type_of(module, product->operands[0])->id;
    SpvId low = cast(module, type, binary(in, SpvOpIMul, factors[0], factors[1]));
    return GSO_EMIT(module, SpvOpCompositeConstruct, product->type, low, cast(module, type, high));
}

static SpvId inverse_tanh(gso_module *module, SpvId x) {
    maths in = maths_of(module, x);
    SpvId above = binary(in, SpvOpFAdd, real(in, 1), x);
    SpvId ratio = binary(in, SpvOpFDiv, above, binary(in, SpvOpFSub, real(in, 1), x));
    return binary(in, SpvOpFMul, call(in, GLSLstd450Log, ratio), real(in, 0.5F));
}

/* HLSL's frexp does not keep the sign. */
static SpvId split_float(gso_module *module, const gso_instruction *split) {
    enum { FRACTION_BITS = 23, HALF_EXPONENT = GSO_FLOAT_HALF >> FRACTION_BITS };
    SpvId x = split->operands[2];
    maths in = maths_like(module, GSO_SCALAR_UINT, x);
    SpvId bits = cast(module, in.type, x);
    SpvId stored = with(in, SpvOpShiftRightLogical,
                        with(in, SpvOpBitwiseAnd, bits, FLOAT_MAGNITUDE), FRACTION_BITS);
    SpvId nonzero = GSO_EMIT_STANDARD(module, in.type, GLSLstd450UMin, stored, number(in, 1));
    SpvId exponent = binary(in, SpvOpIMul, with(in, SpvOpISub, stored, HALF_EXPONENT), nonzero);
    bits = binary(in, SpvOpISub, bits, with(in, SpvOpShiftLeftLogical, exponent, FRACTION_BITS));

    const uint32_t *types = gso_definition(module, split->type)->operands;
    SpvId fraction = cast(module, types[0], bits);
    return GSO_EMIT(module, SpvOpCompositeConstruct, split->type, fraction,
                    cast(module, types[1], exponent));
}

/* These return 0 to keep the instruction. */
static SpvId lower_function(gso_module *module, const gso_instruction *instruction) {
    switch (instruction->operands[1]) {
    case GLSLstd450Atanh:
        return inverse_tanh(module, instruction->operands[2]);
    case GLSLstd450FrexpStruct:
        return split_float(module, instruction);
    default:
        return 0;
    }
}

static SpvId lower(gso_module *module, gso_instruction *instruction, const void *unused) {
    (void)unused;
    switch (instruction->op) {
    case SpvOpIAddCarry:
    case SpvOpISubBorrow:
        return carry(module, instruction);
    case SpvOpUMulExtended:
    case SpvOpSMulExtended:
        return wide_product(module, instruction);
    case SpvOpExtInst:
        return lower_function(module, instruction);
    default:
        return 0;
    }
}

void gso_make_maths_plain(gso_module *module) {
    gso_replace_each(module, lower, NULL);
}
