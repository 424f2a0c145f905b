// Gesso's shader for a game's materials. As in a port, no texture is marked per_draw.
#pragma gesso variant swapped ORDER=bgra
#pragma gesso variant rotated ORDER=gbar

#pragma gesso vertex
#include "objects.vert"

#pragma gesso fragment
#ifndef ORDER
#define ORDER rgba
#endif

layout(binding = 1) uniform Material { vec4 tints[3]; } material;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform sampler2D normals;
layout(binding = 2) uniform sampler2D roughness;
layout(binding = 3) uniform sampler2DShadow shadow_0;
layout(binding = 4) uniform sampler2DShadow shadow_1;
layout(binding = 5) uniform sampler2DShadow shadow_2;
layout(binding = 6) uniform sampler2DShadow shadow_3;

layout(location = 0) in vec2 v_uv;
layout(location = 1) flat in vec4 v_color;
layout(location = 0) out vec4 color;

void main() {
    vec4 texel = texture(albedo, v_uv) * material.tints[0] +
                 texture(normals, v_uv) * material.tints[1] +
                 texture(roughness, v_uv) * material.tints[2];
    vec3 at = vec3(gl_FragCoord.xy / 256, 0.75);
    texel *= (1 + vec4(texture(shadow_0, at), texture(shadow_1, at), texture(shadow_2, at),
                       texture(shadow_3, at))) / 6;
    color = texel.ORDER * v_color;
}
