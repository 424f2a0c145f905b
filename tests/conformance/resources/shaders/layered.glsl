// Covers the left half of a layer with its number, in red and as its depth in sixteenths.
#pragma gesso only gl vulkan d3d11
#pragma gesso variant unsigned UNSIGNED

layout(push_constant) uniform Draw { int first_layer; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;
layout(location = 0) flat out int v_layer;

void main() {
    v_layer = draw.first_layer + gl_InstanceIndex;
    if (v_layer > 0) {
        gl_Layer = v_layer;
    }
    gl_Position = vec4(corner.x - 1.0, 1.0 - 2.0 * corner.y, float(v_layer) / 16.0, 1.0);
}

#pragma gesso fragment
layout(location = 0) flat in int v_layer;

#ifdef UNSIGNED
layout(location = 0) out uvec4 color;

void main() {
    color = uvec4(v_layer, 0, 0, 255);
}
#else
layout(location = 0) out vec4 color;

void main() {
    color = vec4(float(v_layer) / 255.0, 0.0, 0.0, gl_FrontFacing ? 1.0 : 0.5);
}
#endif
