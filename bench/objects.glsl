// Gesso's shader. Those under raw/ do the same work.
#pragma gesso variant swapped SHADING=1
#pragma gesso variant detailed SHADING=2

#pragma gesso vertex
layout(binding = 0) uniform View { mat4 matrix; vec4 color; } view;
layout(push_constant) uniform Draw { mat4 matrix; vec4 color; } draw;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec2 v_uv;
layout(location = 1) flat out vec4 v_color;

void main() {
    v_uv = uv;
    v_color = draw.color * view.color;
    gl_Position = view.matrix * (draw.matrix * vec4(position, 1));
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D albedo;

layout(location = 0) in vec2 v_uv;
layout(location = 1) flat in vec4 v_color;
layout(location = 0) out vec4 color;

void main() {
    vec4 texel = texture(albedo, v_uv);
#if SHADING == 1
    texel = texel.bgra;
#elif SHADING == 2
    texel = (texel + texture(albedo, v_uv * 2) + texture(albedo, v_uv * 4)) / 3;
#endif
    color = texel * v_color;
}
