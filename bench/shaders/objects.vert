layout(binding = 0) uniform View { mat4 matrix; vec4 color; } view;
layout(push_constant) uniform Draw { mat4 matrix; vec4 color; } draw;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec2 v_uv;
layout(location = 1) flat out vec4 v_color;

void main() {
    v_uv = uv;
    v_color = draw.color * view.color;
    vec4 world = draw.matrix * vec4(position, 1);
#ifdef PLACED
    world.xy += vec2(gl_InstanceIndex & 255, gl_InstanceIndex >> 8);
#endif
    gl_Position = view.matrix * world;
}
