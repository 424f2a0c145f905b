// Compares 0.5 with levels 0 and 1 of a depth texture, and with the level that a gradient chooses.
#pragma gesso only gl gles vulkan

#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
uniform sampler2DShadow depths;
out vec4 color;

void main() {
    color = vec4(textureLod(depths, vec3(0.5), 0), textureLod(depths, vec3(0.5), 1),
                 textureGrad(depths, vec3(0.5), vec2(1, 0), vec2(0, 1)), 1);
}
