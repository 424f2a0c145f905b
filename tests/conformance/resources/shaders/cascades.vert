// Draws only depth, to each layer that the mask has. Clipping leaves the left half.
#version 460
#pragma gesso only gl vulkan d3d11
#extension GL_ARB_shader_viewport_layer_array : require

layout(push_constant) uniform Draw { uint mask; } draw;
layout(location = 0) in vec2 corner;

void main() {
    gl_Layer = gl_InstanceIndex;
    if ((draw.mask >> gl_Layer & 1u) == 0u) {
        return;
    }
    gl_Position = vec4(2 * corner.x - 1, 1 - 2 * corner.y, gl_Layer / 16.0, 1);
    gl_ClipDistance[0] = -gl_Position.x;
}
