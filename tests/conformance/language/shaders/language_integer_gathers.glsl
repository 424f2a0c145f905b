// Gathers the green of four texels, and samples one.
#pragma gesso only gl gles vulkan

#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
uniform usampler2D numbers;
out vec4 color;

void main() {
    color = (gl_FragCoord.x < 1 ? textureGather(numbers, vec2(0.5), 1)
                                : textureLod(numbers, vec2(0.75, 0.25), 0)) / 255.0;
}
