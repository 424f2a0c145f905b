// One triangle over the whole target: see cover.c.
layout(binding = 0) uniform Fill { uvec4 bits; } fill;

#pragma gesso variant sint SIGNED
#pragma gesso variant depth DEPTH
#pragma gesso variant face FACE
#pragma gesso variant mean MEAN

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
#elif defined(FACE)
layout(binding = 0) uniform samplerCube source;
layout(location = 0) out vec4 color;

void main() {
    uint face = fill.bits.x;
    vec2 at = gl_FragCoord.xy / float(fill.bits.y) * 2.0 - 1.0;
    float side = face % 2u == 0u ? 1.0 : -1.0;
    vec3 direction = face < 2u   ? vec3(side, -at.y, -side * at.x)
                     : face < 4u ? vec3(at.x, side, side * at.y)
                                 : vec3(side * at.x, -at.y, side);
    color = textureLod(source, direction, 0.0);
}
#elif defined(MEAN)
layout(binding = 0) uniform sampler2DMS source;
layout(location = 0) out vec4 color;

void main() {
    vec4 sum = vec4(0);
    for (int i = 0; i < int(fill.bits.x); i++) {
        sum += texelFetch(source, ivec2(gl_FragCoord.xy), i);
    }
    color = sum / float(fill.bits.x);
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
