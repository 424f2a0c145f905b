// A white pixel, from 256 bytes of per-draw data that all count.
#pragma gesso vertex
layout(push_constant) uniform Draw { vec4 parts[16]; } draw;
layout(location = 0) in vec2 corner;

void main() {
    vec4 sum = vec4(0);
    for (int i = 0; i < 16; i++) {
        sum += draw.parts[i];
    }
    gl_Position = vec4((sum.xy + sum.zw + corner) / 128 - 1, 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = vec4(1);
}
