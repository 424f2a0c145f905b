#version 450
layout(std140, binding = 0) uniform View { mat4 matrix; vec4 color; } view;
// Four columns and a colour, as one array that one glUniform4fv fills.
layout(location = 0) uniform vec4 draw[5];

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec2 v_uv;
layout(location = 1) flat out vec4 v_color;

void main() {
    v_uv = uv;
    v_color = draw[4] * view.color;
    gl_Position = view.matrix * (mat4(draw[0], draw[1], draw[2], draw[3]) * vec4(position, 1));
}
