// The vertex stage that a depth prepass and its colour pass share.
layout(binding = 0) uniform Camera { mat4 projection; } camera;
layout(location = 0) in vec3 position;

void main() {
    gl_Position = camera.projection * (draw.model * vec4(position, 1.0));
}
