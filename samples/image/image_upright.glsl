/* Copies a texture texel for texel: upright, and with its values mapped to what a PNG can hold. */
#include "../shell/maths.glsl"

#pragma gesso variant unsigned_integers UNSIGNED_INTEGERS
#pragma gesso variant signed_integers SIGNED_INTEGERS

layout(push_constant) uniform Draw {
    mat4 mixing; /* with `offset`: the swizzle and the range */
    vec4 offset;
    ivec2 first; /* the texel for the top left corner */
    ivec2 stride;
    uint premultiplied;
    uint unit_normal;
    uint decode_srgb;
} draw;

#pragma gesso vertex
void main() {
    gl_Position = vec4(screen_corner(gl_VertexIndex), 0, 1);
}

#pragma gesso fragment
#if defined(UNSIGNED_INTEGERS)
layout(binding = 0) uniform usampler2D stored;
#elif defined(SIGNED_INTEGERS)
layout(binding = 0) uniform isampler2D stored;
#else
layout(binding = 0) uniform sampler2D stored;
#endif
layout(location = 0) out vec4 color;

void main() {
    vec4 texel = vec4(texelFetch(stored, draw.first + draw.stride * ivec2(gl_FragCoord.xy), 0));
    /* An infinity would spoil the channels that take none of it. */
    vec4 value = draw.mixing * clamp(texel, -1e30, 1e30) + draw.offset;
    if (draw.unit_normal != 0) {
        vec2 slope = value.xy * 2 - 1;
        value.z = sqrt(max(1 - dot(slope, slope), 0)) / 2 + 0.5;
    }
    if (draw.premultiplied != 0 && value.a > 0) {
        value.rgb /= value.a;
    }
    value = clamp(value, 0, 1);
    if (draw.decode_srgb != 0) {
        vec3 curve = pow((value.rgb + 0.055) / 1.055, vec3(2.4));
        value.rgb = mix(value.rgb / 12.92, curve, step(0.04045, value.rgb));
    }
    color = value;
}
