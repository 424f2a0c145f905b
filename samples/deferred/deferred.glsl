/* Writes what the lights need to know of each pixel to three targets at once. */
#include "../shell/camera.glsl"

layout(push_constant) uniform Draw {
    vec3 position;
    vec3 size;
    vec3 tint;
    vec3 glow;
} draw;

#pragma gesso vertex
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 v_normal;

void main() {
    v_normal = normal / draw.size;
    gl_Position = camera.view_projection * vec4(draw.position + position * draw.size, 1);
}

#pragma gesso fragment
layout(location = 0) in vec3 v_normal;
layout(location = 0) out vec4 light;
layout(location = 1) out vec4 albedo;
layout(location = 2) out vec4 facing;

void main() {
    light = vec4(draw.glow, 1);
    albedo = vec4(draw.tint, 1);
    facing = vec4(normalize(v_normal) * 0.5 + 0.5, 1);
}
