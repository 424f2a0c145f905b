// A vertex is a corner of a gso_tinted_quad, or with PLAIN of a gso_quad.
// The output is multiplied by its alpha.
#pragma gesso no_merge
#pragma gesso variant plain PLAIN
#pragma gesso variant ink INK
#pragma gesso variant world WORLD

layout(push_constant) uniform Draw {
    vec4 tint;      // with PLAIN
    vec2 pixel;     // its size in clip space
    vec2 texel;     // its size in texture coordinates
    float straight; // 1 if the texture's colours are not yet multiplied by its alpha
    float covers;   // 0 to add to the target
} draw;

vec4 weighted(vec4 tint) {
    return vec4(tint.rgb * abs(tint.a), tint.a * draw.covers);
}

#pragma gesso vertex
layout(location = 0) in vec4 corner;
layout(location = 0) out vec2 v_source;
#ifndef PLAIN
layout(location = 1) in vec4 tint;
// It is the same at each corner, but for a flat one OpenGL ES would have to reorder the indices.
layout(location = 1) out vec4 v_tint;
#endif

void main() {
    gl_Position = vec4(corner.xy * draw.pixel + vec2(-1, 1), 0, 1);
    v_source = corner.zw * draw.texel;
#ifndef PLAIN
    v_tint = weighted(tint);
#endif
#ifdef WORLD
    gl_Position.z = v_source.y;
#endif
}

#pragma gesso fragment
#ifndef WORLD
layout(binding = 0) uniform sampler2D image;
#endif
layout(location = 0) in vec2 v_source;
#ifdef PLAIN
#define v_tint weighted(draw.tint)
#else
layout(location = 1) in vec4 v_tint;
#endif
layout(location = 0) out vec4 color;

// How much of the pixel lies where `across` is between -1 and 1.
float band(float across) {
    float pixel = max(length(vec2(dFdx(across), dFdy(across))), 1e-9);
    vec2 inside = clamp((vec2(1, -1) - abs(across)) / pixel + 0.5, 0, 1);
    return inside.x - inside.y;
}

void main() {
#if defined(WORLD)
    color = v_tint * band(v_source.x);
#elif defined(INK)
    float shape = band(v_source.x) * band(v_source.y);
    float glyph = textureLod(image, v_source / vec2(textureSize(image, 0)), 0).r;
    color = abs(v_tint) * (v_tint.a < 0 ? glyph : shape);
#else
    vec4 texel = texture(image, v_source);
    color = v_tint * vec4(texel.rgb * mix(1, texel.a, draw.straight), texel.a);
#endif
}
