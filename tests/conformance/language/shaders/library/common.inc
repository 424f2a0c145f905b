// As an engine's shared file would, this declares much that a given shader has no use for.
#ifndef COMMON_INC
#define COMMON_INC
#pragma gesso c_include <gesso/pass.h>
#pragma gesso c_type vec4 gesso_color

#extension GL_KHR_shader_subgroup_basic : enable
layout(constant_id = 0) const int QUALITY = 2;
layout(set = 3, binding = 0) uniform samplerBuffer lookup;
layout(set = 3, binding = 1, r32f) uniform image2D scratch;

double exact_half(double x) {
    return x / 2;
}

float half_of_quality() {
    return float(exact_half(QUALITY));
}

float scaled(float x) {
    return x * SCALE;
}
#endif
