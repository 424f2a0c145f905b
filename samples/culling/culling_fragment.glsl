layout(push_constant) uniform Draw { vec4 haze; } draw;
layout(location = 0) in vec3 v_texel;
layout(location = 1) in float v_light;
layout(location = 2) in float v_haze;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(mix(skin_at(v_texel).rgb * v_light, draw.haze.rgb, v_haze), 1);
}
