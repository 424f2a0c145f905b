// CMake makes a copy for each stage and scene_shading, and again for batching by hand.
#define SHADING @shading@
#define BATCHED @batched@
#define @stage@ main

cbuffer View : register(b0) { float4x4 view_matrix; float4 view_color; };
SamplerState trilinear : register(s0);

// Stages link by register, so these come before the position.
struct Varyings {
    float2 uv : TEXCOORD0;
    nointerpolation float4 color : TEXCOORD1;
#if BATCHED
    nointerpolation float layer : TEXCOORD2;
#endif
};

#if BATCHED
Texture2DArray albedo : register(t0);
#define SAMPLE(uv) albedo.Sample(trilinear, float3(uv, input.layer))

void VERTEX(float3 position : POSITION, float2 uv : TEXCOORD0, float4 x : ROW0, float4 y : ROW1,
            float4 z : ROW2, float4 w : ROW3, float4 color : ROW4, float layer : ROW5,
            out Varyings result, out float4 clip : SV_Position) {
    result.uv = uv;
    result.color = color * view_color;
    result.layer = layer;
    clip = mul(view_matrix, x * position.x + y * position.y + z * position.z + w);
}
#else
cbuffer Draw : register(b1) { float4x4 draw_matrix; float4 draw_color; };
Texture2D albedo : register(t0);
#define SAMPLE(uv) albedo.Sample(trilinear, uv)

void VERTEX(float3 position : POSITION, float2 uv : TEXCOORD0, out Varyings result,
            out float4 clip : SV_Position) {
    result.uv = uv;
    result.color = draw_color * view_color;
    clip = mul(view_matrix, mul(draw_matrix, float4(position, 1)));
}
#endif

float4 FRAGMENT(Varyings input) : SV_Target {
    float4 texel = SAMPLE(input.uv);
#if SHADING == 1
    texel = texel.bgra;
#elif SHADING == 2
    texel = (texel + SAMPLE(input.uv * 2) + SAMPLE(input.uv * 4)) / 3;
#elif SHADING == 3
    texel = texel.abgr;
#elif SHADING == 4
    texel = texel.gbar;
#endif
    return texel * input.color;
}
