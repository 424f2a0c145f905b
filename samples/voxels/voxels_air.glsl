#include "../shell/camera.glsl"
#include "../shell/maths.glsl"

const vec3 SUN = normalize(vec3(0.55, 0.7, -0.3));

/* The colour of the sky, and of the fog, in a direction. */
vec3 air_color(vec3 ray) {
    return mix(vec3(0.72, 0.8, 0.88), vec3(0.2, 0.42, 0.85), smoothstep(-0.16, 0.3, ray.y));
}
