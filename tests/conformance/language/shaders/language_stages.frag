#version 430 core
#include "common.inc"

layout(location = 0) in float placed;
in Pair { vec2 values; } pair;
in float first;
in vec3 never_written;
layout(location = 9) in vec2 never_read;

out uvec4 from_vertex;
out uvec4 from_fragment;

layout(set = 0, binding = 9) uniform Values { vec4 color; } values;
layout(set = 0, binding = 0) uniform Scene { float near, far; } scene;
layout(push_constant) uniform Tint { layout(offset = 20) float amount; } tint;
layout(set = 2, binding = 0) uniform sampler2D map;

void main() {
    from_vertex = uvec4(first + 0.5, pair.values + 0.5, placed + 0.5);
    from_fragment = uvec4(values.color.g + __VERSION__, scene.far, tint.amount,
                          texture(map, vec2(0.5)).g * 255 + 0.5);
}
