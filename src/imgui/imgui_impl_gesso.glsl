// Dear ImGui's colours are sRGB-encoded, and are meant to be multiplied and blended that way.
layout(push_constant) uniform Draw {
    vec2 scale;
    vec2 offset;
    bool alpha_texture;  // its red channel is the coverage of white
    bool linear_texture; // it samples as light
    bool linear_target;  // it takes light
} draw;

#pragma gesso vertex
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 tint;
layout(location = 0) out vec2 v_uv;
layout(location = 1) out vec4 v_tint;

void main() {
    gl_Position = vec4(position * draw.scale + draw.offset, 0, 1);
    v_uv = uv;
    v_tint = tint;
}

#pragma gesso fragment
uniform sampler2D image;
layout(location = 0) in vec2 v_uv;
layout(location = 1) in vec4 v_tint;
layout(location = 0) out vec4 color;

vec3 encode(vec3 light) {
    light = clamp(light, 0, 1);
    return mix(12.92 * light, 1.055 * pow(light, vec3(1 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 decode(vec3 coded) {
    return mix(coded / 12.92, pow((coded + 0.055) / 1.055, vec3(2.4)), step(0.04045, coded));
}

void main() {
    vec4 texel = texture(image, v_uv);
    if (draw.alpha_texture) {
        texel = vec4(1, 1, 1, texel.r);
    }
    if (draw.linear_texture) {
        texel.rgb = encode(texel.rgb);
    }
    color = v_tint * texel;
    if (draw.linear_target) {
        color.rgb = decode(color.rgb);
    }
}
