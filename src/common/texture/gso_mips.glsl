// Draws one level from the level above, each texel the mean of the area that it covers there.
#pragma gesso no_merge
#pragma gesso variant halving HALVING
#pragma gesso variant volume VOLUME

layout(push_constant) uniform Draw {
    vec2 texel_size;
    int slice;
} draw;

#pragma gesso vertex
void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(corner * 4.0 - 1.0, 0.0, 1.0);
}

#pragma gesso fragment
#ifdef VOLUME
layout(binding = 0) uniform sampler3D source;
#else
layout(binding = 0) uniform sampler2DArray source;
#endif
layout(location = 0) out vec4 mean;

// Along one axis, a texel covers two above it, or parts of three if their number is odd.
float share(int size, int texel, int tap) {
    int half_size = size >> 1;
    int covered = tap == 0 ? half_size - texel : tap == 1 ? half_size : texel + 1;
    return size == 1 ? 1.0 : (size & 1) == 0 ? 0.5 : float(covered) / float(size);
}

// The size is no uniform, since lavapipe 22 would then compile the loops anew for each value.
vec4 area_mean() {
    ivec3 size = textureSize(source, 0);
#ifndef VOLUME
    size.z = 1;
#endif
    ivec3 texel = ivec3(gl_FragCoord.xy, draw.slice);
    ivec3 taps = min(size, 2 + (size & 1));
    vec4 sum = vec4(0.0);
    for (int z = 0; z < taps.z; z++) {
        for (int y = 0; y < taps.y; y++) {
            float row_share = share(size.z, texel.z, z) * share(size.y, texel.y, y);
            for (int x = 0; x < taps.x; x++) {
                vec4 above = texelFetch(source, 2 * texel + ivec3(x, y, z), 0);
                sum += row_share * share(size.x, texel.x, x) * above;
            }
        }
    }
    return sum;
}

void main() {
#ifdef HALVING
    // Where sizes halve exactly, one filtered sample between four texels is their mean.
    mean = texture(source, vec3(gl_FragCoord.xy * draw.texel_size, 0.0));
#else
    mean = area_mean();
#endif
}
