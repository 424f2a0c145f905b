#include "voxels_air.glsl"

layout(push_constant) uniform Draw {
    vec2 corner;   /* of the chunk, from the camera's target */
    float reach;   /* from that target, to where the fog hides all */
    float pattern; /* the corner's z in the land, which keeps each block's shade as it moves */
} draw;

#pragma gesso vertex
layout(location = 0) in uvec4 corner;
layout(location = 0) out vec3 v_color;
layout(location = 1) out vec4 v_fog;
layout(location = 2) out vec3 v_block;

/* Water, sand, grass, rock, snow, earth, trunks and leaves. */
const vec3 MATERIALS[8] = vec3[](vec3(0.03, 0.22, 0.5), vec3(0.75, 0.62, 0.33),
                                 vec3(0.16, 0.42, 0.06), vec3(0.3, 0.28, 0.27), vec3(0.9, 0.92, 0.96),
                                 vec3(0.26, 0.2, 0.07), vec3(0.16, 0.08, 0.03), vec3(0.04, 0.22, 0.05));

void main() {
    vec3 normal = vec3(equal(uvec3(corner.w >> 1 & 3u), uvec3(0, 1, 2)));
    normal *= (corner.w & 1u) == 1u ? -1 : 1;
    vec3 world = vec3(corner.xyz) + vec3(draw.corner.x, 0, draw.corner.y);
    vec3 light = vec3(1, 0.92, 0.78) * saturate1(dot(normal, SUN)) +
                 vec3(0.3, 0.36, 0.5) * (0.8 + 0.2 * normal.y);
    v_color = MATERIALS[corner.w >> 3] * light;
    v_fog = vec4(air_color(normalize(world - camera.eye)), length(world.xz) / draw.reach);
    v_block = vec3(corner.xyz) + vec3(draw.corner.x, 0, draw.pattern) - 0.5 * normal;
    gl_Position = camera.view_projection * vec4(world, 1);
}

#pragma gesso fragment
layout(location = 0) in vec3 v_color;
layout(location = 1) in vec4 v_fog;
layout(location = 2) in vec3 v_block;
layout(location = 0) out vec4 color;

void main() {
    float shade = 0.92 + 0.16 * hash(ivec3(floor(v_block))).x;
    color = vec4(mix(v_color * shade, v_fog.rgb, smoothstep(0.6, 0.93, v_fog.a)), 1);
}
