#version 450
// For OpenGL and Vulkan alike. CMake makes a copy for each scene_shading, and again for
// batching by hand.
#define SHADING @shading@
#define BATCHED @batched@

#if BATCHED
layout(binding = 0) uniform sampler2DArray albedo;
layout(location = 2) flat in float v_layer;
#define SAMPLE(uv) texture(albedo, vec3(uv, v_layer))
#else
#ifdef ALBEDO_SET // SDL3 GPU has a set of its own for it
layout(set = ALBEDO_SET)
#endif
layout(binding = 0) uniform sampler2D albedo;
#define SAMPLE(uv) texture(albedo, uv)
#endif

layout(location = 0) in vec2 v_uv;
layout(location = 1) flat in vec4 v_color;
layout(location = 0) out vec4 color;

void main() {
    vec4 texel = SAMPLE(v_uv);
#if SHADING == 1
    texel = texel.bgra;
#elif SHADING == 2
    texel = (texel + SAMPLE(v_uv * 2) + SAMPLE(v_uv * 4)) / 3;
#elif SHADING == 3
    texel = texel.abgr;
#elif SHADING == 4
    texel = texel.gbar;
#endif
    color = texel * v_color;
}
