// A point at a place and of a size in sixteenths of the target.
#pragma gesso only gl gles vulkan
#pragma gesso variant blank BLANK

layout(push_constant) uniform Draw { vec2 centre; float size; };

#pragma gesso vertex
void main() {
    gl_Position = vec4(centre.x / 8 - 1, 1 - centre.y / 8, 0, 1);
    gl_PointSize = size;
}

#pragma gesso fragment
out vec4 color;

void main() {
#ifdef BLANK
    color = vec4(1);
#else
    color = vec4(floor(gl_PointCoord * 4) * 60 / 255, 0, 1);
#endif
}
