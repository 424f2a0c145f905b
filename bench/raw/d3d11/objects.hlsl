// As ../objects.vert and ../objects.frag. shaders.cmake makes a copy for each stage and shading.
#define @kind@
#define BATCHED @batched@
#define @stage@ main

cbuffer View : register(b0) { float4x4 view_matrix; float4 view_color; };
cbuffer Draw : register(b1) { float4x4 draw_matrix; float4 draw_color; };

struct Inputs {
    float3 position : POSITION;
#if BATCHED
    float4 x : ROW0, y : ROW1, z : ROW2, w : ROW3;
#elif defined(PLACED) // SV_InstanceID leaves out a command's first instance
    float instance : ROW0;
#endif
#ifndef DEPTH
    float2 uv : TEXCOORD0;
#if BATCHED
    float4 color : ROW4;
    float2 choice : ROW5;
#ifdef CLIPPED
    float4 clip : ROW6;
#endif
#endif
#endif
};

struct Varyings {
    float4 position : SV_Position;
#ifndef DEPTH
    float2 uv : TEXCOORD0;
    nointerpolation float4 color : TEXCOORD1;
#if BATCHED
    nointerpolation float2 choice : TEXCOORD2;
#ifdef CLIPPED
    nointerpolation float4 clip : TEXCOORD3;
#endif
#endif
#endif
};

Varyings VERTEX(Inputs input) {
    Varyings result;
    float3 at = input.position;
#if BATCHED
    float4 world = input.x * at.x + input.y * at.y + input.z * at.z + input.w;
#else
    float4 world = mul(draw_matrix, float4(at, 1));
#ifdef PLACED
    world.xy += float2((uint)input.instance & 255, (uint)input.instance >> 8);
#endif
#endif
    result.position = mul(view_matrix, world);
#ifndef DEPTH
    result.uv = input.uv;
#if BATCHED
    result.color = input.color * view_color;
    result.choice = input.choice;
#ifdef CLIPPED
    result.clip = input.clip;
#endif
#else
    result.color = draw_color * view_color;
#endif
#endif
    return result;
}

SamplerState trilinear : register(s0);
SamplerComparisonState comparing : register(s1);
Texture2D shadows[4] : register(t3);
#define SHADOW(n) shadows[n].SampleCmp(comparing, input.position.xy / 256, 0.75)

#if BATCHED
Texture2DArray layers : register(t0);
cbuffer Material : register(b7) { float4 tints[900]; };
#define SAMPLE(n, uv) layers.Sample(trilinear, float3(uv, input.choice.x + n))
#define TINT(n) tints[3 * (uint)input.choice.y + n]
#else
Texture2D textures[3] : register(t0);
cbuffer Material : register(b7) { float4 tints[3]; };
#define SAMPLE(n, uv) textures[n].Sample(trilinear, uv)
#define TINT(n) tints[n]
#endif

#ifdef DEPTH
void FRAGMENT() {
}
#else
float4 FRAGMENT(Varyings input) : SV_Target {
    float4 texel = SAMPLE(0, input.uv);
#if defined(DETAILED)
    texel = (texel + SAMPLE(0, input.uv * 2) + SAMPLE(0, input.uv * 4)) / 3;
#elif defined(LIT)
    texel = texel * TINT(0) + SAMPLE(1, input.uv) * TINT(1) + SAMPLE(2, input.uv) * TINT(2);
    texel *= (1 + float4(SHADOW(0), SHADOW(1), SHADOW(2), SHADOW(3))) / 6;
#elif BATCHED && defined(CLIPPED)
    float2 inside = input.position.xy - input.clip.xy;
    clip(float4(inside, input.clip.zw - inside));
#endif
    return texel.@order@ * input.color;
}
#endif
