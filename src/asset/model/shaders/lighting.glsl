/* glTF's material, under an environment and under lights. Sheen and glass are only suggested. */

struct Surface {
    vec3 base;
    float metallic, roughness;
    vec3 reflectance; /* of what is not metal: head on, and then at a grazing angle */
    float specular;
    vec3 normal, to_viewer;
    vec3 coat_normal;
    float coat_roughness;
    float coat_share; /* of the light that leaves, with the coat's Fresnel term */
};

const float PI = 3.14159265;

float greatest(vec3 v) {
    return max(max(v.x, v.y), v.z);
}

float schlick(float cosine) {
    float rest = 1 - clamp(abs(cosine), 0, 1);
    return rest * rest * rest * rest * rest;
}

vec3 sheen_of(Surface surface) {
    float rest = 1 - clamp(dot(surface.normal, surface.to_viewer), 0, 1);
    return draw.sheen * mix(0.05, 0.5, rest * rest);
}

/* The GGX lobe's whole reflection as a scale and a bias of F0, by Karis's fit. */
vec2 lobe_integral(float roughness, float cosine) {
    vec4 fit = roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * cosine)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * grazing + fit.zw;
}

vec3 mirrored_environment(vec3 normal, vec3 to_viewer, float roughness) {
    vec3 ray = mix(reflect(-to_viewer, normal), normal, 0.6 * roughness * roughness);
    return environment_light(ray, LAST_LEVEL * pow(max(roughness, 1e-4), 2.0 / 3));
}

/* With the share of the light from behind that the surface stops. */
vec4 from_environment(Surface surface) {
    vec3 f0 = mix(surface.reflectance, surface.base, surface.metallic);
    float f90 = mix(surface.specular, 1, surface.metallic);
    vec2 lobe =
        lobe_integral(surface.roughness, clamp(dot(surface.normal, surface.to_viewer), 0, 1));
    vec3 once = max(f0 * lobe.x + f90 * lobe.y, 0);
    /* What bounces between microfacets comes out diffuse, and keeps rough metal bright. */
    float missing = 1 - lobe.x - lobe.y;
    vec3 mean_fresnel = f0 + (f90 - f0) / 21;
    vec3 again = once * mean_fresnel * missing / (1 - mean_fresnel * missing);
    /* A tinted reflection must not leave the opposite tint on what is under it. */
    float plastic = 1 - surface.metallic;
    vec3 untint = (greatest(surface.reflectance) - surface.reflectance) * plastic * lobe.x;
    vec3 entering = surface.base * plastic * max(1 - once - again - untint, 0);
    vec3 diffuse = entering * (1 - draw.transmission) + again + sheen_of(surface);

    vec4 light = vec4(diffuse * environment_light(surface.normal, LAST_LEVEL),
                      1 - draw.transmission * dot(entering, vec3(1.0 / 3)));
    light.rgb += once * mirrored_environment(surface.normal, surface.to_viewer, surface.roughness);
#ifdef LAYERED
    vec3 coat =
        mirrored_environment(surface.coat_normal, surface.to_viewer, surface.coat_roughness);
    light = mix(light, vec4(coat, 1), surface.coat_share);
#endif
    return light;
}

#ifdef LIT
#include <gesso/shadows.glsl>

struct Lamp {
    vec4 place; /* from view.origin, with a w of 1; or else the way to the lamp, with 0 */
    vec3 color;
    float range_term; /* 1 / range squared */
    vec4 cone;        /* times (the way to the lamp, 1): 0 at the outer edge, 1 at the inner */
};

const int CELLS = 32;

/*
 * The lights but the sun are called lamps. Along each axis, the world is cut into slabs, and each
 * has a bit for every lamp that reaches it. So a pixel finds its lamps with three lookups, and
 * draws merge whichever lamps they are near.
 */
layout(binding = 5) uniform Lights {
    vec3 to_sun;
    vec3 sun_color;
    vec3 cell_origin, cell_scale;
    uvec4 cells[3 * CELLS];
    Lamp lamps[128];
} lights;

/* The specification's distribution and visibility, times the cosine of the light. */
float highlight(vec3 normal, vec3 to_viewer, vec3 to_light, vec3 halfway, float roughness) {
    /* A perfect mirror would show a light with no size nowhere. */
    float alpha = max(roughness * roughness, 0.002);
    /* The cross product keeps the precision that 1 - cosine squared loses at the peak. */
    vec3 sine = cross(normal, halfway);
    float cosine = dot(normal, halfway) * alpha;
    float peak = alpha / max(dot(sine, sine) + cosine * cosine, 1e-6);
    vec2 cosines = vec2(max(dot(normal, to_light), 0), abs(dot(normal, to_viewer)));
    vec2 hidden = cosines + sqrt(mix(cosines * cosines, vec2(1), alpha * alpha));
    return peak * peak / PI * cosines.x / (hidden.x * hidden.y);
}

/* What the viewer sees of a light that gives an illuminance of 1. */
vec3 from_direction(Surface surface, vec3 to_light) {
    vec3 halfway = to_light + surface.to_viewer;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float grazing = schlick(dot(surface.to_viewer, halfway));
    vec3 plastic = mix(surface.reflectance, vec3(surface.specular), grazing);
    vec3 fresnel = mix(plastic, mix(surface.base, vec3(1), grazing), surface.metallic);
    float entering = (1 - surface.metallic) * (1 - greatest(plastic)) * (1 - draw.transmission);
    vec3 diffuse = (surface.base * entering + sheen_of(surface)) / PI;
    float gloss =
        highlight(surface.normal, surface.to_viewer, to_light, halfway, surface.roughness);
    vec3 light = diffuse * max(dot(surface.normal, to_light), 0) + fresnel * gloss;
#ifdef LAYERED
    float coat = highlight(surface.coat_normal, surface.to_viewer, to_light, halfway,
                           surface.coat_roughness);
    light = mix(light, vec3(coat), surface.coat_share);
#endif
    return light;
}

vec3 from_lamp(Surface surface, vec3 place, uint index) {
    vec3 gap = lights.lamps[index].place.xyz - place * lights.lamps[index].place.w;
    float squared = max(dot(gap, gap), 1e-8);
    vec3 to_light = gap * inversesqrt(squared);
    float used = min(squared * lights.lamps[index].range_term, 1);
    float cone = clamp(dot(lights.lamps[index].cone, vec4(to_light, 1)), 0, 1);
    return from_direction(surface, to_light) * lights.lamps[index].color *
           ((1 - used * used) * cone * cone / squared);
}

/* `face` is the triangle's own normal. */
vec3 from_lights(Surface surface, vec3 place, vec3 face) {
    vec3 light = from_direction(surface, lights.to_sun) * lights.sun_color *
                 gesso_sunlight(place + view.origin, face);
    ivec3 cell = ivec3(clamp((place - lights.cell_origin) * lights.cell_scale, 0, CELLS - 1));
    uvec4 left = lights.cells[cell.x] & lights.cells[CELLS + cell.y] &
                 lights.cells[2 * CELLS + cell.z];
    while (any(notEqual(left, uvec4(0)))) {
        uvec4 firsts = uvec4(findLSB(left)) | uvec4(0, 32, 64, 96);
        uint index = min(min(firsts.x, firsts.y), min(firsts.z, firsts.w));
        left &= left - uvec4(equal(firsts, uvec4(index)));
        light += from_lamp(surface, place, index & 127);
    }
    return light;
}
#endif
