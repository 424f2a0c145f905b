#version 460
#include <common.inc>

in vec2 corner;
layout(location = 1) in float weight;
in mat2 turn;

out float first;
out Pair { vec2 values; } pair;
out float placed;
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[]; float gl_CullDistance[]; };

layout(set = 1, binding = 0) uniform Values { float number; } values;
layout(set = 0, binding = 0) uniform Scene { float near; } scene;
layout(push_constant) uniform Place { float column; } place;

void main() {
    first = scaled(weight) + __VERSION__;
    pair.values = turn[1] + values.number;
    placed = scene.near;
    gl_Position = vec4((place.column + corner.x) / 2 - 1, corner.y, 0, 1);
};
