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
const int DEPTH_TAPS = 3;
#else
layout(binding = 0) uniform sampler2DArray source;
const int DEPTH_TAPS = 1;
#endif
layout(location = 0) out vec4 mean;

// Along one axis, a texel covers two above it, or parts of three if their number is odd.
vec3 shares(int size, int texel) {
    if ((size & 1) == 0) {
        return vec3(0.5, 0.5, 0.0);
    }
    int half_size = size >> 1;
    return vec3(half_size - texel, half_size, texel + 1) / float(size);
}

vec4 area_mean() {
    ivec3 size = textureSize(source, 0);
    ivec3 texel = ivec3(gl_FragCoord.xy, draw.slice);
    vec3 x_shares = shares(size.x, texel.x);
    vec3 y_shares = shares(size.y, texel.y);
    vec3 z_shares = DEPTH_TAPS == 1 ? vec3(1.0) : shares(size.z, texel.z);
    vec4 sum = vec4(0.0);
    for (int z = 0; z < DEPTH_TAPS; z++) {
        for (int y = 0; y < 3; y++) {
            for (int x = 0; x < 3; x++) {
                float share = x_shares[x] * y_shares[y] * z_shares[z];
                vec4 above = texelFetch(source, min(2 * texel + ivec3(x, y, z), size - 1), 0);
                // An infinite neighbour must not become NaN by a share of 0.
                sum += share > 0.0 ? share * above : vec4(0.0);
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
