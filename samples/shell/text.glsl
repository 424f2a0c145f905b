layout(push_constant) uniform Draw {
    vec2 origin;
    vec2 view_size;
    float scale;
} draw;

#pragma gesso vertex
layout(location = 0) in vec2 position;

void main() {
    vec2 uv = (draw.origin + position * draw.scale) / draw.view_size;
    gl_Position = vec4(uv * vec2(2, -2) + vec2(-1, 1), 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = vec4(0.75, 0.78, 0.85, 1);
}
