#include "shaderc/lower/define.h"
#include "shaderc/spirv/maths.h"

static const float LN_2 = 0.69314718F;

/*
 * What to divide by in place of 0, and of -1 where that would overflow. The results for those are
 * the ones that glslang gives when it folds constants.
 */
static SpvId safe_divisor(maths in, SpvId a, SpvId b) {
    SpvId unsafe = test(in, SpvOpIEqual, b, number(in, 0));
    if (in.scalar == GSO_SCALAR_SINT) {
        SpvId lowest = test(in, SpvOpIEqual, a, number(in, (uint32_t)INT32_MIN));
        SpvId negates = test(in, SpvOpIEqual, b, number(in, UINT32_MAX));
        unsafe = test(in, SpvOpLogicalOr, unsafe, test(in, SpvOpLogicalAnd, lowest, negates));
    }
    return choose(in, unsafe, number(in, 1), b);
}

static SpvId divide(gso_module *module, const gso_bounds *bounds, const gso_instruction *division) {
    SpvId a = division->operands[0];
    SpvId b = division->operands[1];
    maths in = maths_of(module, division->id);
    bool is_signed = in.scalar == GSO_SCALAR_SINT;
    bool remainder = division->op == SpvOpSMod || division->op == SpvOpUMod;
    bool safe = gso_is_constant_without(module, b, 0) &&
                (!is_signed || gso_is_constant_without(module, b, UINT32_MAX));
    bool natural = gso_highest(bounds, a) <= INT32_MAX && gso_highest(bounds, b) <= INT32_MAX;
    if (safe && (!remainder || !is_signed || natural)) {
        return 0;
    }
    SpvId divisor = safe ? b : safe_divisor(in, a, b);
    SpvId quotient = binary(in, is_signed ? SpvOpSDiv : SpvOpUDiv, a, divisor);
    if (remainder) {
        return binary(in, SpvOpISub, a, binary(in, SpvOpIMul, quotient, b));
    }
    SpvId largest = number(in, is_signed ? INT32_MAX : UINT32_MAX);
    return choose(in, test(in, SpvOpIEqual, b, number(in, 0)), largest, quotient);
}

/* Processors do the same, so drivers leave the mask out. */
static void wrap_shift(gso_module *module, const gso_bounds *bounds, gso_instruction *shift) {
    SpvId count = shift->operands[1];
    if (gso_highest(bounds, count) > 31) {
        shift->operands[1] = with(maths_of(module, count), SpvOpBitwiseAnd, count, 31);
    }
}

/* The limits are the outermost floats that fit. */
static void clamp_conversion(gso_module *module, gso_instruction *conversion) {
    bool is_signed = conversion->op == SpvOpConvertFToS;
    maths in = maths_of(module, conversion->operands[0]);
    conversion->operands[0] =
        GSO_EMIT_STANDARD(module, in.type, GLSLstd450FClamp, conversion->operands[0],
                          real(in, is_signed ? -2147483648.0F : 0),
                          real(in, is_signed ? 2147483520.0F : 4294967040.0F));
}

/* By the bits, since a compiler may take it that no float is infinite or NaN. */
static SpvId classify(gso_module *module, const gso_instruction *query) {
    maths in = maths_like(module, GSO_SCALAR_UINT, query->operands[0]);
    SpvId bits =
        with(in, SpvOpBitwiseAnd, cast(module, in.type, query->operands[0]), FLOAT_MAGNITUDE);
    return test(in, query->op == SpvOpIsNan ? SpvOpUGreaterThan : SpvOpIEqual, bits,
                number(in, FLOAT_INFINITY));
}

/* Drivers work these out from e to the x, which overflows before they do. */
static SpvId hyperbolic(maths in, enum GLSLstd450 function, SpvId x) {
    SpvId size = call(in, GLSLstd450FAbs, x);
    SpvId far = function == GLSLstd450Cosh ? 0 : call(in, GLSLstd450FSign, x);
    if (function != GLSLstd450Tanh) {
        SpvId half = call(in, GLSLstd450Exp, binary(in, SpvOpFSub, size, real(in, LN_2)));
        far = far ? binary(in, SpvOpFMul, half, far) : half;
    }
    SpvId limit = real(in, function == GLSLstd450Tanh ? 10 : 64);
    SpvId is_far = test(in, SpvOpFOrdGreaterThanEqual, size, limit);
    return choose(in, is_far, far, call(in, function, x));
}

/* log(x + sqrt(x * x +- 1)), which is log(2x) long before the square overflows. */
static SpvId inverse_hyperbolic(maths in, enum GLSLstd450 function, SpvId x) {
    SpvId size = call(in, GLSLstd450FAbs, x);
    SpvId is_far = test(in, SpvOpFOrdGreaterThan, size, real(in, 4096));
    SpvId square = binary(in, function == GLSLstd450Asinh ? SpvOpFAdd : SpvOpFSub,
                          binary(in, SpvOpFMul, x, x), real(in, 1));
    SpvId sum = binary(in, SpvOpFAdd, size, call(in, GLSLstd450Sqrt, square));
    SpvId logarithm = call(in, GLSLstd450Log, choose(in, is_far, size, sum));
    logarithm = binary(in, SpvOpFAdd, logarithm, choose(in, is_far, real(in, LN_2), real(in, 0)));
    return binary(in, SpvOpFMul, logarithm, call(in, GLSLstd450FSign, x));
}

/* A driver that makes it 1 - (x < edge) may then add a small number to the 1, and lose its bits. */
static SpvId step(maths in, SpvId edge, SpvId x) {
    return choose(in, test(in, SpvOpFOrdLessThan, x, edge), real(in, 0), real(in, 1));
}

/* These return the instruction's replacement, or 0 to keep it. */
static SpvId define_function(gso_module *module, const gso_instruction *use) {
    enum GLSLstd450 function = use->operands[1];
    switch (function) {
    case GLSLstd450Step:
        return step(maths_of(module, use->id), use->operands[2], use->operands[3]);
    case GLSLstd450Sinh:
    case GLSLstd450Cosh:
    case GLSLstd450Tanh:
        return hyperbolic(maths_of(module, use->id), function, use->operands[2]);
    case GLSLstd450Asinh:
    case GLSLstd450Acosh:
        return inverse_hyperbolic(maths_of(module, use->id), function, use->operands[2]);
    default:
        return 0;
    }
}

static SpvId define(gso_module *module, gso_instruction *instruction, const void *bounds) {
    switch (instruction->op) {
    case SpvOpSDiv:
    case SpvOpUDiv:
    case SpvOpSMod:
    case SpvOpUMod:
        return divide(module, bounds, instruction);
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        wrap_shift(module, bounds, instruction);
        return 0;
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
        clamp_conversion(module, instruction);
        return 0;
    case SpvOpIsNan:
    case SpvOpIsInf:
        return classify(module, instruction);
    case SpvOpExtInst:
        return define_function(module, instruction);
    default:
        return 0;
    }
}

void gso_define_maths(gso_module *module, const gso_bounds *bounds) {
    gso_replace_each(module, define, bounds);
}
