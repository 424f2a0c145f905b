#ifndef ORDER
#define ORDER rgba
#endif

layout(binding = 0) uniform sampler2D albedo;

layout(location = 0) in vec2 v_uv;
layout(location = 1) flat in vec4 v_color;
layout(location = 0) out vec4 color;

void main() {
    vec4 texel = texture(albedo, v_uv);
#ifdef DETAILED
    texel = (texel + texture(albedo, v_uv * 2) + texture(albedo, v_uv * 4)) / 3;
#endif
    color = texel.ORDER * v_color;
}
