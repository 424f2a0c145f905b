/*
 * What the ball and the floor both know. Each softens its edges by the size of a pixel, worked out
 * from the camera: dFdx would depend on how a slice pairs the pixels.
 */
#include "../shell/maths.glsl"

layout(binding = 0) uniform Scene {
    mat4 view_projection; /* of the slice */
    vec4 spin;            /* the ball's, as a quaternion */
    vec3 middle;          /* of the ball, whose radius is 1 */
    float pixel_angle;
    vec3 eye;
    vec3 dark;
} scene;

const vec3 LAMP = vec3(-3.5, 6.5, 3);
const float FLOOR_REACH = 16;

/* From 0 to 1 as `inside` crosses 0, over a distance of `blur`. */
float cover(float inside, float blur) {
    return saturate1(inside / blur + 0.5);
}

vec3 lamplight(vec3 place) {
    vec3 apart = LAMP - place;
    return vec3(105, 88, 66) / dot(apart, apart);
}

float gleam(vec3 place, vec3 normal, vec3 ray, float sharpness) {
    return pow(saturate1(dot(normal, normalize(normalize(LAMP - place) - ray))), sharpness);
}

/* Eight-pointed stars and the crosses between them, with grout. */
vec3 glaze(vec2 place, float blur) {
    vec2 cell = floor(place / 2);
    vec2 local = abs(place - 2 * cell - 1);
    float star = min(max(local.x, local.y), (local.x + local.y) * 0.70710678) - 0.70710678;

    vec3 star_color = mix(vec3(0.01, 0.16, 0.3), vec3(0.02, 0.34, 0.36), hash(ivec3(cell, 0)).x);
    star_color = mix(star_color, vec3(0.85, 0.5, 0.1), cover(0.2 - length(local), blur));
    vec3 tile = mix(vec3(0.78, 0.68, 0.52), star_color, cover(-star, blur));
    float grout = cover(star + 0.018, blur) - cover(star - 0.018, blur);
    return mix(tile, vec3(0.07, 0.05, 0.04), grout);
}

/* The light that leaves a place on the floor along `ray`, reversed. */
vec3 floor_light(vec3 place, vec3 ray, float blur) {
    vec3 to_lamp = normalize(LAMP - place);
    vec3 to_ball = scene.middle - place;
    float along = max(dot(to_ball, to_lamp), 0);
    float softness = 0.02 + 0.09 * along;
    float lit = smoothstep(1 - softness, 1 + softness, length(to_ball - along * to_lamp));
    float open = 1 - 0.9 * pow(length(to_ball), -3);

    vec3 lamp = lamplight(place) * lit;
    vec3 light = glaze(place.xz, blur) * (lamp * to_lamp.y + vec3(0.1, 0.13, 0.22) * open);
    light += 0.15 * lamp * gleam(place, vec3(0, 1, 0), ray, 90);
    return mix(light, scene.dark, smoothstep(4, FLOOR_REACH, length(place)));
}
