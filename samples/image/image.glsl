/* Fits the picture over a chequerboard. */
#include "../shell/maths.glsl"

layout(push_constant) uniform Draw {
    vec2 view_size;
    vec2 picture_size;
} draw;

#pragma gesso vertex
void main() {
    gl_Position = vec4(screen_corner(gl_VertexIndex), 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 color;

void main() {
    vec2 room = draw.view_size / draw.picture_size;
    float zoom = min(room.x, room.y);
    vec2 place = (gl_FragCoord.xy - draw.view_size / 2) / zoom + draw.picture_size / 2;

    /* Enlarged texels stay sharp, and blend over one pixel at their edges. */
    vec2 edge = round(place);
    vec2 sharp = edge + clamp((place - edge) * max(zoom, 1), -0.5, 0.5);
    vec4 texel = textureLod(picture, sharp / draw.picture_size, max(-log2(zoom), 0));

    uvec2 square = uvec2(gl_FragCoord.xy) / 12;
    vec3 board = vec3((square.x + square.y) % 2 == 0 ? 0.3 : 0.18);
    bool inside = place == clamp(place, vec2(0), draw.picture_size);
    color = vec4(inside ? mix(board, texel.rgb, texel.a) : vec3(0.008, 0.01, 0.022), 1);
}
