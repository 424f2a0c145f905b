// Gesso's shader for a game's shadow maps.
#pragma gesso vertex
layout(binding = 0) uniform View { mat4 matrix; vec4 color; } view;
layout(push_constant) uniform Draw { mat4 matrix; } draw;
layout(location = 0) in vec3 position;

void main() {
    gl_Position = view.matrix * (draw.matrix * vec4(position, 1));
}
