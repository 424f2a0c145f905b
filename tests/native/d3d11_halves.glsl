// Writes linear 0.5 to two targets.
#pragma gesso vertex
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
    first = vec4(0.5);
    second = vec4(0.5);
}
