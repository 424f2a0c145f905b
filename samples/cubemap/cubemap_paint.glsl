/* Paints one face of the cube with mountains round a lake at dusk. */
#include "../shell/maths.glsl"

layout(push_constant) uniform Draw {
    vec3 forward;
    vec3 right;
    vec3 up;
} draw;

#pragma gesso vertex
layout(location = 0) out vec3 v_ray;

void main() {
    vec2 corner = screen_corner(gl_VertexIndex);
    v_ray = draw.forward + corner.x * draw.right + corner.y * draw.up;
    gl_Position = vec4(corner, 0, 1);
}

#pragma gesso fragment
layout(location = 0) in vec3 v_ray;
layout(location = 0) out vec4 color;

const vec3 SUN = normalize(vec3(-0.45, 0.17, -1));

float waves(vec3 at) {
    float sum = 0;
    for (int octave = 0; octave < 5; octave++) {
        sum += sin(at.x + 1.3 * sin(at.z + at.y)) / float(2 << octave);
        at = at.zyx * vec3(2.1, 1, -1.9) + 1.7;
    }
    return sum;
}

vec3 above_water(vec3 ray) {
    float sunward = 0.5 + 0.5 * dot(ray, SUN);
    vec3 horizon = mix(vec3(0.75, 0.38, 0.5), vec3(1.9, 0.7, 0.2), pow(sunward, 6));
    vec3 light = mix(vec3(0.02, 0.09, 0.34), horizon, exp(-4.5 * ray.y));
    light += vec3(2, 1.2, 0.5) * (0.5 * pow(sunward, 300) + 5 * smoothstep(0.9995, 0.9997, sunward));

    float cloud = smoothstep(0.1, 0.8, waves(ray * vec3(1.3, 0, 2.6) / (ray.y + 0.15)));
    light = mix(light, horizon * 1.1 + 0.1, 0.6 * cloud * smoothstep(0.05, 0.3, ray.y));

    for (int range = 0; range < 3; range++) {
        vec2 bearing = ray.xz * (6 - range);
        float crest = (0.1 - 0.033 * range) * (1 + 0.9 * waves(vec3(bearing.x, 2 * range, bearing.y)));
        vec3 rock = mix(vec3(0.015, 0.02, 0.07), horizon, 0.3 - 0.135 * range);
        light = mix(rock, light, smoothstep(0, 0.004, ray.y - crest));
    }
    return light;
}

void main() {
    vec3 ray = normalize(v_ray);
    float depth = max(-ray.y, 0);
    float ripple = 0.06 * depth * waves(ray * 3 / (depth + 0.08));
    vec3 light = above_water(normalize(vec3(ray.x, abs(ray.y) + ripple, ray.z)));
    float mirrored = ray.y > 0 ? 1 : 0.12 + 0.6 * exp(-4 * depth);
    color = vec4(mix(vec3(0.004, 0.025, 0.05), light, mirrored), 1);
}
