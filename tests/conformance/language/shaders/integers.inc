void arithmetic() {
    CHECK(I(-7) / I(2) == -3 && I(7) % I(4) == 3 && U(0xFFFFFFFFu) / U(2u) == 0x7FFFFFFFu);
    CHECK(I(-8) >> I(1) == -4 && U(0x80000000u) >> U(31u) == 1u && I(3) << U(2u) == 12);
    CHECK(abs(I(-3)) == 3 && sign(ivec3(I(-3), I(0), I(9))) == ivec3(-1, 0, 1));
    CHECK(min(I(-1), I(1)) == -1 && min(U(0xFFFFFFFFu), U(1u)) == 1u && clamp(I(-5), -2, 2) == -2);
    CHECK(I(-1) < I(0) && U(0xFFFFFFFFu) > U(0u) && ~I(0) == -1);
    CHECK(mix(ivec2(1, 2), ivec2(3, 4), bvec2(I(0), I(5))) == ivec2(1, 4));
}

void bits() {
    CHECK(bitCount(U(0xF0F1u)) == 9 && bitCount(ivec2(I(-1), I(6))) == ivec2(32, 2));
    CHECK(findLSB(uvec2(U(12u), U(0u))) == ivec2(2, -1));
    CHECK(findMSB(uvec3(U(12u), U(0u), U(0x80000000u))) == ivec3(3, -1, 31));
    CHECK(findMSB(ivec3(I(12), I(-1), I(-12))) == ivec3(3, -1, 3));
    CHECK(bitfieldReverse(U(0x12345678u)) == 0x1E6A2C48u);
    CHECK(bitfieldReverse(ivec2(I(1), I(-2))) == ivec2(0x80000000, 0x7FFFFFFF));
    CHECK(bitfieldExtract(U(0xABCDu), I(4), I(8)) == 0xBCu);
    CHECK(bitfieldExtract(U(0xABCDu), I(0), I(32)) == 0xABCDu);
    CHECK(bitfieldExtract(ivec2(I(0xF0), I(0x70)), I(4), I(4)) == ivec2(-1, 7));
    CHECK(bitfieldExtract(I(-1), I(4), I(0)) == 0);
    CHECK(bitfieldInsert(U(0xFFFFu), U(0x12u), I(4), I(8)) == 0xF12Fu);
    CHECK(bitfieldInsert(ivec2(I(-1)), ivec2(I(0)), I(0), I(4)) == ivec2(-16));
}

void wide() {
    uvec2 carry;
    CHECK(uaddCarry(uvec2(U(0xFFFFFFFFu), 1), uvec2(2), carry) == uvec2(1, 3));
    CHECK(carry == uvec2(1, 0));
    CHECK(usubBorrow(uvec2(U(1u), 5), uvec2(2), carry) == uvec2(0xFFFFFFFFu, 3));
    CHECK(carry == uvec2(1, 0));
    uint high, low;
    umulExtended(U(0xFFFFFFFFu), U(0xFFFFFFFDu), high, low);
    CHECK(high == 0xFFFFFFFCu && low == 3u);
    ivec2 signed_high, signed_low;
    imulExtended(ivec2(I(-65536), I(-3)), ivec2(196608, -5), signed_high, signed_low);
    CHECK(signed_high == ivec2(-3, 0) && signed_low == ivec2(0, 15));
}

/* The parts of one vector, each cast to a different type. */
void casts() {
    uvec4 u = uvec4(7, 3, 0x40000000u, 2) ^ report.zero;
    ivec4 i = ivec4(1, -3, 5, 2) ^ int(report.zero);
    vec4 f = uintBitsToFloat(floatBitsToUint(vec4(-2, 3e9, -1, -1)) ^ report.zero);
    float table[3] = {10, 20, F(30)};
    CHECK(vec4(int(u.x) - 8, u.y, uintBitsToFloat(u.z), u.x) == vec4(-1, 3, 2, 7));
    CHECK(vec4(table[i.x], i.y, uint(i.z) + 1u, ldexp(1.0, i.w)) == vec4(20, -3, 6, 4));
    CHECK(uvec2(int(f.x), uint(f.y)) == uvec2(0xFFFFFFFEu, 3000000000u));
    CHECK(sign(vec2(floatBitsToInt(f.z), floatBitsToUint(f.w))) == vec2(-1, 1));
}

/* In HLSL, bitCount casts copy.yy to uint, beside the cast of all of it. */
void implicit_casts() {
    ivec4 copy = numbers;
    ivec3 counts = bitCount(copy.yyy);
    uvec4 bits = uvec4(copy) | report.zero;
    CHECK(bits == uvec4(3, -7, 12, -1) && counts == ivec3(30));
}

void check_all() {
    implicit_casts();
    casts();
    arithmetic();
    bits();
    wide();
}
