// As ../objects.vert and ../objects.frag. shaders.cmake makes a copy for each stage and shading.
#define @kind@
#define BATCHED @batched@
#define @stage@

struct Constants { matrix: mat4x4f, color: vec4f }
@group(0) @binding(0) var<uniform> view: Constants;
@group(0) @binding(1) var trilinear: sampler;
@group(1) @binding(0) var<uniform> draw: Constants;

struct Varyings {
    @builtin(position) position: vec4f,
#ifndef DEPTH
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
#if BATCHED
    @location(2) @interpolate(flat) choice: vec2f,
#ifdef CLIPPED
    @location(3) @interpolate(flat) clip: vec4f,
#endif
#endif
#endif
}

#if defined(VERTEX)
struct Inputs {
    @location(0) position: vec3f,
#if BATCHED
    @location(2) x: vec4f, @location(3) y: vec4f, @location(4) z: vec4f, @location(5) w: vec4f,
#elif defined(PLACED)
    @builtin(instance_index) instance: u32,
#endif
#ifndef DEPTH
    @location(1) uv: vec2f,
#if BATCHED
    @location(6) color: vec4f,
    @location(7) choice: vec2f,
#ifdef CLIPPED
    @location(8) clip: vec4f,
#endif
#endif
#endif
}

@vertex fn main(input: Inputs) -> Varyings {
    var result: Varyings;
    let at = input.position;
#if BATCHED
    let world = input.x * at.x + input.y * at.y + input.z * at.z + input.w;
#elif defined(PLACED)
    let world = draw.matrix * vec4f(at, 1) + vec4f(f32(input.instance & 255), f32(input.instance >> 8), 0, 0);
#else
    let world = draw.matrix * vec4f(at, 1);
#endif
    result.position = view.matrix * world;
#ifndef DEPTH
    result.uv = input.uv;
#if BATCHED
    result.color = input.color * view.color;
    result.choice = input.choice;
#ifdef CLIPPED
    result.clip = input.clip;
#endif
#else
    result.color = draw.color * view.color;
#endif
#endif
    return result;
}

#elif !defined(DEPTH)
#if BATCHED
@group(2) @binding(0) var layers: texture_2d_array<f32>;
@group(2) @binding(3) var<uniform> tints: array<vec4f, 900>;
#define SAMPLE(n, uv) textureSample(layers, trilinear, uv, u32(input.choice.x) + n)
#define TINT(n) tints[3 * u32(input.choice.y) + n]
#else
@group(2) @binding(0) var texture_0: texture_2d<f32>;
@group(2) @binding(1) var texture_1: texture_2d<f32>;
@group(2) @binding(2) var texture_2: texture_2d<f32>;
@group(2) @binding(3) var<uniform> tints: array<vec4f, 3>;
#define SAMPLE(n, uv) textureSample(texture_##n, trilinear, uv)
#define TINT(n) tints[n]
#endif

@group(3) @binding(0) var shadow_0: texture_depth_2d;
@group(3) @binding(1) var shadow_1: texture_depth_2d;
@group(3) @binding(2) var shadow_2: texture_depth_2d;
@group(3) @binding(3) var shadow_3: texture_depth_2d;
@group(3) @binding(4) var comparing: sampler_comparison;
#define SHADOW(n) textureSampleCompare(shadow_##n, comparing, input.position.xy / 256, 0.75)

@fragment fn main(input: Varyings) -> @location(0) vec4f {
    var texel = SAMPLE(0, input.uv);
#if defined(DETAILED)
    texel = (texel + SAMPLE(0, input.uv * 2) + SAMPLE(0, input.uv * 4)) / 3;
#elif defined(LIT)
    texel = texel * TINT(0) + SAMPLE(1, input.uv) * TINT(1) + SAMPLE(2, input.uv) * TINT(2);
    texel *= (1 + vec4f(SHADOW(0), SHADOW(1), SHADOW(2), SHADOW(3))) / 6;
#elif BATCHED && defined(CLIPPED)
    let inside = input.position.xy - input.clip.xy;
    if (any(vec4f(inside, input.clip.zw - inside) < vec4f(0))) {
        discard;
    }
#endif
    return texel.@order@ * input.color;
}
#endif
