#include "real.h"

#include "doubt.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

/* Arithmetic stays so far from overflow and denormals that regrouping cannot reach them. */
static const double smallest_size = 0x1p-40, largest_size = 0x1p40;

/* A result that is known less well than this would let a wrong one pass. */
static const double widest_slack = 0x1p-6;

static double lowest_bit(double value) {
    if (value == 0 || isinf(value)) {
        return INFINITY;
    }
    int exponent = 0;
    uint64_t digits = (uint64_t)ldexp(frexp(fabs(value), &exponent), DBL_MANT_DIG);
    return ldexp((double)(digits & (~digits + 1)), exponent - DBL_MANT_DIG);
}

static bool is_exact(real x) {
    return x.error == 0 && (x.roundings == 0 || x.size <= x.grain * 0x1p24);
}

static real checked(real x) {
    doubt_unless(x.size == 0 || (x.size >= smallest_size && x.size <= largest_size));
    doubt_unless(slack(x) <= widest_slack * fmax(1, fabs(x.value)));
    return x.size == 0 ? exactly(0) : x;
}

real exactly(double value) {
    return (real){.value = value, .size = fabs(value), .grain = lowest_bit(value)};
}

real within(double value, double error) {
    return checked((real){.value = value, .error = error, .size = fabs(value) + error, .grain = 1});
}

real rounded(double value) {
    return (float)value == value ? exactly(value) : within(value, fabs(value) * ULP);
}

double slack(real x) {
    return is_exact(x) ? 0 : x.error + x.size * expm1(x.roundings * ULP);
}

double lowest(real x) {
    return x.value - slack(x);
}

double highest(real x) {
    return x.value + slack(x);
}

real negative(real x) {
    x.value = -checked(x).value;
    return x;
}

real sum(real a, real b) {
    return checked((real){.value = checked(a).value + checked(b).value,
                          .error = a.error + b.error,
                          .size = a.size + b.size,
                          .grain = fmin(a.grain, b.grain),
                          .roundings = a.roundings + b.roundings + 1});
}

real difference(real a, real b) {
    return sum(a, negative(b));
}

real product(real a, real b) {
    return checked((real){.value = checked(a).value * checked(b).value,
                          .error = a.error * b.size + b.error * a.size,
                          .size = a.size * b.size,
                          .grain = a.grain * b.grain,
                          .roundings = a.roundings + b.roundings + 1});
}

static double reciprocal(double x) {
    return 1 / x;
}

real quotient(real a, real b) {
    doubt_unless(lowest(b) > 0 || highest(b) < 0);
    return product(a, through(reciprocal, checked(b), 2.5 * ULP, 0));
}

/* Vulkan allows the error of 1 / inversesqrt(x). */
real square_root(real x) {
    return through(sqrt, checked(x), (2 + 2.5) * ULP, 0);
}

real least(real a, real b) {
    doubt_unless(isfinite(a.value) && isfinite(b.value));
    if (highest(a) <= lowest(b)) {
        return a;
    }
    if (highest(b) <= lowest(a)) {
        return b;
    }
    return within(fmin(a.value, b.value), fmax(slack(a), slack(b)));
}

real greatest(real a, real b) {
    a.value = -a.value;
    b.value = -b.value;
    real found = least(a, b);
    found.value = -found.value;
    return found;
}

real through(double (*function)(double), real x, double relative, double absolute) {
    double middle = function(x.value);
    double low = function(lowest(x));
    double high = function(highest(x));
    doubt_unless(isfinite(x.value) && isfinite(low) && isfinite(high));
    double spread = fmax(fabs(low - middle), fabs(high - middle));
    return within(middle, spread + relative * (fabs(middle) + spread) + absolute);
}

real in_halves(real x) {
    const double largest = 65504;
    const double smallest = 0x1p-14;
    const double half_ulp = 0x1p-10;
    doubt_unless(x.size <= largest);
    if (is_exact(x) && x.grain >= smallest && x.size <= x.grain * 0x1p11) {
        return x;
    }
    /* A division may be 2.5 units out, on top of the rounding of each operation. */
    return within(x.value, slack(x) + x.size * expm1((x.roundings + 2.5) * half_ulp) + smallest);
}

double certain_value(real x) {
    doubt_unless(is_exact(x));
    return x.value;
}

double certain_step(double (*staircase)(double), real x) {
    doubt_unless(isfinite(x.value) && staircase(lowest(x)) == staircase(highest(x)));
    return staircase(x.value);
}

int certain_order(real a, real b) {
    doubt_unless(isfinite(a.value) && isfinite(b.value));
    /* A compiler may move terms from one side to the other. */
    if (a.roundings + a.error + b.roundings + b.error > 0) {
        real gap = difference(a, b);
        doubt_unless(is_exact(gap) || fabs(gap.value) > slack(gap));
    }
    return (a.value > b.value) - (a.value < b.value);
}
