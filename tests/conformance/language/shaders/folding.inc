/* Operands that a driver knows as it compiles. On ES, a literal has no precision of its own. */
void rounding() {
    CHECK(fract(K(-1.125)) == 0.875 && mod(K(-1.0), K(4.0)) == 3);
    CHECK(roundEven(K(4.5)) == 4 && roundEven(K(-0.75)) == -1 && trunc(K(-2.5)) == -2);
    CHECK(round(vec3(10.5, -2.5, 3.5)) == vec3(10, -2, 4));
}

void literals() {
    CHECK(bitfieldExtract(0xFEDCBA98u, I(20), 8) == 0xEDu);
    CHECK(bitfieldExtract(0x7EDCBA98, I(16), I(8)) == -36);
    CHECK(bitfieldInsert(0u, 0x5Au, I(20), 8) == 0x05A00000u);
    ivec2 sum = ivec2(0);
    for (int bits = 0; bits < 3; bits++) {
        sum += bitfieldInsert(ivec2(0x12340000, -0x20000), ivec2(7, 5), 0, bits);
    }
    CHECK(sum == ivec2(0x369C0004, -0x5FFFE));
    CHECK((0x12345 << I(8)) == 0x1234500 && (0x76543210u >> U(4u)) == 0x7654321u);
    CHECK(mix(100001.0, 3.0, I(0) == 1) == 100001 && (I(1) == 1 ? 70001 : 3) * 3 == 210003);
    CHECK(ldexp(1.00048828125, I(20)) == 1049088);
    CHECK(float(bitCount(U(0x7Fu))) * 10001.0 == 70007 && findLSB(U(0x100u)) << 20 == 0x800000);
    CHECK(float[](100001.0, 200003.0)[I(1)] == 200003 && ivec2(70001, 80001)[I(1)] == 80001);
}

void packing() {
    CHECK(packSnorm4x8(vec4(K(-1.0), 1, 0, 0.25)) == 0x20007F81u);
    CHECK(packSnorm4x8(vec4(-3, 0.25, 2, 0)) == 0x007F2081u);
    CHECK(packSnorm2x16(vec2(K(-1.0), 0.25)) == 0x20008001u);
    CHECK(unpackHalf2x16(0x3E00C100u) == vec2(-2.5, 1.5));
    CHECK(unpackHalf2x16(K(0x3400B400u)) == vec2(-0.25, 0.25));
    CHECK(abs(unpackUnorm4x8(K(77u)).x - 77.0 / 255) < 1e-6);
    CHECK(abs(unpackSnorm4x8(U(0x4D00u)).y - 77.0 / 127) < 1e-6);
}

void long_products() {
    uint high, low;
    umulExtended(0xE0000003u, U(100000u), high, low);
    CHECK(high == 87500u && low == 300000u);
    umulExtended(0x80000001u, 0xFFFFFFF0u, high, low);
    CHECK(high == 0x7FFFFFF8u && low == 0xFFFFFFF0u);
    int above, below;
    imulExtended(64, 0x7FFFFFFF, above, below);
    CHECK(above == 31 && below == -64);
    ivec3 highs, lows;
    imulExtended(ivec3(-5, 6, -7), ivec3(3, 0x40000000, -2), highs, lows);
    CHECK(highs == ivec3(-1, 1, 0) && lows == ivec3(-15, 0x80000000, 14));
}

void swizzled_results() {
    uvec3 high = uvec3(9), low = uvec3(9);
    umulExtended(uvec2(U(0x80000000u), 5), uvec2(4, 7), high.zx, low.yx);
    CHECK(high == uvec3(0, 9, 2) && low == uvec3(35, 0, 9));
}

void check_all() {
    rounding();
    literals();
    packing();
    long_products();
    swizzled_results();
}
