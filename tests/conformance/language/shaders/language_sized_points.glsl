// A point of size 6 in the middle, from a shader that does not read gl_PointCoord.
#pragma gesso sprites
#pragma gesso only gl gles vulkan

#pragma gesso vertex
void main() {
    gl_Position = vec4(0, 0, 0, 1);
    gl_PointSize = 6;
}

#pragma gesso fragment
out vec4 color;

void main() {
    color = vec4(1);
}
