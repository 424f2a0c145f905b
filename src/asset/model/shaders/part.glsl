/* One part of one instance, as both the surfaces and the casters draw it. */
#include "view.glsl"

#include <gesso/model.glsl>

layout(push_constant) uniform Draw {
    vec4 place[3]; /* the rows of the matrix to the world */
    vec4 color;
    float alpha_cutoff, opacity;
    uint flags;
    uint part; /* for gesso_posed_vertex, which then gives the place and the colour */
#ifndef CASTER
    vec3 emissive;
    float occlusion_strength;
    vec3 sheen;
    float transmission;
    vec3 reflectance; /* of what is not metal, head on */
    float specular;
    float metallic, roughness, normal_scale;
#endif
} draw;

/* As gesso_map_kind. */
const uint COLOR_MAP = 0, METAL_ROUGH_MAP = 1, NORMAL_MAP = 2, OCCLUSION_MAP = 3, EMISSIVE_MAP = 4;
const uint COAT_MAP = 5, COAT_ROUGHNESS_MAP = 6, COAT_NORMAL_MAP = 7;
const uint SPECULAR_MAP = 8, SPECULAR_COLOR_MAP = 9;

/* The flags, as draws.c has them. The first two are shifted by a map's kind. */
const uint SECOND_SET = 1, HAS_MAP = 1 << 10;
const uint TRANSFORMS_UV = 1 << 20, UNLIT = 1 << 21, FLAT = 1 << 22, HAS_TANGENTS = 1 << 23;
const uint BLENDS = 1 << 24, GLOSSINESS = 1 << 25;

bool has(uint flag) {
    return (draw.flags & flag) != 0;
}

vec2 uv_of(uint map, vec4 sets) {
    vec3 own = vec3(has(SECOND_SET << map) ? sets.zw : sets.xy, 1);
    vec2 moved = vec2(dot(view.uv_rows[2 * map].xyz, own), dot(view.uv_rows[2 * map + 1].xyz, own));
    return has(TRANSFORMS_UV) ? moved : own.xy;
}

/* A slot whose map the material lacks holds whatever the last draw left, so that they merge. */
vec4 if_mapped(uint map, vec4 texel) {
    return has(HAS_MAP << map) ? texel : vec4(1);
}

#ifdef GL_VERTEX_SHADER
GessoVertex placed_vertex() {
#ifdef DEFORMED
    return gesso_posed_vertex(draw.part + uint(gl_InstanceIndex));
#else
    GessoVertex vertex = gesso_rigid_vertex(
        transpose(mat4(draw.place[0], draw.place[1], draw.place[2], vec4(0, 0, 0, 1))));
    vertex.color *= draw.color;
    return vertex;
#endif
}
#endif
