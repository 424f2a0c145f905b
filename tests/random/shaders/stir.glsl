// What every shader of the random test computes with. paint.c does the same on the CPU.
uint stir(uint a, uint b) {
    uint x = (a ^ b) * 0x2C1B3C6Du + 1u;
    return x ^ (x >> 15);
}

vec4 color_of(uint word) {
    return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

uint word_of(vec4 color) {
    uvec4 bytes = uvec4(color * 255.0 + 0.5) << uvec4(0, 8, 16, 24);
    return bytes.r | bytes.g | bytes.b | bytes.a;
}

// From 0 to 2, so that the sampler's wrap shows, and never on the edge of a texel.
vec2 place_in(uint word) {
    return (vec2((uvec2(word) >> uvec2(8, 12)) & 15u) + 0.5) / 8.0;
}

float level_in(uint word) {
    return float((word >> 16) & 3u);
}

// The centre of a cell in a grid of 8 by 8.
vec4 position_of(uint word, float depth) {
    vec2 cell = vec2((uvec2(word) >> uvec2(0, 3)) & 7u) + 0.5;
    return vec4(cell.x / 4.0 - 1.0, 1.0 - cell.y / 4.0, depth, 1.0);
}
