// Each fragment of an area adds the draw's amount to its pixel's count, or shows that count.
#include "place.glsl"

#pragma gesso variant early EARLY
#pragma gesso variant discarding DISCARDING
#pragma gesso variant marking MARKING
#pragma gesso variant showing SHOWING
#pragma gesso variant showing_marks SHOWING MARKING
#pragma gesso variant sampling SHOWING SAMPLING
#pragma gesso only gl gles vulkan d3d11 for early

layout(push_constant) uniform Draw { vec4 area; float depth; uint amount; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    gl_Position = place(draw.area.xy + corner * draw.area.zw, draw.depth);
}

#pragma gesso fragment
#ifdef EARLY
layout(early_fragment_tests) in;
#endif
layout(binding = 0) readonly buffer Scale { uint scale; };
layout(binding = 1) buffer Counts { uint fragments; uint counts[]; };
#ifdef SHOWING
layout(binding = 3, r32ui) readonly uniform uimage2D marks;
#else
layout(binding = 3, r32ui) writeonly uniform uimage2D marks;
#endif
layout(binding = 0) uniform usampler2D sampled;
layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int index = pixel.y * 16 + pixel.x;
    uint shown = 255u;
#ifdef DISCARDING
    if (pixel.x % 2 == 1) {
        discard;
    }
    shown = uint(255.0 * dFdx(gl_FragCoord.x));
#endif
#if defined(SAMPLING)
    shown = texelFetch(sampled, pixel, 0).r;
#elif defined(SHOWING) && defined(MARKING)
    shown = imageLoad(marks, pixel).r;
#elif defined(SHOWING)
    shown = counts[index];
#else
    atomicAdd(fragments, 1u);
    uint before = atomicAdd(counts[index], draw.amount * scale);
#if defined(MARKING) || defined(DISCARDING)
    imageStore(marks, pixel, uvec4(before + draw.amount));
#endif
#endif
    color = vec4(float(shown) / 255.0, 0.0, 0.0, 1.0);
}
