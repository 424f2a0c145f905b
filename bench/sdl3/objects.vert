#version 450
layout(set = 1, binding = 0) uniform View { mat4 matrix; vec4 color; } view;

#ifdef FROM_ATTRIBUTES
layout(location = 2) in mat4 matrix;
layout(location = 6) in vec4 color;
#else
layout(set = 1, binding = 1) uniform Draw { mat4 matrix; vec4 color; };
#endif

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec2 v_uv;
layout(location = 1) flat out vec4 v_color;

void main() {
    v_uv = uv;
    v_color = color * view.color;
    gl_Position = view.matrix * (matrix * vec4(position, 1));
}
