/* Stone, lit by the sun wherever the shadow map lets it through. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"
#include "shadows_inputs.glsl"

#pragma gesso vertex
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 v_world;
layout(location = 1) out vec3 v_normal;

void main() {
    v_world = place(position);
    v_normal = rotate(draw.rotation, normal / draw.size);
    gl_Position = camera.view_projection * vec4(v_world, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2DShadow shadow_map;
layout(location = 0) in vec3 v_world;
layout(location = 1) in vec3 v_normal;
layout(location = 0) out vec4 color;

/* The mean of nine comparisons, each of which the sampler filters too. */
float sunlight(vec3 world) {
    vec3 clip = (sun.view_projection * vec4(world, 1)).xyz;
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float sum = 0;
    for (int i = 0; i < 9; i++) {
        vec2 uv = clip_to_uv(clip.xy) + texel * vec2(i % 3 - 1, i / 3 - 1);
        sum += texture(shadow_map, vec3(uv, min(clip.z, 1)));
    }
    return sum / 9;
}

void main() {
    vec3 facing = normalize(v_normal);
    float direct = saturate1(dot(facing, sun.direction)) * sunlight(v_world + 0.03 * facing);
    vec3 ambient = mix(vec3(0.42, 0.24, 0.2), vec3(0.2, 0.26, 0.5), 0.5 + 0.5 * facing.y);
    vec3 light = draw.tint * (vec3(3.1, 2.3, 1.5) * direct + ambient);
    float haze = smoothstep(12, 60, length(v_world));
    color = vec4(mix(tone_map(light), sun.haze, haze), 1);
}
