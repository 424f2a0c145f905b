/* Gives each pixel of a target that is five wide its own value. */
layout(binding = 0) uniform Values { uvec4 bits[15]; } values;

#pragma gesso variant unsigned TYPE=uvec4 FROM_BITS=uvec4
#pragma gesso variant signed TYPE=ivec4 FROM_BITS=ivec4

#ifndef TYPE
#define TYPE vec4
#define FROM_BITS uintBitsToFloat
#endif

#pragma gesso vertex
#include "cover.glsl"

#pragma gesso fragment
layout(location = 0) out TYPE color;

void main() {
    color = FROM_BITS(values.bits[int(gl_FragCoord.y) * 5 + int(gl_FragCoord.x)]);
}
