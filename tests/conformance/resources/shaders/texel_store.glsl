/* Gives each texel of a 5 by 3 storage image its own value, in each format that GLSL can name. */
layout(binding = 0) uniform Values { uvec4 bits[15]; } values;

#pragma gesso variant r8 FORMAT=r8
#pragma gesso variant r8_snorm FORMAT=r8_snorm
#pragma gesso variant r16 FORMAT=r16
#pragma gesso variant r16_snorm FORMAT=r16_snorm
#pragma gesso variant r16f FORMAT=r16f
#pragma gesso variant r32f FORMAT=r32f
#pragma gesso variant r8ui FORMAT=r8ui IMAGE=uimage2D FROM_BITS=uvec4
#pragma gesso variant r8i FORMAT=r8i IMAGE=iimage2D FROM_BITS=ivec4
#pragma gesso variant r16ui FORMAT=r16ui IMAGE=uimage2D FROM_BITS=uvec4
#pragma gesso variant r16i FORMAT=r16i IMAGE=iimage2D FROM_BITS=ivec4
#pragma gesso variant r32ui FORMAT=r32ui IMAGE=uimage2D FROM_BITS=uvec4
#pragma gesso variant r32i FORMAT=r32i IMAGE=iimage2D FROM_BITS=ivec4
#pragma gesso variant rg8 FORMAT=rg8
#pragma gesso variant rg8_snorm FORMAT=rg8_snorm
#pragma gesso variant rg16 FORMAT=rg16
#pragma gesso variant rg16_snorm FORMAT=rg16_snorm
#pragma gesso variant rg16f FORMAT=rg16f
#pragma gesso variant rg32f FORMAT=rg32f
#pragma gesso variant rg8ui FORMAT=rg8ui IMAGE=uimage2D FROM_BITS=uvec4
#pragma gesso variant rg8i FORMAT=rg8i IMAGE=iimage2D FROM_BITS=ivec4
#pragma gesso variant rg16ui FORMAT=rg16ui IMAGE=uimage2D FROM_BITS=uvec4
#pragma gesso variant rg16i FORMAT=rg16i IMAGE=iimage2D FROM_BITS=ivec4
#pragma gesso variant rg32ui FORMAT=rg32ui IMAGE=uimage2D FROM_BITS=uvec4
#pragma gesso variant rg32i FORMAT=rg32i IMAGE=iimage2D FROM_BITS=ivec4
#pragma gesso variant rgba8 FORMAT=rgba8
#pragma gesso variant rgba8_snorm FORMAT=rgba8_snorm
#pragma gesso variant rgba16 FORMAT=rgba16
#pragma gesso variant rgba16_snorm FORMAT=rgba16_snorm
#pragma gesso variant rgba16f FORMAT=rgba16f
#pragma gesso variant rgba8ui FORMAT=rgba8ui IMAGE=uimage2D FROM_BITS=uvec4
#pragma gesso variant rgba8i FORMAT=rgba8i IMAGE=iimage2D FROM_BITS=ivec4
#pragma gesso variant rgba16ui FORMAT=rgba16ui IMAGE=uimage2D FROM_BITS=uvec4
#pragma gesso variant rgba16i FORMAT=rgba16i IMAGE=iimage2D FROM_BITS=ivec4
#pragma gesso variant rgba32ui FORMAT=rgba32ui IMAGE=uimage2D FROM_BITS=uvec4
#pragma gesso variant rgba32i FORMAT=rgba32i IMAGE=iimage2D FROM_BITS=ivec4
#pragma gesso variant rgb10_a2 FORMAT=rgb10_a2
#pragma gesso variant r11f_g11f_b10f FORMAT=r11f_g11f_b10f

#ifndef FORMAT
#define FORMAT rgba32f
#endif
#ifndef IMAGE
#define IMAGE image2D
#define FROM_BITS uintBitsToFloat
#endif

#pragma gesso compute
layout(local_size_x = 5, local_size_y = 3) in;
layout(binding = 0, FORMAT) uniform writeonly IMAGE target;

void main() {
    ivec2 at = ivec2(gl_LocalInvocationID.xy);
    imageStore(target, at, FROM_BITS(values.bits[at.y * 5 + at.x]));
}
