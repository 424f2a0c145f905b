/* Writes the corners of a square, for two triangles. */
#pragma gesso compute
layout(local_size_x = 6) in;
layout(std430) writeonly buffer Corners { vec2 corners[]; };

void main() {
    uint corner = uint[](0, 1, 2, 2, 1, 3)[gl_LocalInvocationIndex];
    corners[gl_LocalInvocationIndex] = vec2(corner >> 1, corner & 1u);
}
