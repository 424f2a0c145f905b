/* Exposes the summed light, in front of distant stars. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"

#pragma gesso vertex
layout(location = 0) out vec3 v_ray;

void main() {
    vec2 corner = screen_corner(gl_VertexIndex);
    v_ray = unproject(corner, 0) - camera.eye;
    gl_Position = vec4(corner, 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D sum;
layout(location = 0) in vec3 v_ray;
layout(location = 0) out vec4 color;

void main() {
    vec3 light = 6 * texelFetch(sum, ivec2(gl_FragCoord.xy), 0).rgb;
    color = vec4(tone_map(light + stars(normalize(v_ray), 120) + vec3(0.001, 0.0015, 0.006)), 1);
}
