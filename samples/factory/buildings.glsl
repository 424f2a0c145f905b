/* For the vertex stage of a look: where each part of a building is, and its paint. */
const int YARD = 1, BELT = 2, WALL = 3, ROOF = 4, FIRE = 5, STONE = 6, BRICK = 7, SMOKE = 8, BAR = 9;

layout(binding = 0) uniform Camera {
    mat4 view_projection;
} camera;

layout(push_constant) uniform Draw {
    vec3 position;
    float scale;
    vec3 color;
    float progress;
} draw;

layout(location = 0) in vec4 base; /* of its block, and then the part */
layout(location = 1) in vec3 offset;
layout(location = 2) in vec3 normal;

int part() {
    return int(base.w);
}

/* From 0 to 1 and back in each craft. */
float heat() {
    return 4 * draw.progress * (1 - draw.progress);
}

/* Sets gl_Position, and returns the place within the site. */
vec3 place_vertex() {
    float t = draw.progress;
    vec3 place = base.xyz + offset;
    if (part() == STONE || part() == BRICK) {
        place.x += 0.95 * t;
    } else if (part() == SMOKE) {
        place = base.xyz + offset * 1.5 * heat() + vec3(0.35 * t * t, 0.6 * t, 0);
    } else if (part() == BAR) {
        place.x = mix(-1.3, place.x, t);
    }
    gl_Position = camera.view_projection * vec4(draw.position + draw.scale * place, 1);
    return place;
}

vec3 paint() {
    const vec3 PAINTS[10] = vec3[](
        vec3(0), vec3(0.5, 0.42, 0.29), vec3(0.035, 0.035, 0.045), vec3(0.85, 0.74, 0.58), vec3(0),
        vec3(0), vec3(0.36, 0.39, 0.44), vec3(0.75, 0.13, 0.04), vec3(1), vec3(0.1, 0.8, 0.25));
    return part() == ROOF ? draw.color : PAINTS[part()];
}

vec3 flame() {
    return mix(vec3(0.5, 0.04, 0.01), vec3(1, 0.55, 0.06), heat());
}
