// Compares with four depths at once, around the middle of a texture and one texel further right.
#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
uniform sampler2DShadow depths;
out vec4 color;

void main() {
    color = gl_FragCoord.x < 1 ? textureGather(depths, vec2(0.5), 0.5)
                               : textureGatherOffset(depths, vec2(0.5), 0.5, ivec2(1, 0));
}
