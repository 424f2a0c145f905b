#pragma gesso vertex
layout(location = 0) in vec2 position;

void main() {
    gl_Position = vec4(position, 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = vec4(1);
}
