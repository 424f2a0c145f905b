#version 450
// The fragment stage for objects.vert.
#define @kind@
#define BATCHED @batched@

#ifdef DEPTH // only SDL3 needs a shader for that
void main() {
}
#else

#if defined(SDL)
#define TEXTURE(slot) layout(set = 2, binding = slot)
#define SHADOW(slot) layout(set = 2, binding = slot)
#define MATERIAL layout(set = 3, binding = 0)
#elif defined(VULKAN)
#define TEXTURE(slot) layout(set = 0, binding = slot)
#define SHADOW(slot) layout(set = 2, binding = slot)
#define MATERIAL layout(set = 0, binding = 7)
#else
#define TEXTURE(slot) layout(binding = slot)
#define SHADOW(slot) layout(binding = slot)
#define MATERIAL layout(std140, binding = 7)
#endif

layout(location = 0) in vec2 v_uv;
layout(location = 1) flat in vec4 v_color;
layout(location = 0) out vec4 color;

#if BATCHED
TEXTURE(0) uniform sampler2DArray layers;
layout(location = 2) flat in vec2 v_choice;
#define SAMPLE(n, uv) texture(layers, vec3(uv, v_choice.x + n))
#define TINT(n) tints[3 * int(v_choice.y) + n]
#else
TEXTURE(0) uniform sampler2D texture_0;
#define SAMPLE(n, uv) texture(texture_##n, uv)
#define TINT(n) tints[n]
#endif

#ifdef LIT
MATERIAL uniform Material { vec4 tints[BATCHED == 1 ? 900 : 3]; };
#if !BATCHED
TEXTURE(1) uniform sampler2D texture_1;
TEXTURE(2) uniform sampler2D texture_2;
#endif
SHADOW(3) uniform sampler2DShadow shadow_0;
SHADOW(4) uniform sampler2DShadow shadow_1;
SHADOW(5) uniform sampler2DShadow shadow_2;
SHADOW(6) uniform sampler2DShadow shadow_3;
#elif BATCHED && defined(CLIPPED)
layout(location = 3) flat in vec4 v_clip;
#endif

void main() {
    vec4 texel = SAMPLE(0, v_uv);
#if defined(DETAILED)
    texel = (texel + SAMPLE(0, v_uv * 2) + SAMPLE(0, v_uv * 4)) / 3;
#elif defined(LIT)
    texel = texel * TINT(0) + SAMPLE(1, v_uv) * TINT(1) + SAMPLE(2, v_uv) * TINT(2);
    vec3 at = vec3(gl_FragCoord.xy / 256, 0.75);
    texel *= (1 + vec4(texture(shadow_0, at), texture(shadow_1, at), texture(shadow_2, at),
                       texture(shadow_3, at))) / 6;
#elif BATCHED && defined(CLIPPED)
    if (clamp(gl_FragCoord.xy, v_clip.xy, v_clip.xy + v_clip.zw) != gl_FragCoord.xy) {
        discard;
    }
#endif
    color = texel.@order@ * v_color;
}
#endif
