/* The sky, and as a variant the planet. */
#include "crowd_light.glsl"

#pragma gesso variant planet PLANET

#pragma gesso vertex
layout(location = 0) out vec3 v_world;

#ifdef PLANET
layout(location = 0) in vec3 position;

void main() {
    v_world = position * PLANET_RADIUS;
    gl_Position = camera.view_projection * vec4(v_world, 1);
}
#else
void main() {
    vec2 corner = screen_corner(gl_VertexIndex);
    v_world = unproject(corner, 0);
    gl_Position = vec4(corner, 1, 1);
}
#endif

#pragma gesso fragment
layout(location = 0) in vec3 v_world;
layout(location = 0) out vec4 color;

vec3 atmosphere(vec3 outward) {
    float day = smoothstep(-0.5, 0.8, dot(outward, SUN));
    return mix(vec3(0.02, 0.04, 0.2), vec3(1.3, 0.75, 0.6), day * day);
}

/* Bands of cloud, stirred by a few waves. */
vec3 clouds(vec3 at) {
    at += 0.016 * sin(at.yzx * vec3(17, 7, 5) + camera.time * 0.1);
    at += 0.007 * sin(at.zxy * vec3(19, 15, 41) + 2);
    at.y += 0.004 * sin(at.x * 37 + 4 * sin(at.y * 43 + at.z * 11));
    float broad = 0.5 + 0.3 * sin(at.y * 9 + 1) + 0.2 * sin(at.y * 23);
    float fine = 0.5 + 0.3 * sin(at.y * 61) + 0.2 * sin(at.y * 149 + 2);
    vec3 band = mix(vec3(0.62, 0.16, 0.1), vec3(0.95, 0.62, 0.36), smoothstep(0.2, 0.75, broad));
    return mix(band * (0.8 + 0.3 * fine), vec3(0.2, 0.3, 0.45), smoothstep(0.65, 1.05, abs(at.y)));
}

vec3 planet(vec3 ray) {
    vec3 facing = normalize(v_world);
    /* Where the way to the sun crosses the ring. */
    vec3 crossing = v_world + SUN * max(-v_world.y / SUN.y, 0);
    float day = smoothstep(-0.15, 1, dot(facing, SUN)) * (1 - 2.4 * dust(length(crossing)).a);
    vec3 light = SUN_COLOR * 0.8 * day + vec3(0.03, 0.035, 0.13);
    float rim = pow(saturate1(1 + dot(facing, ray)), 3.5);
    return mix(clouds(facing) * light, atmosphere(facing), rim);
}

vec3 sky(vec3 ray) {
    vec3 nearest = camera.eye + ray * max(-dot(camera.eye, ray), 0);
    float altitude = max(length(nearest) - PLANET_RADIUS, 0);
    float halo = 0.6 * exp(-7 * altitude) + 0.1 * exp(-0.9 * altitude);
    return sky_color(ray) + halo * atmosphere(normalize(nearest)) +
           stars(ray, 170) * vec3(1.5, 1.5, 2);
}

/* Lays the ring's dust over what is `reach` away. */
vec3 behind_dust(vec3 light, vec3 ray, float reach) {
    float along = -camera.eye.y / ray.y;
    if (!(along > 0 && along < reach)) {
        return light;
    }
    vec3 place = camera.eye + ray * along;
    vec4 layer = dust(length(place));
    return light * (1 - layer.a) + layer.rgb * (0.12 + sunlight(place));
}

void main() {
    vec3 ray = normalize(v_world - camera.eye);
#ifdef PLANET
    vec3 light = behind_dust(planet(ray), ray, distance(v_world, camera.eye));
#else
    vec3 light = behind_dust(sky(ray), ray, 500);
#endif
    color = vec4(tone_map(light), 1);
}
