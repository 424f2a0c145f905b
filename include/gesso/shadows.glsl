/*
 * The shadows of a gesso_shadows, as Gesso's own renderer receives them. docs/model-renderer.md is
 * the guide. The shader compiler has this file built in, so `#include <gesso/shadows.glsl>` needs
 * no search path.
 */
#pragma once

/*
 * gesso_shadows_activate binds both. Each cascade is a cube in the sun's space, whose z is the way
 * that the light goes. A vec4 here has one number for each cascade.
 */
layout(binding = 4) uniform GessoShadows {
    mat3 to_sun;
    vec4 middle_x, middle_y, middle_z;
    vec4 scale;       /* 1 / half the cube's side */
    vec4 used;        /* 1 or 0 */
    vec2 texel;       /* its share of the map's width and height */
    float size;       /* of a cascade, in texels */
    float depth_step; /* what the map's depth falls by in half a side toward the sun */
} gesso_shadows;

layout(binding = 15) uniform sampler2DShadow gesso_shadow_map;

float gesso_shadow_tap(float x, float y, float depth) {
    return textureLod(gesso_shadow_map, vec3(vec2(x, y) * gesso_shadows.texel, depth), 0);
}

/* `chosen` is 1 for one cascade, and 0 for the others. */
float gesso_cascade_light(vec4 chosen, vec3 place, vec3 normal) {
    vec3 middle = vec3(dot(chosen, gesso_shadows.middle_x), dot(chosen, gesso_shadows.middle_y),
                       dot(chosen, gesso_shadows.middle_z));
    vec3 own = (place - middle) * dot(chosen, gesso_shadows.scale);

    /*
     * The filter reaches two texels each way, so this lifts the point just clear of its own plane.
     * Unlike a bias in depth, that does not part a shadow from what stands on the plane.
     */
    float lift = 2 * (abs(normal.x) + abs(normal.y)) + 0.5;
    own += normal * (lift * 2 / gesso_shadows.size);
    float depth = 1 - (1 - own.z) * gesso_shadows.depth_step;

    /* Four bilinear taps make a box three texels wide, which slides smoothly over them. */
    vec2 tile = vec2(chosen.y + chosen.w, chosen.z + chosen.w);
    vec2 at = (own.xy * vec2(0.5, -0.5) + 0.5 + tile) * gesso_shadows.size - 0.5;
    vec2 past = fract(at);
    vec2 low = floor(at) - 0.5 + 1 / (2 - past);
    vec2 high = floor(at) + 1.5 + past / (1 + past);
    vec2 share = (1 + past) / 3;
    return mix(mix(gesso_shadow_tap(low.x, low.y, depth), gesso_shadow_tap(high.x, low.y, depth),
                   share.x),
               mix(gesso_shadow_tap(low.x, high.y, depth), gesso_shadow_tap(high.x, high.y, depth),
                   share.x),
               share.y);
}

/* Gives each cascade its claim on what the finer ones leave. */
vec4 gesso_finest_first(vec4 claims) {
    vec3 left = 1 - claims.xyz;
    return claims * vec4(1, left.x, left.x * left.y, left.x * left.y * left.z);
}

/*
 * The share of the sun that reaches a point of the world, from 0 to 1. `normal` has a length of 1.
 * It should be the triangle's own, and not one that is smoothed or mapped.
 */
float gesso_sunlight(vec3 position, vec3 normal) {
    vec3 place = gesso_shadows.to_sun * position;
    vec3 facing = gesso_shadows.to_sun * normal;
    vec4 away = max(abs(place.x - gesso_shadows.middle_x), abs(place.y - gesso_shadows.middle_y));
    away = max(away, abs(place.z - gesso_shadows.middle_z)) * gesso_shadows.scale;

    /* A cascade fades out over a tenth of its reach, and ends six texels short of its edge. */
    vec4 claims = clamp((1 - 12 / gesso_shadows.size - away) * 10, 0, 1) * gesso_shadows.used;
    vec4 shares = gesso_finest_first(claims);
    float light = 1;
    while (any(greaterThan(shares, vec4(0)))) {
        vec4 chosen = gesso_finest_first(vec4(greaterThan(shares, vec4(0))));
        light -= dot(chosen, shares) * (1 - gesso_cascade_light(chosen, place, facing));
        shares *= 1 - chosen;
    }
    return max(light, 0);
}
