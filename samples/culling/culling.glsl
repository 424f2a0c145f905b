/* An object's skin is a layer of an array, which every device can pick. */
#pragma gesso vertex
#include "culling_vertex.glsl"

#pragma gesso fragment
layout(binding = 0) uniform sampler2DArray skins;

vec4 skin_at(vec3 texel) {
    return texture(skins, texel);
}

#include "culling_fragment.glsl"
