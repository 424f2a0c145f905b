void angles() {
    NEAR(radians(F(180)), 3.14159);
    NEAR(degrees(F(1)), 57.29578);
    NEAR(vec3(sin(F(1)), cos(F(1)), tan(F(1))), vec3(0.84147, 0.54030, 1.55741));
    NEAR(vec3(asin(F(0.5)), acos(F(-0.5)), atan(F(2))), vec3(0.52360, 2.09440, 1.10715));
    NEAR(atan(F2(1, -1), F2(-1, -2)), vec2(2.35619, -2.67795));
    NEAR(vec3(sinh(F(1)), cosh(F(1)), tanh(F(1))), vec3(1.17520, 1.54308, 0.76159));
    NEAR(asinh(F2(2, -2)), vec2(1.44364, -1.44364));
    NEAR(vec2(acosh(F(2)), atanh(F(-0.5))), vec2(1.31696, -0.54931));
}

void powers() {
    NEAR(vec3(pow(F(2), F(3)), exp(F(1)), exp2(F(-1))), vec3(8, 2.71828, 0.5));
    NEAR(vec4(log(F(2)), log2(F(8)), sqrt(F(9)), inversesqrt(F(4))), vec4(0.69315, 3, 3, 0.5));
    NEAR(ldexp(F2(3, -1), ivec2(I(2), I(-1))), vec2(12, -0.5));
    ivec2 exponent;
    NEAR(frexp(F2(12, -0.1875), exponent), vec2(0.75, -0.75));
    CHECK(exponent == ivec2(4, -2) && frexp(F(0), exponent.x) == 0 && exponent.x == 0);
}

void rounding() {
    CHECK(floor(F2(1.5, -1.5)) == vec2(1, -2) && ceil(F2(1.5, -1.5)) == vec2(2, -1));
    CHECK(trunc(F2(1.75, -1.75)) == vec2(1, -1) && round(F2(1.25, -1.75)) == vec2(1, -2));
    CHECK(roundEven(F3(0.5, 1.5, -2.5)) == vec3(0, 2, -2));
    CHECK(fract(F(-1.25)) == 0.75 && mod(F2(5.5, -5.5), F(2)) == vec2(1.5, 0.5));
    vec2 whole;
    CHECK(modf(F2(2.25, -2.25), whole) == vec2(0.25, -0.25) && whole == vec2(2, -2));
    CHECK(ivec2(F2(1.75, -1.75)) == ivec2(1, -1) && uint(F(3e9)) == 3000000000u);
}

void choosing() {
    CHECK(sign(F3(-2, 0, 3)) == vec3(-1, 0, 1) && abs(F(-2)) == 2);
    CHECK(clamp(F3(-1, 0.5, 2), 0, 1) == vec3(0, 0.5, 1));
    CHECK(min(F2(1, 5), 2) == vec2(1, 2) && max(F2(1, 5), 2) == vec2(2, 5));
    CHECK(mix(F(2), 4, F(0.25)) == 2.5 && fma(F(2), F(3), F(4)) == 10);
    CHECK(mix(vec2(1, 2), vec2(3, 4), lessThan(F2(0, 1), vec2(0.5))) == vec2(3, 2));
    CHECK(step(1, F3(0, 1, 2)) == vec3(0, 1, 1) && smoothstep(0, 4, F(1)) == 0.15625);
    vec4 odd = uintBitsToFloat(uvec4(U(0x7FC00000u), U(0xFF800000u), U(0x7F7FFFFFu), U(0u)));
    CHECK(isnan(odd) == bvec4(true, false, false, false) && isnan(odd.x));
    CHECK(isinf(odd) == bvec4(false, true, false, false) && isinf(odd.y));
}

void geometry() {
    NEAR(vec3(length(F2(3, 4)), length(F(-2)), distance(F(1), F(4))), vec3(5, 2, 3));
    NEAR(vec3(normalize(F2(3, 4)), normalize(F(-3))), vec3(0.6, 0.8, -1));
    NEAR(cross(F3(1, 2, 3), F3(4, 5, 7)), vec3(-1, 5, -3));
    NEAR(vec3(reflect(F2(1, -1), F2(0, 1)), reflect(F(2), F(1))), vec3(1, 1, -2));
    NEAR(refract(F2(0.6, -0.8), F2(0, 1), F(0.5)), vec2(0.3, -0.95394));
    NEAR(refract(F2(0.8, -0.6), F2(0, 1), F(2)), vec2(0));
    NEAR(faceforward(F2(1, 2), F2(0, 1), F2(0, 1)), vec2(-1, -2));
}

void matrices() {
    mat2 two = mat2(F4(1, 2, 3, 4));
    mat3 three = mat3(F3(2, 0, 0), F3(1, 4, 0), F3(0, 3, 1));
    mat4 four = mat4(three);
    four[3] = F4(5, 6, 7, 1);
    CHECK(two * vec2(1, 10) == vec2(31, 42) && vec2(1, 10) * two == vec2(21, 43));
    CHECK(two * mat2(0, 1, 1, 1) == mat2(3, 4, 4, 6) && two * 2.0 - two == two);
    CHECK(matrixCompMult(two, two) == mat2(1, 4, 9, 16) && transpose(two)[0] == vec2(1, 3));
    CHECK(outerProduct(F3(1, 2, 3), F2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30));
    NEAR(vec3(determinant(two), determinant(three), determinant(four)), vec3(-2, 8, 8));
    NEAR(inverse(two) * vec2(31, 42), vec2(1, 10));
    NEAR(inverse(three) * (three * vec3(1, 2, 3)), vec3(1, 2, 3));
    NEAR(inverse(four) * (four * vec4(1, 2, 3, 4)), vec4(1, 2, 3, 4));
}

void packing() {
    CHECK(packUnorm4x8(F4(0, 0.2, 1, 2)) == 0xFFFF3300u);
    CHECK(packSnorm4x8(F4(0, -1, 1, -2)) == 0x817F8100u);
    CHECK(packUnorm2x16(F2(0.2, 1)) == 0xFFFF3333u && packSnorm2x16(F2(-1, 1)) == 0x7FFF8001u);
    CHECK(packHalf2x16(F2(1, -2)) == 0xC0003C00u);
    NEAR(unpackUnorm4x8(U(0x00FF3300u)), vec4(0, 0.2, 1, 0));
    NEAR(unpackSnorm4x8(U(0x807F8100u)), vec4(0, -1, 1, -1));
    NEAR(vec4(unpackUnorm2x16(U(0xFFFF3333u)), unpackSnorm2x16(U(0x7FFF8001u))), vec4(0.2, 1, -1, 1));
    CHECK(unpackHalf2x16(U(0xC0003C00u)) == vec2(1, -2));
}

void check_all() {
    angles();
    powers();
    rounding();
    choosing();
    geometry();
    matrices();
    packing();
}
