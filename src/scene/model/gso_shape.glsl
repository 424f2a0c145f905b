/* The built-in shapes, under a fixed sun and sky. */
layout(binding = 0) uniform Camera {
    mat4 view_projection;
} camera;

layout(push_constant) uniform Draw {
    vec4 rotation; /* of any length */
    vec4 color;
    vec3 position;
    vec3 scale;
} draw;

#pragma gesso vertex
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 v_color;

const vec3 SUN = normalize(vec3(-0.45, 0.8, 0.4));

vec3 turn(vec3 v) {
    vec4 q = draw.rotation;
    return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v) / max(dot(q, q), 1e-30);
}

void main() {
    vec3 facing = normalize(turn(normal / draw.scale));
    vec3 sky = mix(vec3(0.16, 0.13, 0.12), vec3(0.3, 0.35, 0.46), 0.5 + 0.5 * facing.y);
    vec3 sun = vec3(0.85, 0.76, 0.6) * max(dot(facing, SUN), 0);
    v_color = draw.color * vec4(sky + sun, 1);
    gl_Position = camera.view_projection * vec4(draw.position + turn(position * draw.scale), 1);
}

#pragma gesso fragment
layout(location = 0) in vec4 v_color;
layout(location = 0) out vec4 color;

void main() {
    color = v_color;
}
