/* What both passes are given, so that one loop draws either. */
layout(binding = 1) uniform Sun {
    mat4 view_projection;
    vec3 direction;
    vec3 haze;
} sun;

layout(push_constant) uniform Draw {
    vec4 rotation;
    vec3 position;
    vec3 size;
    vec3 tint;
} draw;

vec3 place(vec3 position) {
    return draw.position + rotate(draw.rotation, position * draw.size);
}
