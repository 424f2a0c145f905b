// Covers the column of the usual target that gl_InstanceIndex names. Its red is that number, or
// else the number of the vertex that gives the triangle its flat value.
#pragma gesso variant provoked PROVOKED

#pragma gesso vertex
#ifdef PROVOKED
layout(location = 0) in float number;
#endif
layout(location = 0) flat out float red;

void main() {
#ifdef PROVOKED
    int corner = int(number);
    red = number;
#else
    int corner = gl_VertexIndex;
    red = gl_InstanceIndex;
#endif
    float x = gl_InstanceIndex + (corner == 1 ? 1.0 : 0.0);
    gl_Position = vec4(x / 8 - 1, corner == 2 ? 15 : -1, 0, 1);
}

#pragma gesso fragment
layout(location = 0) flat in float red;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(red / 255, 0, 0, 1);
}
