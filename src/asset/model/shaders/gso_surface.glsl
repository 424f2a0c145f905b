/* What the viewer sees of a model. LAYERED adds the clear coat, and the maps of its extensions. */
#include "part.glsl"

#pragma gesso variant mapped MAPPED
#pragma gesso variant cutout MAPPED CUTOUT
#pragma gesso variant deformed DEFORMED
#pragma gesso variant deformed_mapped DEFORMED MAPPED
#pragma gesso variant deformed_cutout DEFORMED MAPPED CUTOUT
#pragma gesso variant lit LIT
#pragma gesso variant lit_mapped LIT MAPPED
#pragma gesso variant lit_cutout LIT MAPPED CUTOUT
#pragma gesso variant lit_deformed LIT DEFORMED
#pragma gesso variant lit_deformed_mapped LIT DEFORMED MAPPED
#pragma gesso variant lit_deformed_cutout LIT DEFORMED MAPPED CUTOUT
#pragma gesso variant layered LAYERED LIT MAPPED
#pragma gesso variant layered_cutout LAYERED LIT MAPPED CUTOUT
#pragma gesso variant layered_deformed LAYERED LIT DEFORMED MAPPED
#pragma gesso variant layered_deformed_cutout LAYERED LIT DEFORMED MAPPED CUTOUT
#pragma gesso per_draw color_map metal_rough_map normal_map occlusion_map

#ifdef GL_VERTEX_SHADER
#define VARYING(number) layout(location = number) out
#else
#define VARYING(number) layout(location = number) in
#endif

VARYING(0) vec3 v_place;
VARYING(1) vec3 v_normal;
VARYING(2) vec4 v_color;
#ifdef MAPPED
VARYING(3) vec4 v_tangent;
VARYING(4) vec4 v_color_and_metal_uv;
VARYING(5) vec4 v_normal_and_occlusion_uv;
VARYING(6) vec2 v_emissive_uv;
#endif
#ifdef LAYERED
VARYING(7) vec4 v_uv_sets;
#endif

#pragma gesso vertex
void main() {
    GessoVertex vertex = placed_vertex();
    gl_Position = view.view_projection * vec4(vertex.position, 1);
    v_place = vertex.position - view.origin;
    v_normal = vertex.normal;
    v_color = vertex.color;
#ifdef MAPPED
    v_tangent = vertex.tangent;
    v_color_and_metal_uv = vec4(uv_of(COLOR_MAP, gesso_uv), uv_of(METAL_ROUGH_MAP, gesso_uv));
    v_normal_and_occlusion_uv = vec4(uv_of(NORMAL_MAP, gesso_uv), uv_of(OCCLUSION_MAP, gesso_uv));
    v_emissive_uv = uv_of(EMISSIVE_MAP, gesso_uv);
#endif
#ifdef LAYERED
    v_uv_sets = gesso_uv;
#endif
}

#pragma gesso fragment
#include "lighting.glsl"

layout(location = 0) out vec4 color;

#ifdef MAPPED
layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D metal_rough_map;
layout(binding = 2) uniform sampler2D normal_map;
layout(binding = 3) uniform sampler2D occlusion_map;
layout(binding = 4) uniform sampler2D emissive_map;

/* Without tangents, a map's x is where u grows and its y is where v falls, mirrored or not. */
vec3 bend(vec3 normal, uint map, vec2 uv, vec3 texel, float scale) {
    vec3 across = dFdx(v_place);
    vec3 down = dFdy(v_place);
    vec2 uv_across = dFdx(uv);
    vec2 uv_down = dFdy(uv);
    float winding = uv_across.x * uv_down.y < uv_down.x * uv_across.y ? -1 : 1;
    vec3 along = (across * uv_down.y - down * uv_across.y) * winding;
    vec3 against_v = (across * uv_down.x - down * uv_across.x) * winding;
    float hand = dot(cross(normal, along), against_v) < 0 ? -1 : 1;
    if (has(HAS_TANGENTS)) {
        along = v_tangent.xyz;
        hand = v_tangent.w < 0 ? -1 : 1;
    }
    along = gesso_unit(along - normal * dot(normal, along));
    texel = texel * 2 - 1;
    /* No normal points straight inward, so that is a map with only red and green. */
    texel.z = texel.z > -1 ? texel.z : sqrt(max(1 - dot(texel.xy, texel.xy), 0));
    vec3 slope = (along * texel.x + cross(normal, along) * (hand * texel.y)) * scale;
    return has(HAS_MAP << map) ? gesso_unit(slope + normal * texel.z) : normal;
}
#endif

#ifdef LAYERED
layout(binding = 10) uniform sampler2D coat_map;
layout(binding = 11) uniform sampler2D coat_roughness_map;
layout(binding = 12) uniform sampler2D coat_normal_map;
layout(binding = 13) uniform sampler2D specular_map;
layout(binding = 14) uniform sampler2D specular_color_map;

#define TEXEL(map, sampler) if_mapped(map, texture(sampler, uv_of(map, v_uv_sets)))

/* The coat does not follow the normal map of what is under it. */
void add_layers(inout Surface surface, vec3 normal, float side) {
    vec4 tint = TEXEL(SPECULAR_COLOR_MAP, specular_color_map);
    surface.reflectance *= tint.rgb;
    surface.roughness = has(GLOSSINESS) ? mix(1, surface.roughness, tint.a) : surface.roughness;
    surface.specular *= TEXEL(SPECULAR_MAP, specular_map).a;
    vec2 uv = uv_of(COAT_NORMAL_MAP, v_uv_sets);
    surface.coat_normal = side * bend(normal, COAT_NORMAL_MAP, uv, texture(coat_normal_map, uv).xyz,
                                      view.coat_normal_scale);
    surface.coat_roughness =
        clamp(view.coat_roughness * TEXEL(COAT_ROUGHNESS_MAP, coat_roughness_map).g, 0, 1);
    surface.coat_share = clamp(view.coat * TEXEL(COAT_MAP, coat_map).r, 0, 1) *
                         mix(0.04, 1, schlick(dot(surface.coat_normal, surface.to_viewer)));
}
#endif

void main() {
    vec3 to_viewer = gesso_unit(view.toward.xyz - v_place * view.toward.w);
    float side = gl_FrontFacing ? 1 : -1;
    vec3 face = cross(dFdy(v_place), dFdx(v_place));
    face *= dot(face, to_viewer) < 0 ? -1 : 1;
    vec3 normal = gesso_unit(has(FLAT) ? face * side : v_normal);

    Surface surface = Surface(vec3(0), draw.metallic, draw.roughness, draw.reflectance,
                              draw.specular, normal * side, to_viewer, vec3(0), 0, 0);
    vec4 base = v_color;
    vec3 emissive = draw.emissive;
    float open = 1;
#ifdef MAPPED
    base *= if_mapped(COLOR_MAP, texture(color_map, v_color_and_metal_uv.xy));
    vec4 texel = if_mapped(METAL_ROUGH_MAP, texture(metal_rough_map, v_color_and_metal_uv.zw));
    surface.roughness *= texel.g;
    surface.metallic *= texel.b;
    vec2 uv = v_normal_and_occlusion_uv.xy;
    surface.normal = side * bend(normal, NORMAL_MAP, uv, texture(normal_map, uv).xyz,
                                 draw.normal_scale);
    open = if_mapped(OCCLUSION_MAP, texture(occlusion_map, v_normal_and_occlusion_uv.zw)).r;
    emissive *= if_mapped(EMISSIVE_MAP, texture(emissive_map, v_emissive_uv)).rgb;
#endif
#ifdef LAYERED
    add_layers(surface, normal, side);
#endif
    base = clamp(base, 0, 1);
    surface.base = base.rgb;
    surface.metallic = clamp(surface.metallic, 0, 1);
    surface.roughness = clamp(surface.roughness, 0, 1);
    surface.reflectance = min(surface.reflectance, 1) * surface.specular;

    vec4 lit = from_environment(surface);
    lit.rgb = lit.rgb * mix(1, open, draw.occlusion_strength) + emissive * (1 - surface.coat_share);
#ifdef LIT
    /* A glint can be brighter than a target of half floats holds, which would blend into NaNs. */
    lit.rgb = min(expose(lit.rgb + from_lights(surface, v_place, gesso_unit(face))), 65000);
#else
    lit.rgb = expose(lit.rgb);
#endif
    color = has(UNLIT) ? vec4(base.rgb + emissive, 1) : lit;
    color *= (has(BLENDS) ? base.a : 1) * draw.opacity;
#ifdef CUTOUT
    if (base.a < draw.alpha_cutoff) {
        discard;
    }
#endif
}
