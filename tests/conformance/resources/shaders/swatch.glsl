/* Fills one pixel of a 64 by 64 target with the last texel of a per-draw texture. */
#pragma gesso per_draw source
#pragma gesso variant stored STORED

layout(push_constant) uniform Draw { int pixel; } draw;

uniform sampler2D source;

#pragma gesso vertex
layout(location = 0) flat out vec4 tint;

void main() {
    int pixel = draw.pixel;
#ifdef STORED
    pixel += gl_InstanceIndex;
#endif
    vec2 corner = gl_VertexIndex < 3 ? vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) : vec2(0);
    vec2 at = (vec2(pixel % 64, pixel / 64) + 1.25 * corner) / 64;
    gl_Position = vec4(2 * at.x - 1, 1 - 2 * at.y, 0, 1);
    tint = vec4(1);
}

#pragma gesso fragment
#ifdef STORED
layout(binding = 0) readonly buffer Colors { vec4 colors[]; } stored;
#endif
layout(location = 0) flat in vec4 tint;
layout(location = 0) out vec4 color;

void main() {
    color = tint * texelFetch(source, textureSize(source, 0) - 1, 0);
#ifdef STORED
    color *= stored.colors[0];
#endif
}
