// One triangle over the whole target: see cover.c.
layout(binding = 0) uniform Fill { uvec4 bits; } fill;

#pragma gesso variant sint SIGNED
#pragma gesso variant depth DEPTH

#pragma gesso no_merge

#pragma gesso vertex
void main() {
    // Every vertex past the third is the first corner again, so such a triangle draws nothing.
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0, 1);
}

#pragma gesso fragment
#if defined(DEPTH)
layout(binding = 0) uniform sampler2DArray source;
layout(location = 0) out vec4 color;

void main() {
    color = texelFetch(source, ivec3(gl_FragCoord.xy, 0), 0);
}
#elif defined(SIGNED)
layout(location = 0) out ivec4 color;

void main() {
    color = ivec4(fill.bits);
}
#else
layout(location = 0) out uvec4 color;

void main() {
    color = fill.bits;
}
#endif
