// A triangle over the whole target, whose right corner is four times as far away as the others.
#pragma gesso no_merge

#pragma gesso vertex
layout(location = 0) noperspective out float on_screen;
layout(location = 1) out float in_space;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2;
    on_screen = in_space = corner.x;
    gl_Position = vec4(corner * 2 - 1, 0, 1) * (1 + 1.5 * corner.x);
}

#pragma gesso fragment
layout(location = 0) noperspective in float on_screen;
layout(location = 1) in float in_space;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(on_screen, in_space, 0, 1);
}
