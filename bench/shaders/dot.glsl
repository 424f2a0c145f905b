// A white pixel, from 16 bytes of per-draw data.
#pragma gesso vertex
layout(push_constant) uniform Draw { vec4 pixel; } draw;
layout(location = 0) in vec2 corner;

void main() {
    gl_Position = vec4((draw.pixel.xy + corner) / 128 - 1, 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = vec4(1);
}
