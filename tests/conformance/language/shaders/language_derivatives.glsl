// The slopes of x * y, which differ between the rows and the columns of a quad.
#pragma gesso only gl vulkan d3d11 webgpu

#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
out vec4 color;

void main() {
    float product = gl_FragCoord.x * gl_FragCoord.y * 20;
    float even = gl_FragCoord.x * 3 + gl_FragCoord.y * 4;
    color = vec4(dFdxFine(product), dFdyFine(product), fwidthFine(product),
                 dFdxCoarse(even) + 10 * dFdyCoarse(even) + fwidthCoarse(even)) / 255;
}
