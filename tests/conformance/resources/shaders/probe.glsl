/* Pixel i receives the bits of what a texture holds at point i. */
layout(binding = 0) uniform Points { vec4 at[256]; } points;
layout(push_constant) uniform Draw { vec4 gradients; float lod; } draw;

#pragma gesso variant unsigned SAMPLER=usampler2D INTEGER
#pragma gesso variant signed SAMPLER=isampler2D INTEGER
#pragma gesso variant array SAMPLER=sampler2DArray AXES=xyz
#pragma gesso variant cube SAMPLER=samplerCube AXES=xyz
#pragma gesso variant cube_array SAMPLER=samplerCubeArray AXES=xyzw
#pragma gesso variant volume SAMPLER=sampler3D AXES=xyz
#pragma gesso variant volume_unsigned SAMPLER=usampler3D AXES=xyz INTEGER
#pragma gesso variant volume_signed SAMPLER=isampler3D AXES=xyz INTEGER
#pragma gesso variant samples SAMPLER=sampler2DMS FETCH
#pragma gesso variant samples_unsigned SAMPLER=usampler2DMS FETCH INTEGER
#pragma gesso variant samples_signed SAMPLER=isampler2DMS FETCH INTEGER
#pragma gesso variant shadow SAMPLER=sampler2DShadow AXES=xyz COMPARE
#pragma gesso variant shadow_array SAMPLER=sampler2DArrayShadow AXES=xyzw COMPARE
#pragma gesso variant shadow_cube SAMPLER=samplerCubeShadow AXES=xyzw COMPARE
#pragma gesso variant sloped SLOPED

#ifndef SAMPLER
#define SAMPLER sampler2D
#endif
#ifndef AXES
#define AXES xy
#endif
#ifdef INTEGER
#define BITS uvec4
#else
#define BITS floatBitsToUint
#endif

#pragma gesso vertex
#include "cover.glsl"

#pragma gesso fragment
layout(binding = 0) uniform SAMPLER source;
layout(location = 0) out uvec4 bits;

void main() {
    vec4 point = points.at[int(gl_FragCoord.x)];
#if defined(FETCH)
    bits = BITS(texelFetch(source, ivec2(point.xy), int(point.z)));
#elif defined(INTEGER)
    ivec4 at = ivec4(0);
    at.AXES = textureSize(source, int(draw.lod));
    at = ivec4(point * vec4(at));
    bits = BITS(texelFetch(source, at.AXES, int(draw.lod)));
#elif defined(COMPARE)
    bits = BITS(vec4(texture(source, point.AXES), 0, 0, 1));
#elif defined(SLOPED)
    /* Neighbouring pixels are this far apart in the texture, and pixel (0, 0) is at the point. */
    vec2 pixel = floor(gl_FragCoord.xy);
    vec2 away = pixel.x * draw.gradients.xy + pixel.y * draw.gradients.zw;
    bits = BITS(texture(source, points.at[0].xy + away));
#else
    bits = BITS(textureLod(source, point.AXES, draw.lod));
#endif
}
