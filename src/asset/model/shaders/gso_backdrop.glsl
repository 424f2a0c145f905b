/* The environment, behind everything. */
#include "view.glsl"

layout(push_constant) uniform Draw {
    vec3 ahead; /* the ray through the middle of the view */
    float depth;
    vec3 right, up; /* what it gains towards the edges */
} draw;

#pragma gesso vertex
layout(location = 0) out vec3 v_ray;

void main() {
    vec2 corner = vec2(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1);
    v_ray = draw.ahead + corner.x * draw.right + corner.y * draw.up;
    gl_Position = vec4(corner, draw.depth, 1);
}

#pragma gesso fragment
layout(location = 0) in vec3 v_ray;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(expose(environment_light(v_ray, 1)), 1);
}
