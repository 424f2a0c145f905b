// Fills the left half of the target.
layout(push_constant) uniform Draw {
    vec4 color;
} draw;

#pragma gesso vertex
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? -9 : 0, gl_VertexIndex == 2 ? 9 : -1, 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = draw.color;
}
