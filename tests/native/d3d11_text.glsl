/* Shows how many checks passed in red, and the line of one that failed in green. */
#extension GL_EXT_control_flow_attributes : require

layout(push_constant) uniform Draw { uint zero; } report;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    gl_Position = vec4(8 * corner - 4, 0, 4);
}

#pragma gesso fragment
layout(location = 0) out uvec2 result;

void record(bool passed, int line) {
    result = passed ? uvec2(result.x + 1, result.y) : uvec2(result.x, line);
}

#include "../conformance/language/shaders/values.inc"
#include "../conformance/language/shaders/flow.inc"

void main() {
    check_all();
    /* With these, the device has two texts to choose from. */
    CHECK(findMSB(U(0x500u)) == 10);
    NEAR(gl_FragCoord.w, 0.25);
}
