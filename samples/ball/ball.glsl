/* A sphere traced on a square that faces the eye, so that it is round on a poster of any size. */
#include "ball_scene.glsl"

#pragma gesso vertex
layout(location = 0) out vec3 v_world;

void main() {
    vec3 back = normalize(scene.eye - scene.middle);
    vec3 right = normalize(cross(vec3(0, 1, 0), back));
    vec2 corner = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 2 - 1;
    v_world = scene.middle + 0.5 * back + 1.2 * (corner.x * right + corner.y * cross(back, right));
    gl_Position = scene.view_projection * vec4(v_world, 1);
}

#pragma gesso fragment
layout(location = 0) in vec3 v_world;
layout(location = 0) out vec4 color;

/* Six gores and two caps, at a point on the ball as it was before it rolled. */
vec3 paint(vec3 point, float blur) {
    float gore = sin(3 * atan(point.y, point.x + 1e-6)) * length(point.xy) / 3;
    vec3 body = mix(vec3(0.9, 0.84, 0.74), vec3(0.8, 0.035, 0.02), cover(gore, blur));
    return mix(body, vec3(0.9, 0.5, 0.05), cover(0.26 - length(point.xy), blur));
}

vec3 mirrored(vec3 place, vec3 ray, float blur) {
    float way = place.y / max(-ray.y, 1e-3);
    return ray.y < 0 ? floor_light(place + way * ray, ray, 3 * blur * (1 + way)) : scene.dark;
}

void main() {
    vec3 ray = normalize(v_world - scene.eye);
    float blur = scene.pixel_angle * distance(scene.middle, scene.eye);
    vec3 nearest = v_world + dot(scene.middle - v_world, ray) * ray - scene.middle;
    float coverage = cover(1 - length(nearest), blur);
    if (coverage == 0) {
        discard;
    }
    float facing = sqrt(saturate1(1 - dot(nearest, nearest)));
    vec3 normal = normalize(nearest - facing * ray);
    vec3 place = scene.middle + normal;
    blur /= max(facing, 0.2);

    vec3 ambient = mix(vec3(0.26, 0.24, 0.2), vec3(0.1, 0.13, 0.22), 0.5 + 0.5 * normal.y);
    vec3 direct = lamplight(place) * saturate1(dot(normal, normalize(LAMP - place)));
    vec3 body = paint(rotate(scene.spin * vec4(-1, -1, -1, 1), normal), blur) * (direct + ambient);
    vec3 light = mix(body, mirrored(place, reflect(ray, normal), blur),
                     0.07 + 0.6 * pow(1 - facing, 4));
    light += 2 * direct * gleam(place, normal, ray, 500);
    color = vec4(tone_map(light), coverage);
}
