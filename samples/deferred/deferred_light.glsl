/* Adds the light of every lamp to every pixel. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"

struct Lamp {
    vec3 position;
    vec3 color;
};

layout(binding = 1) uniform Lamps {
    Lamp each[24];
} lamps;

#pragma gesso vertex
layout(location = 0) out vec2 v_clip;

void main() {
    v_clip = screen_corner(gl_VertexIndex);
    gl_Position = vec4(v_clip, 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D albedos;
layout(binding = 1) uniform sampler2D normals;
layout(binding = 2) uniform sampler2D depths;
layout(location = 0) in vec2 v_clip;
layout(location = 0) out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 albedo = texelFetch(albedos, pixel, 0).rgb;
    vec3 facing = normalize(texelFetch(normals, pixel, 0).xyz * 2 - 1);
    vec3 world = unproject(v_clip, texelFetch(depths, pixel, 0).r);
    vec3 to_eye = normalize(camera.eye - world);

    vec3 light = vec3(0.006, 0.01, 0.03) * (1.2 + facing.y);
    for (int i = 0; i < lamps.each.length(); i++) {
        vec3 to_lamp = lamps.each[i].position - world;
        float squared = dot(to_lamp, to_lamp);
        to_lamp *= inversesqrt(squared);
        float gloss = 2 * pow(saturate1(dot(facing, normalize(to_lamp + to_eye))), 48);
        float falloff = 1 / (0.3 + squared + 0.4 * squared * squared);
        light += lamps.each[i].color * falloff * saturate1(dot(facing, to_lamp)) * (1 + gloss);
    }
    color = vec4(albedo * light * (1 - smoothstep(9, 15, length(world.xz))), 0);
}
