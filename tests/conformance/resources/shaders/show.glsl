/* Stretches a texture over the viewport. A cube shows the one texel that `direction` meets. */
layout(push_constant) uniform Draw { vec3 direction; float depth; } draw;

#pragma gesso variant array ARRAY
#pragma gesso variant cube CUBE

#pragma gesso vertex
layout(location = 0) out vec2 v_uv;

void main() {
    v_uv = 2.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(v_uv.x * 2.0 - 1.0, 1.0 - v_uv.y * 2.0, draw.depth, 1);
}

#pragma gesso fragment
#if defined(ARRAY)
layout(binding = 0) uniform sampler2DArray source;
#elif defined(CUBE)
layout(binding = 0) uniform samplerCube source;
#else
layout(binding = 0) uniform sampler2D source;
#endif
layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 color;

void main() {
#if defined(ARRAY)
    color = textureLod(source, vec3(v_uv, 0), 0.0);
#elif defined(CUBE)
    color = textureLod(source, draw.direction, 0.0);
#else
    color = textureLod(source, v_uv, 0.0);
#endif
}
