// Covers the target with one texel and a tint: two programs with the same bindings.
#pragma gesso variant added ADDED

#pragma gesso vertex
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
}

#pragma gesso fragment
layout(binding = 0) uniform Tint { vec4 color; } tint;
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;

void main() {
#ifdef ADDED
    color = texelFetch(image, ivec2(0), 0) + tint.color;
#else
    color = texelFetch(image, ivec2(0), 0) * tint.color;
#endif
}
