#include "ball_scene.glsl"

#pragma gesso vertex
layout(location = 0) out vec3 v_world;

void main() {
    v_world = FLOOR_REACH * vec3(gl_VertexIndex % 2 * 2 - 1, 0, gl_VertexIndex / 2 * 2 - 1);
    gl_Position = scene.view_projection * vec4(v_world, 1);
}

#pragma gesso fragment
layout(location = 0) in vec3 v_world;
layout(location = 0) out vec4 color;

void main() {
    vec3 ray = normalize(v_world - scene.eye);
    float blur = scene.pixel_angle * distance(v_world, scene.eye) / max(abs(ray.y), 0.1);
    color = vec4(tone_map(floor_light(v_world, ray, blur)), 1);
}
