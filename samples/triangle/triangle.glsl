layout(push_constant) uniform Draw {
    float angle;
    float aspect;
} draw;

#pragma gesso vertex
layout(location = 0) in vec2 position;
layout(location = 1) in vec3 tint;
layout(location = 0) out vec3 v_tint;

void main() {
    float c = cos(draw.angle);
    float s = sin(draw.angle);
    vec2 turned = mat2(c, s, -s, c) * position;
    gl_Position = vec4(turned / vec2(max(draw.aspect, 1), max(1 / draw.aspect, 1)), 0, 1);
    v_tint = tint;
}

#pragma gesso fragment
layout(location = 0) in vec3 v_tint;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(v_tint, 1);
}
