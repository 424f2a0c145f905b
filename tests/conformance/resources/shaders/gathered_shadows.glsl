// Compares with the four depths round the middle of an image, as the filter of a shadow map does.
#pragma gesso variant cube CUBE
#pragma gesso variant in_vertex IN_VERTEX

layout(push_constant) uniform Draw { float layer, depth; int turns; } draw;
#ifdef CUBE
uniform samplerCubeShadow depths;
#else
uniform texture2DArray depths;
uniform samplerShadow comparing;
#define DEPTHS sampler2DArrayShadow(depths, comparing)
#endif

vec4 compare() {
    vec4 sum = vec4(0);
    for (int turn = 0; turn < draw.turns; turn++) {
#ifdef CUBE
        sum += textureGather(depths, vec3(0, 0, -1), draw.depth);
#else
        /* The texture is 4 by 4, and repeats. */
        const ivec2 corners[4] = {{1, 0}, {2, 0}, {2, -1}, {1, -1}};
        vec3 at = vec3(0.25, 0.75, draw.layer);
        sum += (textureGatherOffset(DEPTHS, at, draw.depth, ivec2(1, -1)) +
                textureGatherOffset(DEPTHS, at, draw.depth, ivec2(1, 4 * turn - 1)) +
                textureGatherOffsets(DEPTHS, at, draw.depth, corners)) / 3.0;
#endif
    }
    return sum / float(draw.turns);
}

#pragma gesso vertex
flat out vec4 compared;

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1);
#ifdef IN_VERTEX
    compared = compare();
#endif
}

#pragma gesso fragment
flat in vec4 compared;
out vec4 color;

void main() {
#ifdef IN_VERTEX
    color = compared;
#else
    color = compare();
#endif
}
