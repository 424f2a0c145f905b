// CMake makes a copy for each scene_shading.
#define SHADING @shading@

cbuffer View : register(b0) { float4x4 view_matrix; float4 view_color; };
cbuffer Draw : register(b1) { float4x4 draw_matrix; float4 draw_color; };
Texture2D albedo : register(t0);
SamplerState trilinear : register(s0);

struct Varyings {
    float2 uv : TEXCOORD0;
    nointerpolation float4 color : TEXCOORD1;
    float4 position : SV_Position;
};

Varyings vertex(float3 position : POSITION, float2 uv : TEXCOORD0) {
    Varyings result;
    result.uv = uv;
    result.color = draw_color * view_color;
    result.position = mul(view_matrix, mul(draw_matrix, float4(position, 1)));
    return result;
}

float4 fragment(float2 uv : TEXCOORD0, nointerpolation float4 color : TEXCOORD1) : SV_Target {
    float4 texel = albedo.Sample(trilinear, uv);
#if SHADING == 1
    texel = texel.bgra;
#elif SHADING == 2
    texel = (texel + albedo.Sample(trilinear, uv * 2) + albedo.Sample(trilinear, uv * 4)) / 3;
#endif
    return texel * color;
}
