/* GLSL's functions that HLSL, SPIRV-Cross or vkd3d-compiler lacks, made from those that they have.
 */
#include "lower.h"

enum { FLOAT_INFINITY = 0x7F800000, FLOAT_MAGNITUDE = 0x7FFFFFFF };

/* Arithmetic on scalars or vectors of one type. */
typedef struct maths {
    gso_module *module;
    gso_scalar scalar;
    uint32_t components;
    SpvId type;
} maths;

static maths maths_like(gso_module *module, gso_scalar scalar, SpvId value) {
    const gso_instruction *type = gso_type_of(module, value);
    uint32_t components = type->op == SpvOpTypeVector ? type->operands[1] : 1;
    return (maths){module, scalar, components, gso_number_type(module, scalar, components)};
}

static SpvId number(maths in, uint32_t bits) {
    return gso_constant(in.module, in.scalar, in.components, bits);
}

static SpvId binary(maths in, SpvOp op, SpvId a, SpvId b) {
    return GSO_EMIT(in.module, op, in.type, a, b);
}

static SpvId with(maths in, SpvOp op, SpvId a, uint32_t bits) {
    return binary(in, op, a, number(in, bits));
}

static SpvId call(maths in, enum GLSLstd450 function, SpvId a) {
    return GSO_EMIT_STANDARD(in.module, in.type, function, a);
}

static SpvId cast(gso_module *module, SpvId type, SpvId value) {
    return gso_type_of(module, value)->id == type ? value
                                                  : GSO_EMIT(module, SpvOpBitcast, type, value);
}

static SpvId classify(gso_module *module, const gso_instruction *test) {
    maths in = maths_like(module, GSO_SCALAR_UINT, test->operands[0]);
    SpvId bits =
        with(in, SpvOpBitwiseAnd, cast(module, in.type, test->operands[0]), FLOAT_MAGNITUDE);
    return GSO_EMIT(module, test->op == SpvOpIsNan ? SpvOpUGreaterThan : SpvOpIEqual, test->type,
                    bits, number(in, FLOAT_INFINITY));
}

static SpvId reverse_bits(gso_module *module, SpvId value) {
    static const uint32_t masks[] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};
    maths in = maths_like(module, GSO_SCALAR_UINT, value);
    SpvId bits = cast(module, in.type, value);
    for (uint32_t i = 0; i < GSO_COUNT_OF(masks); i++) {
        SpvId low = with(in, SpvOpBitwiseAnd, bits, masks[i]);
        SpvId high = with(in, SpvOpShiftRightLogical, bits, 1U << i);
        low = with(in, SpvOpShiftLeftLogical, low, 1U << i);
        bits = binary(in, SpvOpBitwiseOr, low, with(in, SpvOpBitwiseAnd, high, masks[i]));
    }
    return cast(module, gso_type_of(module, value)->id, bits);
}

static SpvId carry(gso_module *module, const gso_instruction *sum) {
    SpvId a = sum->operands[0];
    SpvId b = sum->operands[1];
    maths in = maths_like(module, GSO_SCALAR_UINT, a);
    bool adds = sum->op == SpvOpIAddCarry;
    SpvId result = binary(in, adds ? SpvOpIAdd : SpvOpISub, a, b);
    SpvId wrapped = GSO_EMIT(module, SpvOpULessThan, gso_bool_type(module, in.components),
                             adds ? result : a, b);
    SpvId bit = GSO_EMIT(module, SpvOpSelect, in.type, wrapped, number(in, 1), number(in, 0));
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

static SpvId inverse_hyperbolic(gso_module *module, uint32_t function, SpvId x) {
    maths in = maths_like(module, GSO_SCALAR_FLOAT, x);
    if (function == GLSLstd450Atanh) {
        SpvId below = binary(in, SpvOpFSub, number(in, GSO_FLOAT_ONE), x);
        SpvId ratio = binary(in, SpvOpFDiv, with(in, SpvOpFAdd, x, GSO_FLOAT_ONE), below);
        return with(in, SpvOpFMul, call(in, GLSLstd450Log, ratio), GSO_FLOAT_HALF);
    }
    SpvId square = binary(in, SpvOpFMul, x, x);
    square = with(in, function == GLSLstd450Asinh ? SpvOpFAdd : SpvOpFSub, square, GSO_FLOAT_ONE);
    SpvId root = call(in, GLSLstd450Sqrt, square);
    SpvId size = call(in, GLSLstd450Log, binary(in, SpvOpFAdd, call(in, GLSLstd450FAbs, x), root));
    return binary(in, SpvOpFMul, size, call(in, GLSLstd450FSign, x));
}

/* Wine numbers the bit from the other end than Windows does, so this counts the bits below it. */
static SpvId highest_bit(gso_module *module, const gso_instruction *search) {
    maths in = maths_like(module, GSO_SCALAR_UINT, search->operands[2]);
    SpvId bits = cast(module, in.type, search->operands[2]);
    if (search->operands[1] == GLSLstd450FindSMsb) {
        SpvId sign = with(in, SpvOpShiftRightLogical, bits, 31);
        bits = binary(in, SpvOpBitwiseXor, bits, binary(in, SpvOpISub, number(in, 0), sign));
    }
    for (uint32_t shift = 1; shift < 32; shift *= 2) {
        bits = binary(in, SpvOpBitwiseOr, bits, with(in, SpvOpShiftRightLogical, bits, shift));
    }
    SpvId count = GSO_EMIT(module, SpvOpBitCount, in.type, bits);
    return cast(module, search->type, with(in, SpvOpISub, count, 1));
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
    uint32_t function = instruction->operands[1];
    switch (function) {
    case GLSLstd450Asinh:
    case GLSLstd450Acosh:
    case GLSLstd450Atanh:
        return inverse_hyperbolic(module, function, instruction->operands[2]);
    case GLSLstd450FindSMsb:
    case GLSLstd450FindUMsb:
        return highest_bit(module, instruction);
    case GLSLstd450FrexpStruct:
        return split_float(module, instruction);
    default:
        return 0;
    }
}

static SpvId lower(gso_module *module, const gso_instruction *instruction) {
    switch (instruction->op) {
    case SpvOpIsNan:
    case SpvOpIsInf:
        return classify(module, instruction);
    case SpvOpBitReverse:
        return reverse_bits(module, instruction->operands[0]);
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

void gso_lower_maths(gso_module *module) {
    GSO_EACH(instruction, module->code) {
        module->cursor = instruction;
        SpvId value = lower(module, instruction);
        if (value) {
            gso_replace(module, value);
        }
    }
}
