// Draws a flat colour in perspective.
layout(push_constant) uniform Draw { mat4 model; vec4 color; } draw;

#pragma gesso vertex
#include "world_vertex.glsl"

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = draw.color;
}
