// A pixel covers four texels each way, and the left column is discarded first.
#pragma gesso only gl vulkan
#pragma gesso per_draw map

#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
uniform sampler2D map;
out vec4 color;

void main() {
    if (gl_FragCoord.x < 1) {
        discard;
    }
    color = vec4(textureQueryLod(map, gl_FragCoord.xy * 4 / textureSize(map, 0)) * 50 / 255, 0, 1);
}
