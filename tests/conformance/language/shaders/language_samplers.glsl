// Separate textures and samplers, and arrays of both. Each column of the target shows one lookup.
#ifndef LANGUAGE_SAMPLERS_GLSL
#define LANGUAGE_SAMPLERS_GLSL
#pragma gesso per_draw decal

layout(binding = 0) uniform texture2D stripes;
layout(binding = 1) uniform sampler2D maps[3];
layout(binding = 2) uniform texture2D decal;
layout(set = 1, binding = 0) uniform texture2D tiles[2];
layout(set = 1, binding = 1) uniform texture2D depths;
uniform utexture2D counts;
layout(binding = 0) uniform sampler clamped;
layout(binding = 1) uniform sampler wrapping[2];
layout(binding = 2) uniform samplerShadow less;
layout(push_constant) uniform Draw { float line; };

vec4 look_up(texture2D image, sampler how) {
    return textureLod(sampler2D(image, how), vec2(1.25, 0.5), 0);
}

#pragma gesso vertex
in vec2 corner;
flat out vec4 in_vertex;

void main() {
    in_vertex = look_up(stripes, clamped);
    gl_Position = vec4(corner.x * 2 - 1, 1 - line - corner.y, 0, 1);
}

#pragma gesso fragment
flat in vec4 in_vertex;
out vec4 color;

vec4 middle_of(sampler2D map) {
    return textureLod(map, vec2(0.5), 0);
}

vec4 last_of(sampler2D three[3]) {
    return middle_of(three[2]);
}

vec4 second_of(texture2D two[2], sampler how) {
    return look_up(two[1], how);
}

void main() {
    const int FIRST = 0;
    vec4 colors[] = {
        in_vertex,
        look_up(stripes, wrapping[1]),
        middle_of(maps[FIRST]),
        last_of(maps),
        texelFetch(tiles[0], ivec2(0), 0),
        second_of(tiles, clamped),
        vec4(texelFetch(counts, ivec2(0), 0).rg, textureSize(stripes, 0)) / 255,
        vec4(textureLod(sampler2DShadow(depths, less), vec3(0.5, 0.5, 0.25), 0),
             textureLod(sampler2DShadow(depths, less), vec3(0.5, 0.5, 0.75), 0), 0, 1),
        texture(sampler2D(decal, clamped), vec2(0.5)),
    };
    color = colors[int(gl_FragCoord.x)];
}
#endif
