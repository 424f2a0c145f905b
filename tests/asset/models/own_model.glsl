/* A program's own shader for a model: its colour, wherever the sun reaches it. */
layout(binding = 0) uniform Camera { mat4 view_projection; } camera;
layout(push_constant) uniform Draw { uint part; } draw;

#pragma gesso vertex
#include <gesso/model.glsl>

layout(location = 0) out vec3 v_position;
layout(location = 1) out vec3 v_normal;
layout(location = 2) out vec3 v_color;

void main() {
    GessoVertex vertex = gesso_posed_vertex(draw.part);
    gl_Position = camera.view_projection * vec4(vertex.position, 1);
    v_position = vertex.position;
    v_normal = vertex.normal;
    v_color = vertex.color.rgb;
}

#pragma gesso fragment
#include <gesso/shadows.glsl>

layout(location = 0) in vec3 v_position;
layout(location = 1) in vec3 v_normal;
layout(location = 2) in vec3 v_color;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(v_color * gesso_sunlight(v_position, v_normal), 1);
}
