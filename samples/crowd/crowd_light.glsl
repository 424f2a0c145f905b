/* The light and the air that the ring, the planet and the sky share. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"

const float PLANET_RADIUS = 8.5;
const vec3 SUN = normalize(vec3(-0.85, 0.36, 0.27));
const vec3 SUN_COLOR = vec3(2.5, 2.0, 1.5);

/* The sky in one direction: warm towards the sun and along the ring, and dark elsewhere. */
vec3 sky_color(vec3 ray) {
    float sunward = 0.5 + 0.5 * dot(ray, SUN);
    float level = exp(-ray.y * ray.y * 40) * 0.6 + exp(-ray.y * ray.y * 7) * 0.25;
    vec3 night = mix(vec3(0.002, 0.003, 0.014), vec3(0.008, 0.012, 0.055), level);
    vec3 glow = mix(vec3(0.35, 0.08, 0.55), vec3(4.5, 1.2, 0.2), level * sunward);
    return night + glow * pow(sunward, 5.5) * (0.12 + 2.2 * level);
}

/* 0 in the planet's shadow, and 1 outside it. */
float sunlight(vec3 place) {
    float along = min(dot(place, SUN), 0);
    return smoothstep(PLANET_RADIUS - 0.6, PLANET_RADIUS + 0.6, length(place - along * SUN));
}

float lane(float radius, float middle, float width) {
    float apart = (radius - middle) / width;
    return exp(-apart * apart * apart * apart);
}

/* The fine dust of the ring: its colour times its cover, and its cover. */
vec4 dust(float radius) {
    return 0.3 * (lane(radius, 13.5, 1.2) * vec4(1, 0.7, 0.42, 1) +
                  lane(radius, 17, 1.5) * vec4(1, 0.36, 0.05, 1) +
                  lane(radius, 21, 1.8) * vec4(0.8, 0.1, 0.1, 1) +
                  lane(radius, 26.5, 1.9) * vec4(0.01, 0.16, 0.2, 1) +
                  lane(radius, 31.5, 2.2) * vec4(0.03, 0.04, 0.2, 1));
}
