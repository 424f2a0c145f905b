#pragma gesso vertex
#include "../buildings.glsl"
layout(location = 0) out vec3 v_color;
layout(location = 1) out vec3 v_firelit;
layout(location = 2) out vec3 v_from_fire;

const vec3 MOON = normalize(vec3(0.6, 0.7, 0.1));
const vec3 HEARTH = vec3(0, 0.3, 0.95);

void main() {
    vec3 place = place_vertex();
    vec3 facing = normalize(normal);
    vec3 moon = vec3(0.02, 0.03, 0.08) + vec3(0.05, 0.1, 0.24) * max(dot(facing, MOON), 0);
    v_from_fire = place - HEARTH;
    v_color = paint() * moon;
    v_firelit = paint() * flame() * 9 * max(-dot(facing, v_from_fire), 0);
    if (part() == FIRE || part() == BRICK) {
        v_color = 1.4 * flame();
    } else if (part() == BAR) {
        v_color = vec3(0.02, 0.6, 0.9);
        v_firelit = vec3(0);
    }
}

#pragma gesso fragment
layout(location = 0) in vec3 v_color;
layout(location = 1) in vec3 v_firelit;
layout(location = 2) in vec3 v_from_fire;
layout(location = 0) out vec4 color;

void main() {
    float spread = 1 + 1.6 * dot(v_from_fire, v_from_fire);
    color = vec4(v_color + v_firelit / (spread * spread), 1);
}
