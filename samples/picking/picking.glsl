/* A lit object, or as the variant `id` its number. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"

#pragma gesso variant id ID

layout(push_constant) uniform Draw {
    vec4 rotation;
    vec3 position;
    uint id;
    vec3 size;
    float glow;
    vec3 tint;
} draw;

#pragma gesso vertex
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 v_world;
layout(location = 1) out vec3 v_normal;

void main() {
    v_world = draw.position + rotate(draw.rotation, position * draw.size);
    v_normal = rotate(draw.rotation, normal);
    gl_Position = camera.view_projection * vec4(v_world, 1);
}

#pragma gesso fragment
layout(location = 0) in vec3 v_world;
layout(location = 1) in vec3 v_normal;

#ifdef ID
layout(location = 0) out uint id;

void main() {
    id = draw.id;
}
#else
layout(location = 0) out vec4 color;

const vec3 LAMP = normalize(vec3(-0.5, 0.8, 0.45));

void main() {
    vec3 facing = normalize(v_normal);
    vec3 halfway = normalize(LAMP + normalize(camera.eye - v_world));
    vec3 light = vec3(1.5, 1.35, 1.15) * saturate1(dot(facing, LAMP)) + vec3(0.13, 0.16, 0.3);
    float gloss = 0.4 * pow(saturate1(dot(facing, halfway)), 60);
    color = vec4(tone_map(draw.tint * (light + draw.glow + gloss)), 1);
}
#endif
