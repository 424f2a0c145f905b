#version 450
// For draws batched by hand, on OpenGL and Vulkan alike: a batch_row is an instance's attributes.
#ifdef VULKAN
layout(set = 1, binding = 0)
#else
layout(std140, binding = 0)
#endif
uniform View { mat4 matrix; vec4 color; } view;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in mat4 matrix;
layout(location = 6) in vec4 color;
layout(location = 7) in float layer;
layout(location = 0) out vec2 v_uv;
layout(location = 1) flat out vec4 v_color;
layout(location = 2) flat out float v_layer;

void main() {
    v_uv = uv;
    v_color = color * view.color;
    v_layer = layer;
    gl_Position = view.matrix * (matrix * vec4(position, 1));
}
