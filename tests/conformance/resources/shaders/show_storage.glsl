/* Covers the viewport with the product of two colours. Each stage reads one from storage. */
#pragma gesso variant last LAST_SLOT

#pragma gesso vertex
layout(binding = 0) readonly buffer Base { vec4 colors[]; } base;
layout(location = 0) flat out vec4 v_color;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(corner * 4.0 - 1.0, 0, 1);
    v_color = base.colors[0];
}

#pragma gesso fragment
#ifdef LAST_SLOT
layout(binding = 7) readonly buffer LastTint { vec4 colors[]; } tint;
#else
layout(binding = 3) readonly buffer Tint { vec4 colors[]; } tint;
#endif
layout(location = 0) flat in vec4 v_color;
layout(location = 0) out vec4 color;

void main() {
    color = v_color * tint.colors[0];
}
