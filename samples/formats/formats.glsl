#include "../shell/maths.glsl"

#pragma gesso vertex
layout(location = 0) out vec2 v_uv;

void main() {
    vec2 corner = screen_corner(gl_VertexIndex);
    v_uv = clip_to_uv(corner);
    gl_Position = vec4(corner, 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D tile;
layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 color;

void main() {
    uvec2 square = uvec2(gl_FragCoord.xy) / 8;
    vec3 board = vec3((square.x + square.y) % 2 == 0 ? 0.42 : 0.3);
    /* No format here is sRGB, so the values arrive as they are stored. */
    vec4 texel = texture(tile, v_uv);
    color = vec4(from_srgb(mix(board, texel.rgb, texel.a)), 1);
}
