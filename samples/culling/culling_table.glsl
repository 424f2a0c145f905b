/* An object's skin is a texture of a table, so skins could differ in size and format. */
#pragma gesso only gl vulkan

#pragma gesso vertex
#include "culling_vertex.glsl"

#pragma gesso fragment
layout(binding = 0) uniform sampler2D skins[];

vec4 skin_at(vec3 texel) {
    return texture(skins[int(round(texel.z))], texel.xy);
}

#include "culling_fragment.glsl"
