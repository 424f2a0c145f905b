// Covers the target. Output n has a red of (n + 1) * 16 / 255; `narrow` has only two channels.
#pragma gesso variant narrow NARROW
#pragma gesso variant eight EIGHT

#pragma gesso vertex
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
}

#pragma gesso fragment
#define SHADE(n) (vec4((n + 1) * 16, 32, 48, 64) / 255.0)

#ifdef NARROW
layout(location = 0) out vec2 red_green;

void main() {
    red_green = SHADE(0).rg;
}
#else
#ifdef EIGHT
layout(location = 0) out vec4 colors[8];
#else
layout(location = 0) out vec4 colors[4];
#endif

void main() {
    colors[0] = SHADE(0);
    colors[1] = SHADE(1);
    colors[2] = SHADE(2);
    colors[3] = SHADE(3);
#ifdef EIGHT
    colors[4] = SHADE(4);
    colors[5] = SHADE(5);
    colors[6] = SHADE(6);
    colors[7] = SHADE(7);
#endif
}
#endif
