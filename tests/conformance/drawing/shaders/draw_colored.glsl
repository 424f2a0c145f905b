// Vertices with colours of their own, moved by the per-draw data.
#include "place.glsl"

#pragma gesso variant instanced INSTANCED
#pragma gesso variant unblended INTERPOLATION=flat

#ifndef INTERPOLATION
#define INTERPOLATION smooth
#endif

layout(push_constant) uniform Draw { vec4 shift; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 position;
layout(location = 3) in vec4 tint;
#ifdef INSTANCED
layout(location = 15) in vec2 instance_shift;
#endif
layout(location = 0) INTERPOLATION out vec4 v_tint;

void main() {
    vec2 point = position + draw.shift.xy;
#ifdef INSTANCED
    point += instance_shift;
#endif
    v_tint = tint;
    gl_Position = place(point, 0.0);
}

#pragma gesso fragment
layout(location = 0) INTERPOLATION in vec4 v_tint;
layout(location = 0) out vec4 color;

void main() {
    color = v_tint;
}
