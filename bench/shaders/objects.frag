// SHADING is a scene_shading.
layout(binding = 0) uniform sampler2D albedo;

layout(location = 0) in vec2 v_uv;
layout(location = 1) flat in vec4 v_color;
layout(location = 0) out vec4 color;

void main() {
    vec4 texel = texture(albedo, v_uv);
#if SHADING == 1
    texel = texel.bgra;
#elif SHADING == 2
    texel = (texel + texture(albedo, v_uv * 2) + texture(albedo, v_uv * 4)) / 3;
#elif SHADING == 3
    texel = texel.abgr;
#elif SHADING == 4
    texel = texel.gbar;
#endif
    color = texel * v_color;
}
