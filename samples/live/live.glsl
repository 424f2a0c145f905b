// Change this file or palette.glsl while gesso-live runs, and save it.
#pragma gesso no_merge

layout(push_constant) uniform Draw {
    vec2 size;
    vec2 mouse;
    float time;
} draw;

#pragma gesso vertex
void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1);
}

#pragma gesso fragment
#include "palette.glsl"
layout(location = 0) out vec4 color;

const float petals = 7;

void main() {
    vec2 at = (2 * gl_FragCoord.xy - draw.size) / draw.size.y;
    float radius = length(at) * (1 + 0.12 * sin(petals * atan(at.y, at.x) + draw.time));
    float rings = pow(0.5 + 0.5 * cos(24 * radius - 2 * draw.time), 3);
    vec3 tint = palette(radius + draw.mouse.x / draw.size.x);
    color = vec4(tint * (0.08 + rings) * exp(-1.5 * radius), 1);
}
