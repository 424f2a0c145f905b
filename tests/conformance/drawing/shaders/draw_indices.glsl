// A point for each vertex of each instance, whose pixel holds both indices and the draw's tag.
#include "place.glsl"

#pragma gesso variant meshless MESHLESS

layout(push_constant) uniform Draw { int row; int tag; } draw;

#pragma gesso vertex
#ifndef MESHLESS
layout(location = 0) in float column;
#endif
layout(location = 0) flat out vec4 v_value;

void main() {
#ifdef MESHLESS
    float column = float(gl_VertexIndex);
#endif
    v_value = vec4(gl_VertexIndex, gl_InstanceIndex, draw.tag, 1.0);
    gl_Position = place(vec2(column, draw.row + gl_InstanceIndex) + 0.5, 0.0);
}

#pragma gesso fragment
#include "value_fragment.glsl"
