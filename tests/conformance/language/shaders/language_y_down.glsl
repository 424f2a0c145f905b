// The top left quarter, in Vulkan's clip space, as two triangles that are front faces there.
#pragma gesso y_down

#pragma gesso vertex
void main() {
    const vec2 corners[] = {{-1, -1}, {-1, 0}, {0, -1}, {0, -1}, {-1, 0}, {0, 0}};
    gl_Position = vec4(corners[gl_VertexIndex], 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = gl_FrontFacing ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
