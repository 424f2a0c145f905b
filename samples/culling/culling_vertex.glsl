/* Each instance is one object of the lists. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"
#include "culling_objects.glsl"

layout(binding = 0) readonly buffer Lists { Object lists[]; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec3 v_texel;
layout(location = 1) out float v_light;
layout(location = 2) out float v_haze;

void main() {
    Object object = lists[gl_InstanceIndex];
    vec4 random = hash(ivec3(object.look, 0, 0));
    float angle = 6 * random.w + 0.2 * camera.time;
    vec4 spin = vec4(normalize(random.xyz - 0.49) * sin(angle), cos(angle));
    vec3 world = object.place + rotate(spin, position) * (0.35 + 0.5 * random.x);
    v_texel = vec3(uv, object.look % 64);
    v_light = 0.2 + max(dot(rotate(spin, normal), vec3(0.36, 0.8, 0.48)), 0);
    v_haze = smoothstep(0, REACH, distance(world, camera.eye));
    gl_Position = camera.view_projection * vec4(world, 1);
}
