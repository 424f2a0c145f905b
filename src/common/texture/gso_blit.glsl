// A cover that stretches a rectangle of one layer over a rectangle of its target.
#pragma gesso no_merge
#pragma gesso variant uint SAMPLER=usampler2DArray TEXEL=uvec4
#pragma gesso variant sint SAMPLER=isampler2DArray TEXEL=ivec4
#pragma gesso variant volume SAMPLER=sampler3D
#pragma gesso variant uint_volume SAMPLER=usampler3D TEXEL=uvec4
#pragma gesso variant sint_volume SAMPLER=isampler3D TEXEL=ivec4

#ifndef SAMPLER
#define SAMPLER sampler2DArray
#endif
#ifndef TEXEL
#define TEXEL vec4
#define BLENDS
#endif

layout(push_constant) uniform Draw {
    uvec4 from, to; // x, y, width and height
    uvec4 picks;    // for each channel, one of the four channels, or 4 for zero, or 5 for one
    uint slice;
    uint blends;
    float steps; // if it is not 0, a texel is rounded to a multiple of one over this
} draw;

#pragma gesso vertex
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform SAMPLER source;
layout(location = 0) out TEXEL color;

TEXEL fetch(uint x, uint y) {
    return texelFetch(source, ivec3(draw.from.xy + uvec2(x, y), draw.slice), 0);
}

// An infinite texel would make NaN of a blend that it has no share in.
vec4 blend(vec4 one, vec4 other, float share) {
    return share == 0.0 ? one : mix(one, other, share);
}

TEXEL pick(TEXEL texel) {
    TEXEL picked = mix(TEXEL(0), TEXEL(1), equal(draw.picks, uvec4(5)));
    picked = mix(picked, texel.rrrr, equal(draw.picks, uvec4(0)));
    picked = mix(picked, texel.gggg, equal(draw.picks, uvec4(1)));
    picked = mix(picked, texel.bbbb, equal(draw.picks, uvec4(2)));
    return mix(picked, texel.aaaa, equal(draw.picks, uvec4(3)));
}

// Positions are exact fractions, and no sampler blends, so that every device gives the same texels.
void main() {
    uvec2 unit = 2u * draw.to.zw;
    uvec2 centre = (2u * (uvec2(gl_FragCoord.xy) - draw.to.xy) + 1u) * draw.from.zw;
#ifdef BLENDS
    if (draw.blends != 0u) {
        uvec2 corner = max(centre, draw.to.zw) - draw.to.zw;
        uvec2 low = corner / unit;
        uvec2 high = min(low + 1u, draw.from.zw - 1u);
        vec2 share = vec2(corner - low * unit) / vec2(unit);
        color = pick(blend(blend(fetch(low.x, low.y), fetch(high.x, low.y), share.x),
                           blend(fetch(low.x, high.y), fetch(high.x, high.y), share.x), share.y));
        return;
    }
#endif
    color = pick(fetch(centre.x / unit.x, centre.y / unit.y));
#ifdef BLENDS
    if (draw.steps != 0.0) {
        color = round(color * draw.steps) / draw.steps;
    }
#endif
}
