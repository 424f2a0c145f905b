/* A shader that needs Direct3D's shader model 4.1. */
#pragma gesso vertex
void main() {
    gl_Position = vec4(0);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2DMS source;
layout(location = 0) out vec4 color;

void main() {
    color = texelFetch(source, ivec2(0), 0);
}
