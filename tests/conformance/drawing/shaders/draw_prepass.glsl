// Draws only depth.
layout(push_constant) uniform Draw { mat4 model; vec4 color; } draw;

#pragma gesso vertex
#include "world_vertex.glsl"
