#pragma gesso vertex
#include "buildings.glsl"
layout(location = 0) out vec3 v_color;
layout(location = 1) out vec3 v_ground; /* where on the yard, and 1 if it is the yard */

const vec3 SUN = normalize(vec3(-0.5, 0.75, 0.45));

void main() {
    vec3 place = place_vertex();
    vec3 facing = normalize(normal);
    vec3 sky = vec3(0.3, 0.35, 0.46) * (0.8 + 0.2 * facing.y);
    vec3 sun = vec3(0.95, 0.84, 0.64) * max(dot(facing, SUN), 0);
    float open = part() == WALL ? min(0.65 + 0.5 * place.y, 1) : 1;
    v_color = part() == FIRE ? flame() : paint() * (sky + sun) * open;
    v_color = part() == SMOKE ? mix(v_color, vec3(1), 0.45) : v_color;
    v_ground = vec3(place.xz, part() == YARD ? 1 : 0);
}

#pragma gesso fragment
layout(location = 0) in vec3 v_color;
layout(location = 1) in vec3 v_ground;
layout(location = 0) out vec4 color;

/* The building's shadow is its footprint, drawn out away from the sun. */
void main() {
    const vec2 AWAY = vec2(0.55, -0.5);
    vec2 apart = v_ground.xy - AWAY * clamp(dot(v_ground.xy, AWAY) / dot(AWAY, AWAY), 0, 1);
    float shade = v_ground.z * (1 - smoothstep(0.66, 0.84, max(abs(apart.x), abs(apart.y))));
    color = vec4(v_color * mix(vec3(1), vec3(0.33, 0.38, 0.52), shade), 1);
}
