/* Metal that mirrors the cube, and as a variant the cube itself. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"

#pragma gesso variant sky SKY

layout(push_constant) uniform Draw {
    vec4 rotation;
    vec3 position;
    float size;
    vec3 tint;
    float blur; /* the mip level to mirror */
} draw;

#pragma gesso vertex
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 v_ray;
layout(location = 1) out vec3 v_normal;

void main() {
    v_normal = rotate(draw.rotation, normal);
#ifdef SKY
    v_ray = position;
    gl_Position = (camera.view_projection * vec4(position, 0)).xyww;
#else
    vec3 world = draw.position + draw.size * rotate(draw.rotation, position);
    v_ray = world - camera.eye;
    gl_Position = camera.view_projection * vec4(world, 1);
#endif
}

#pragma gesso fragment
layout(binding = 0) uniform samplerCube surroundings;
layout(location = 0) in vec3 v_ray;
layout(location = 1) in vec3 v_normal;
layout(location = 0) out vec4 color;

void main() {
#ifdef SKY
    vec3 light = textureLod(surroundings, v_ray, 0).rgb;
#else
    vec3 ray = normalize(v_ray);
    vec3 facing = normalize(v_normal);
    vec3 tint = mix(draw.tint, vec3(1), pow(saturate1(1 + dot(ray, facing)), 5));
    vec3 light = 1.6 * tint * textureLod(surroundings, reflect(ray, facing), draw.blur).rgb;
#endif
    color = vec4(tone_map(light), 1);
}
