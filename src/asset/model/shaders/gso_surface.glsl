/* glTF's metallic-roughness material, lit by an environment. */
#include "view.glsl"

#pragma gesso variant mapped MAPPED
#pragma gesso variant cutout MAPPED CUTOUT
#pragma gesso variant deformed MAPPED DEFORMED
#pragma gesso variant deformed_cutout MAPPED DEFORMED CUTOUT
#pragma gesso per_draw color_map metal_rough_map normal_map occlusion_map

layout(push_constant) uniform Draw {
    vec4 place[3]; /* the rows of the matrix to the world */
    vec4 color;
    vec3 emissive;
    float opacity;
    vec3 sheen;
    float transmission;
    float metallic, roughness, normal_scale, occlusion_strength;
    float alpha_cutoff;
    uint flags;
    uint first_transform; /* each `first` is in Frame */
    uint first_joint;
    uint influence_sets, first_morph, morph_count, rows_per_target;
} draw;

/* The flags, as draws.c has them. The lowest five say that a map uses the second set. */
const uint HAS_MAP = 32; /* shifted by the map's kind */
const uint TRANSFORMS_UV = 1024, UNLIT = 2048, FLAT = 4096, HAS_TANGENTS = 8192, BLENDS = 16384;

bool has(uint flag) {
    return (draw.flags & flag) != 0;
}

/* Degenerate geometry must not give NaNs, on which drivers disagree. */
vec3 unit(vec3 v) {
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
    return v * inversesqrt(max(dot(v, v), 1e-6));
}

#pragma gesso vertex
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 4) in vec4 vertex_color;
layout(location = 0) out vec3 v_place;
layout(location = 1) out vec3 v_normal;
layout(location = 2) out vec4 v_color;

#ifdef MAPPED
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uv;
layout(location = 3) out vec4 v_tangent;
layout(location = 4) out vec4 v_color_and_metal_uv;
layout(location = 5) out vec4 v_normal_and_occlusion_uv;
layout(location = 6) out vec2 v_emissive_uv;

layout(binding = 0) readonly buffer Frame { vec4 rows[]; } frame;

vec2 uv_of(uint map) {
    vec3 own = vec3(has(1u << map) ? uv.zw : uv.xy, 1);
    if (has(TRANSFORMS_UV)) {
        uint row = draw.first_transform + 2 * map;
        return vec2(dot(frame.rows[row].xyz, own), dot(frame.rows[row + 1].xyz, own));
    }
    return own.xy;
}
#endif

#ifdef DEFORMED
layout(location = 5) in uint first_row;
layout(binding = 1) readonly buffer Vertices { vec4 rows[]; } vertices;

/* Frame lists only the targets that have a weight, each with its place among a vertex's rows. */
void morph(inout vec3 point, inout vec3 facing, inout vec3 along) {
    for (uint i = 0; i < draw.morph_count; i++) {
        vec4 target = frame.rows[draw.first_morph + i];
        uint row = first_row + uint(target.y);
        point += target.x * vertices.rows[row].xyz;
        if (draw.rows_per_target > 1) {
            facing += target.x * vertices.rows[row + 1].xyz;
        }
        if (draw.rows_per_target > 2) {
            along += target.x * vertices.rows[row + 2].xyz;
        }
    }
}

mat4 joint(float index) {
    uint row = draw.first_joint + 4 * uint(index);
    return mat4(frame.rows[row], frame.rows[row + 1], frame.rows[row + 2], frame.rows[row + 3]);
}

mat4 skin() {
    mat4 sum = mat4(draw.influence_sets == 0 ? 1 : 0);
    for (uint i = 0; i < draw.influence_sets; i++) {
        vec4 joints = vertices.rows[first_row + 2 * i];
        vec4 weights = vertices.rows[first_row + 2 * i + 1];
        sum += joint(joints.x) * weights.x + joint(joints.y) * weights.y +
               joint(joints.z) * weights.z + joint(joints.w) * weights.w;
    }
    return sum;
}
#endif

void main() {
    mat4 to_world = transpose(mat4(draw.place[0], draw.place[1], draw.place[2], vec4(0, 0, 0, 1)));
    vec3 point = position;
    vec3 facing = normal;
#ifdef MAPPED
    vec3 along = tangent.xyz;
#endif
#ifdef DEFORMED
    morph(point, facing, along);
    to_world *= skin();
#endif
    vec4 world = vec4((to_world * vec4(point, 1)).xyz, 1);
    gl_Position = view.view_projection * world;
    v_place = world.xyz - view.origin;
    v_color = vertex_color * draw.color;

    /* The cofactors carry normals, and exist even where a scale of 0 leaves no inverse. */
    mat3 axes = mat3(to_world);
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float mirror = dot(axes[0], cofactors[0]) < 0 ? -1 : 1;
    v_normal = unit(cofactors * facing) * mirror;
#ifdef MAPPED
    v_tangent = vec4(unit(axes * along), tangent.w * mirror);
    v_color_and_metal_uv = vec4(uv_of(0), uv_of(1));
    v_normal_and_occlusion_uv = vec4(uv_of(2), uv_of(3));
    v_emissive_uv = uv_of(4);
#endif
}

#pragma gesso fragment
layout(location = 0) in vec3 v_place;
layout(location = 1) in vec3 v_normal;
layout(location = 2) in vec4 v_color;
layout(location = 0) out vec4 color;

#ifdef MAPPED
layout(location = 3) in vec4 v_tangent;
layout(location = 4) in vec4 v_color_and_metal_uv;
layout(location = 5) in vec4 v_normal_and_occlusion_uv;
layout(location = 6) in vec2 v_emissive_uv;

layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D metal_rough_map;
layout(binding = 2) uniform sampler2D normal_map;
layout(binding = 3) uniform sampler2D occlusion_map;
layout(binding = 4) uniform sampler2D emissive_map;

/* A slot whose map the material lacks holds whatever the last draw left, so that they merge. */
vec4 if_mapped(uint map, vec4 texel) {
    return has(HAS_MAP << map) ? texel : vec4(1);
}

/* Without tangents, a map's x is where u grows and its y is where v falls, mirrored or not. */
vec3 bend(vec3 normal, vec2 uv) {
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
    along = unit(along - normal * dot(normal, along));
    vec3 texel = texture(normal_map, uv).xyz * 2 - 1;
    vec3 slope = (along * texel.x + cross(normal, along) * (hand * texel.y)) * draw.normal_scale;
    return has(HAS_MAP << 2) ? unit(slope + normal * texel.z) : normal;
}
#endif

/* The GGX lobe's whole reflection as a scale and a bias of F0, by Karis's fit. */
vec2 lobe_integral(float roughness, float cosine) {
    vec4 fit = roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * cosine)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * grazing + fit.zw;
}

/* With the share of the light from behind that it stops. Sheen and glass are only suggested. */
vec4 reflected_light(vec3 base, float metallic, float roughness, vec3 normal, vec3 to_viewer) {
    vec3 f0 = mix(vec3(0.04), base, metallic);
    float cosine = clamp(dot(normal, to_viewer), 0, 1);
    vec2 lobe = lobe_integral(roughness, cosine);
    vec3 once = max(f0 * lobe.x + lobe.y, 0);
    /* What bounces between microfacets comes out diffuse, and keeps rough metal bright. */
    float missing = 1 - lobe.x - lobe.y;
    vec3 mean_fresnel = f0 + (1 - f0) / 21;
    vec3 again = once * mean_fresnel * missing / (1 - mean_fresnel * missing);
    vec3 entering = base * (1 - metallic) * (1 - once - again);
    vec3 sheen = draw.sheen * mix(0.05, 0.5, (1 - cosine) * (1 - cosine));
    vec3 diffuse = entering * (1 - draw.transmission) + again + sheen;

    vec3 ray = mix(reflect(-to_viewer, normal), normal, 0.6 * roughness * roughness);
    float level = LAST_LEVEL * pow(max(roughness, 1e-4), 2.0 / 3);
    vec3 light = once * textureLod(environment, ray, level).rgb +
                 diffuse * textureLod(environment, normal, LAST_LEVEL).rgb;
    return vec4(light, 1 - draw.transmission * dot(entering, vec3(1.0 / 3)));
}

void main() {
    vec3 to_viewer = unit(view.toward.xyz - v_place * view.toward.w);
    float side = gl_FrontFacing ? 1 : -1;
    vec3 face = cross(dFdy(v_place), dFdx(v_place));
    face *= dot(face, to_viewer) < 0 ? -side : side;
    vec3 normal = unit(has(FLAT) ? face : v_normal);

    vec4 base = v_color;
    vec2 rough_metal = vec2(draw.roughness, draw.metallic);
    vec3 emissive = draw.emissive;
    float open = 1;
#ifdef MAPPED
    base *= if_mapped(0, texture(color_map, v_color_and_metal_uv.xy));
    rough_metal *= if_mapped(1, texture(metal_rough_map, v_color_and_metal_uv.zw)).gb;
    normal = bend(normal, v_normal_and_occlusion_uv.xy);
    open = if_mapped(3, texture(occlusion_map, v_normal_and_occlusion_uv.zw)).r;
    emissive *= if_mapped(4, texture(emissive_map, v_emissive_uv)).rgb;
#endif
    base = clamp(base, 0, 1);
    rough_metal = clamp(rough_metal, 0, 1);
    vec4 lit = reflected_light(base.rgb, rough_metal.y, rough_metal.x, normal * side, to_viewer);
    lit.rgb = expose(lit.rgb * mix(1, open, draw.occlusion_strength) + emissive);
    color = has(UNLIT) ? vec4(base.rgb + emissive, 1) : lit;
    color *= (has(BLENDS) ? base.a : 1) * draw.opacity;
#ifdef CUTOUT
    if (base.a < draw.alpha_cutoff) {
        discard;
    }
#endif
}
