/* A program's own shader for a rigid model, which any device can run: its colour map alone. */
layout(push_constant) uniform Draw { mat4 place; } draw;

#pragma gesso vertex
#include <gesso/model.glsl>

layout(location = 0) out vec2 v_uv;

void main() {
    gl_Position = vec4(gesso_rigid_vertex(draw.place).position, 1);
    v_uv = gesso_uv.xy;
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D color_map;
layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 color;

void main() {
    color = texture(color_map, v_uv);
}
