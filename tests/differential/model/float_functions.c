/*
 * The functions that take floats one component at a time. Each allows the largest error that
 * Vulkan, OpenGL or Direct3D does.
 */
#include "doubt.h"
#include "operations.h"

#include <float.h>
#include <math.h>

static const double pi = 3.14159265358979323846;
static const double sine_error = 0.0008;             /* Direct3D's; Vulkan's is 2^-11 */
static const double inverse_sine_error = 4096 * ULP; /* of atan, which asin and acos inherit */
static const double logarithm_error = 0x1p-21;

static cell to_radians(cell *x) {
    return float_cell(product(x->real, rounded(pi / 180)));
}

static cell to_degrees(cell *x) {
    return float_cell(product(x->real, rounded(180 / pi)));
}

/* Vulkan promises nothing beyond half a turn. */
static real wave(double (*function)(double), real angle) {
    doubt_unless(fabs(angle.value) + slack(angle) <= pi);
    return within(function(angle.value), slack(angle) + sine_error);
}

static cell sine(cell *x) {
    return float_cell(wave(sin, x->real));
}

static cell cosine(cell *x) {
    return float_cell(wave(cos, x->real));
}

static cell tangent(cell *x) {
    return float_cell(quotient(wave(sin, x->real), wave(cos, x->real)));
}

/* OpenGL sets no bound, so the relative one of Vulkan stops shrinking at a result of 1. */
static cell angle_from(double (*function)(double), real x) {
    double largest = fmax(1, fabs(function(x.value)));
    return float_cell(through(function, x, 0, inverse_sine_error * largest));
}

static cell arc_sine(cell *x) {
    return angle_from(asin, x->real);
}

static cell arc_cosine(cell *x) {
    return angle_from(acos, x->real);
}

static cell arc_tangent(cell *x) {
    return angle_from(atan, x->real);
}

static cell arc_tangent_of_two(cell *x) {
    real slope = quotient(x[0].real, x[1].real);
    real angle = through(atan, slope, 0, 0);
    if (x[1].real.value < 0) {
        int side = certain_order(x[0].real, exactly(0));
        doubt_unless(side != 0);
        angle.value += side * pi;
    }
    double error = inverse_sine_error * fmax(1, fabs(angle.value));
    return float_cell(within(angle.value, slack(angle) + error));
}

static real exponential(double (*function)(double), real x) {
    return through(function, x, (4 + 2 * fabs(x.value)) * ULP, 0);
}

static real logarithm(double (*function)(double), real x) {
    return through(function, x, logarithm_error, logarithm_error);
}

static cell power_of_e(cell *x) {
    return float_cell(exponential(exp, x->real));
}

static cell power_of_two(cell *x) {
    return float_cell(exponential(exp2, x->real));
}

static cell natural_logarithm(cell *x) {
    return float_cell(logarithm(log, x->real));
}

static cell binary_logarithm(cell *x) {
    return float_cell(logarithm(log2, x->real));
}

static cell power(cell *x) {
    return float_cell(exponential(exp2, product(x[1].real, logarithm(log2, x[0].real))));
}

static cell root(cell *x) {
    return float_cell(square_root(x->real));
}

static cell inverse_root(cell *x) {
    return float_cell(quotient(exactly(1), square_root(x->real)));
}

static real hyperbolic(real (*combine)(real, real), real x) {
    return product(combine(exponential(exp, x), exponential(exp, negative(x))), exactly(0.5));
}

static cell hyperbolic_sine(cell *x) {
    return float_cell(hyperbolic(difference, x->real));
}

static cell hyperbolic_cosine(cell *x) {
    return float_cell(hyperbolic(sum, x->real));
}

static cell hyperbolic_tangent(cell *x) {
    if (isfinite(x->real.value) && fabs(x->real.value) - slack(x->real) >= 10) {
        rely_on(GESSO_RUN_TIME);
        return float_cell(exactly(copysign(1, x->real.value)));
    }
    return float_cell(quotient(hyperbolic(difference, x->real), hyperbolic(sum, x->real)));
}

/* log(x + sqrt(x * x + addend)), which Gesso keeps from overflowing and from cancelling. */
static cell area(double (*function)(double), real x, double addend) {
    if (fabs(x.value) > 64) {
        rely_on(GESSO_CONSTANT);
        return float_cell(through(function, x, 2 * logarithm_error, 0));
    }
    return float_cell(logarithm(log, sum(x, square_root(sum(product(x, x), exactly(addend))))));
}

static cell area_sine(cell *x) {
    return area(asinh, x->real, 1);
}

static cell area_cosine(cell *x) {
    doubt_unless(lowest(x->real) >= 1);
    return area(acosh, x->real, -1);
}

static cell area_tangent(cell *x) {
    real ratio = quotient(sum(exactly(1), x->real), difference(exactly(1), x->real));
    return float_cell(product(logarithm(log, ratio), exactly(0.5)));
}

static cell round_down(cell *x) {
    return float_cell(exactly(certain_step(floor, x->real)));
}

static cell round_up(cell *x) {
    return float_cell(exactly(certain_step(ceil, x->real)));
}

static cell round_to_zero(cell *x) {
    return float_cell(exactly(certain_step(trunc, x->real)));
}

static cell round_to_even(cell *x) {
    return float_cell(exactly(certain_step(nearbyint, x->real)));
}

static cell round_to_nearest(cell *x) {
    if (fabs(fmod(x->real.value, 1)) == 0.5) {
        rely_on(GESSO_CONSTANT);
    }
    return round_to_even(x);
}

static cell fraction(cell *x) {
    return float_cell(difference(x->real, round_down(x).real));
}

static cell modulo(cell *x) {
    real times = exactly(certain_step(floor, quotient(x[0].real, x[1].real)));
    return float_cell(difference(x[0].real, product(x[1].real, times)));
}

static cell split_at_point(cell *x) {
    x[1] = round_to_zero(x);
    return float_cell(difference(x[0].real, x[1].real));
}

/* This form has the terms of x * (1 - a) + y * a, so it bounds that one too. */
static cell blend(cell *x) {
    return float_cell(sum(x[0].real, product(difference(x[1].real, x[0].real), x[2].real)));
}

static cell hard_step(cell *x) {
    return float_cell(exactly(order_of(x[1], x[0]) >= 0));
}

static cell smooth_step(cell *x) {
    doubt_unless(order_of(x[0], x[1]) < 0);
    real t = quotient(difference(x[2].real, x[0].real), difference(x[1].real, x[0].real));
    t = least(greatest(t, exactly(0)), exactly(1));
    return float_cell(product(product(t, t), difference(exactly(3), product(exactly(2), t))));
}

static cell multiply_and_add(cell *x) {
    return float_cell(sum(product(x[0].real, x[1].real), x[2].real));
}

static cell split_exponent(cell *x) {
    int exponent = 0;
    doubt_unless(isfinite(x->real.value));
    double significand = frexp(certain_value(x->real), &exponent);
    x[1] = integer_cell(INT, exponent);
    return float_cell(exactly(significand));
}

static cell join_exponent(cell *x) {
    int64_t exponent = integer_in(x[1]);
    doubt_unless(exponent >= FLT_MIN_EXP && exponent < FLT_MAX_EXP);
    return float_cell(product(x->real, exactly(ldexp(1, (int)exponent))));
}

static cell is_infinite(cell *x) {
    return bool_cell(isinf(x->real.value));
}

static cell is_not_a_number(cell *x) {
    return bool_cell(isnan(x->real.value));
}

/* Zero could have either sign. */
static cell to_uint_bits(cell *x) {
    doubt_unless(certain_value(x->real) != 0);
    return integer_cell(UINT, word_of(*x));
}

static cell to_int_bits(cell *x) {
    return converted(to_uint_bits(x), INT);
}

static cell from_bits(cell *x) {
    float value = float_of_word(x->bits);
    doubt_unless(!isnan(value) && fpclassify(value) != FP_SUBNORMAL);
    if (isinf(value)) {
        rely_on(GESSO_CONSTANT);
    }
    return float_cell(exactly(value));
}

/* No value depends on the pixel, so the neighbours take the same way to the same value. */
static cell derivative(cell *x) {
    return float_cell(product(x->real, exactly(0)));
}

const operation float_functions[] = {
    {"radians", "fn fn", .each = to_radians},
    {"degrees", "fn fn", .each = to_degrees},
    {"sin", "fn fn:-3..3", .each = sine},
    {"cos", "fn fn:-3..3", .each = cosine},
    {"tan", "fn fn:-1.25..1.25", .each = tangent},
    {"asin", "fn fn:-1..1", .each = arc_sine},
    {"acos", "fn fn:-1..1", .each = arc_cosine},
    {"atan", "fn fn", .each = arc_tangent},
    {"atan", "fn fn fn", .each = arc_tangent_of_two},
    {"exp", "fn fn:-8..8", .each = power_of_e},
    {"exp2", "fn fn:-8..8", .each = power_of_two},
    {"log", "fn fn:0.125..64", .each = natural_logarithm},
    {"log2", "fn fn:0.125..64", .each = binary_logarithm},
    {"pow", "fn fn:0.125..8 fn:-4..4", .each = power},
    {"sqrt", "fn fn:0..64", .each = root},
    {"inversesqrt", "fn fn:0.125..64", .each = inverse_root},
    {"sinh", "fn fn:-8..8", .each = hyperbolic_sine},
    {"cosh", "fn fn:-8..8", .each = hyperbolic_cosine},
    {"tanh", "fn fn", .each = hyperbolic_tangent},
    {"asinh", "fn fn", .each = area_sine},
    {"acosh", "fn fn:1..3e38", .each = area_cosine},
    {"atanh", "fn fn:-0.875..0.875", .each = area_tangent},
    {"floor", "fn fn", .each = round_down},
    {"ceil", "fn fn", .each = round_up},
    {"trunc", "fn fn", .each = round_to_zero},
    {"round", "fn fn", .each = round_to_nearest},
    {"roundEven", "fn fn", .each = round_to_even},
    {"fract", "fn fn", .each = fraction},
    {"mod", "fn fn fs", .each = modulo},
    {"modf", "fn fn >fn", .each = split_at_point},
    {"mix", "fn fn fn fs", .each = blend},
    {"step", "fn fs fn", .each = hard_step},
    {"smoothstep", "fn fs:-8..0 fs:0.5..8 fn", .each = smooth_step},
    {"fma", "fn fn fn fn", .each = multiply_and_add},
    {"frexp", "fn fn >in", .each = split_exponent},
    {"ldexp", "fn fn in:-8..8", .each = join_exponent},
    {"isinf", "bn fn", .each = is_infinite},
    {"isnan", "bn fn", .each = is_not_a_number},
    {"floatBitsToUint", "un fn", .each = to_uint_bits},
    {"floatBitsToInt", "in fn", .each = to_int_bits},
    {"uintBitsToFloat", "fn un:0x3d000000..0x43000000", .each = from_bits},
    {"intBitsToFloat", "fn in:-0x43000000..-0x3d000000", .each = from_bits},
    {"dFdx", "fn fn", .each = derivative, .threads = QUAD},
    {"dFdy", "fn fn", .each = derivative, .threads = QUAD},
    {"fwidth", "fn fn", .each = derivative, .threads = QUAD},
    {0}};
