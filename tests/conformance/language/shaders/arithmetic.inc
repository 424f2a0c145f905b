/* Gesso's answers where GLSL gives none. */
const int LOWEST = -2147483647 - 1;
const int HIGHEST = 2147483647;

int late(int value) { return I(value); }
uint late(uint value) { return U(value); }

/* Whether glslang works it out, or the driver's compiler, or the GPU. */
#define ALWAYS(a, op, b, expected) \
    CHECK((a op b) == expected); \
    CHECK((K(a) op K(b)) == expected); \
    CHECK((late(a) op b) == expected && (late(a) op late(b)) == expected)
/* It does not divide, since a GPU need not divide by more than 2 to the 126. */
#define CLOSE(actual, expected) CHECK(abs(actual - expected) < 0.0001 * abs(expected))

void division() {
    ALWAYS(-11, /, 4, -2);
    ALWAYS(11, /, -3, -3);
    ALWAYS(-11, %, 4, -3);
    ALWAYS(-11, %, 3, -2);
    ALWAYS(11, %, -3, 2);
    ALWAYS(-11, %, -3, -2);
    ALWAYS(11, /, 0, HIGHEST);
    ALWAYS(-11, /, 0, HIGHEST);
    ALWAYS(11u, /, 0u, 0xFFFFFFFFu);
    ALWAYS(-11, %, 0, -11);
    ALWAYS(11u, %, 0u, 11u);
    ALWAYS(LOWEST, /, -1, LOWEST);
    ALWAYS(LOWEST, %, -1, 0);
    ivec4 dividends = ivec4(I(-9), 9, LOWEST, 9);
    ivec4 divisors = ivec4(I(2), 0, -1, -1);
    CHECK(dividends / divisors == ivec4(-4, HIGHEST, LOWEST, -9));
    CHECK(dividends % divisors == ivec4(-1, 9, 0, 0) && dividends % I(0) == dividends);

    /* Once the loop is unrolled, one turn divides by a constant 0. */
    int sum = 0;
    for (int i = -1; i < 3; i++) {
        if (i != 0) {
            sum += 8 / i + 9 % i;
        }
    }
    CHECK(sum == 5);
}

void shifts() {
    ALWAYS(3, <<, 33, 6);
    ALWAYS(3u, <<, 32u, 3u);
    ALWAYS(-64, >>, 34, -16);
    ALWAYS(0x80000000u, >>, -1, 1u);
    CHECK(uvec2(U(1u), 1) << ivec2(I(36), -30) == uvec2(16, 4));
}

void conversions() {
    float infinity = uintBitsToFloat(U(0x7F800000u));
    CHECK(ivec4(F4(3e9, -3e9, 2147483520.0, -1.9)) == ivec4(2147483520, LOWEST, 2147483520, -1));
    CHECK(uvec4(F4(5e9, -1, 4294967040.0, 1.9)) == uvec4(4294967040u, 0, 4294967040u, 1));
    CHECK(int(infinity) == 2147483520 && int(-infinity) == LOWEST && uint(-infinity) == 0u);
    CHECK(int(K(3e9)) == 2147483520 && uint(K(-7.0)) == 0u && uint(K(5e9)) == 4294967040u);
    CHECK(round(F4(0.5, 1.5, 6.5, -4.5)) == vec4(0, 2, 6, -4) && round(K(8.5)) == 8);
}

void large_arguments() {
    CHECK(tanh(F4(90, -90, 1e30, -1e30)) == vec4(1, -1, 1, -1) && tanh(K(200.0)) == 1);
    CLOSE(tanh(F(9)), 1.0);
    /* e to the 89 is too large for a float, but half of it is not. */
    CLOSE(sinh(F(-89)), -2.2448064e38);
    CLOSE(cosh(F(-89)), 2.2448064e38);
    CLOSE(sinh(F(60)), 5.7100369e25);
    CHECK(isinf(sinh(F(-200))) && sinh(F(-200)) < 0 && isinf(cosh(F(200))));
    CLOSE(asinh(F(1e30)), 69.770700);
    CLOSE(asinh(F(-1e30)), -69.770700);
    CLOSE(asinh(F(-3000)), -8.6995148);
    CLOSE(acosh(F(1e30)), 69.770700);
    CLOSE(acosh(F(5000)), 9.2103404);
}

/* Indexing by a dot product with a row of the identity would turn each of these into NaN. */
void infinities() {
    float infinity = uintBitsToFloat(U(0x7F800000u));
    vec4 vector = vec4(infinity, 2, -infinity, 4);
    CHECK(vector[I(1)] == 2 && floatBitsToUint(vector[I(2)]) == 0xFF800000u);
    mat2 matrix = mat2(vector);
    CHECK(matrix[I(1)].y == 4 && floatBitsToUint(matrix[I(0)][I(0)]) == 0x7F800000u);
    vector[I(3)] = infinity;
    CHECK(isinf(vector) == bvec4(true, false, true, true) && !any(isnan(vector)));
    CHECK(isinf(F(3e38) * F(2)) && !isinf(F(3e38)));
    CHECK(isnan(uintBitsToFloat(U(0x7FC00000u))) && !isinf(uintBitsToFloat(U(0x7FC00000u))));
}

void check_all() {
    division();
    shifts();
    conversions();
    large_arguments();
    infinities();
}
