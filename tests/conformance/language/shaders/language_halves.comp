#pragma gesso only vulkan
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#include "checks.inc"

float16_t H(float value) { return float16_t(F(value)); }

void main() {
    CHECK(packFloat2x16(f16vec2(H(2049), 0)) - 0x6800u <= 1); // 2048 or 2050
    CHECK(float(H(1.5) * H(-3) + 0.25hf) == -4.25);
    CHECK(packFloat2x16(f16vec2(H(1), H(-2))) == 0xC0003C00u);
    CHECK(vec2(f16mat2(H(1), H(2), H(3), H(4)) * f16vec2(1, 2)) == vec2(7, 10));
    CHECK(mat2x3(f16mat2x3(H(5))) == mat2x3(5, 0, 0, 0, 5, 0));
    CHECK(mat3(f16mat3(f16mat2(H(1), H(2), H(3), H(4)))) == mat3(1, 2, 0, 3, 4, 0, 0, 0, 1));
    // What Gesso defines holds for these too.
    float16_t infinity = unpackFloat2x16(U(0x7C00)).x;
    CHECK(isinf(infinity) && !isnan(infinity));
    CHECK(uvec2(f16vec2(H(-5), H(7.5))) == uvec2(0, 7));
    CHECK(float(tanh(H(100))) == 1);
    CHECK(vec2(step(f16vec2(H(1)), f16vec2(0.5, 2))) == vec2(0, 1));
    float16_t unset[3];
    unset[0] = H(9);
    CHECK(float(unset[I(7)]) == 0);
}
