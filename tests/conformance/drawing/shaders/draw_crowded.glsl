// Reads all sixteen attributes, which leaves the per-draw data no location of its own.
#include "place.glsl"

layout(push_constant) uniform Draw { vec4 pixel; } draw;

#pragma gesso vertex
layout(location = 0) in float values[16];
layout(location = 0) flat out vec4 v_value;

void main() {
    // Each value has a weight of its own, so that two that changed places would show.
    v_value = vec4(values[0], values[1], values[2], values[3]) +
             vec4(values[4], values[5], values[6], values[7]) * 16.0 +
             vec4(values[8], values[9], values[10], values[11]) * 256.0 +
             vec4(values[12], values[13], values[14], values[15]) * 4096.0;
    gl_Position = place(draw.pixel.xy + 0.5, 0.0);
}

#pragma gesso fragment
#include "value_fragment.glsl"
