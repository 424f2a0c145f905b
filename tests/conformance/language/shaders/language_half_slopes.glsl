// The slopes of a 16-bit float, with the extension that has all the sized types.
#pragma gesso only vulkan
#extension GL_EXT_shader_explicit_arithmetic_types : require

#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
out vec4 color;

void main() {
    f16vec2 even = f16vec2(gl_FragCoord.x * 3 + gl_FragCoord.y * 4, gl_FragCoord.x * 20);
    color = vec4(dFdx(even), dFdyFine(even.x), fwidth(even.x)) / 255;
}
