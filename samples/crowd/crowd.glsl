#include "crowd_light.glsl"

layout(push_constant) uniform Draw {
    vec4 rotation;
    vec3 position;
    float size;
    vec3 tint;
} draw;

#pragma gesso vertex
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec2 v_uv;
layout(location = 1) out vec3 v_dark;
layout(location = 2) out vec3 v_light;

/* Faces are flat and small, so both colours of the pattern are lit here. */
void main() {
    vec3 world = draw.position + draw.size * rotate(draw.rotation, position);
    vec3 facing = rotate(draw.rotation, normal);
    vec3 ray = normalize(world - camera.eye);

    vec3 sun = SUN_COLOR * sunlight(world);
    vec3 light = sun * saturate1(dot(facing, SUN)) +
                 mix(vec3(0.05, 0.04, 0.13), vec3(0.2, 0.25, 0.5), 0.5 + 0.5 * facing.y);
    vec3 gloss = sun * 0.35 * pow(saturate1(dot(facing, normalize(SUN - ray))), 40);

    float haze = 0.8 * smoothstep(20, 90, distance(world, camera.eye));
    vec3 air = 1.5 * sky_color(ray) + vec3(0.05, 0.03, 0.08);
    v_dark = tone_map(mix(draw.tint * 0.45 * light + gloss, air, haze));
    v_light = tone_map(mix(mix(draw.tint, vec3(1), 0.12) * light + gloss, air, haze));
    v_uv = uv;
    gl_Position = camera.view_projection * vec4(world, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D pattern;
layout(location = 0) in vec2 v_uv;
layout(location = 1) in vec3 v_dark;
layout(location = 2) in vec3 v_light;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(mix(v_dark, v_light, texture(pattern, v_uv).r), 1);
}
