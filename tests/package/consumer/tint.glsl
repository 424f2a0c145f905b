layout(binding = 0) uniform Scale { float by; } scale;
layout(push_constant) uniform Draw { vec4 color; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 position;

void main() {
    gl_Position = vec4(position * scale.by, 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = draw.color;
}
