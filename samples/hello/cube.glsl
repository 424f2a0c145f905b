/* What each draw is given. C sees it as the struct cube_draw. */
layout(push_constant) uniform Draw { float angle; float aspect; } draw;

#pragma gesso vertex
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec3 v_place;
layout(location = 1) out vec2 v_uv;

mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void main() {
    vec3 place = position;
    place.zx = turn(draw.angle) * place.zx;
    place.yz = turn(0.5) * place.yz;
    v_place = place;
    v_uv = uv;

    /* The eye is 6 away along +Z. Y is up, and depth runs from 0 to 1. */
    float away = 6 - place.z;
    gl_Position = vec4(2.8 * place.x / draw.aspect, 2.8 * place.y, away - 1, away);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D paint;
layout(location = 0) in vec3 v_place;
layout(location = 1) in vec2 v_uv;
layout(location = 0) out vec4 color;

void main() {
    vec3 normal = normalize(cross(dFdy(v_place), dFdx(v_place)));
    float light = 0.15 + 0.85 * max(dot(normal, normalize(vec3(0.4, 0.7, 0.6))), 0);
    color = vec4(light * texture(paint, v_uv).rgb, 1);
}
