// Fills an area with its own colour times a texture and a tint. Each variant keeps its per-draw
// data or its texture in another way.
#include "place.glsl"

#pragma gesso variant tabled TABLED
#pragma gesso variant untextured UNTEXTURED

layout(binding = 0) uniform Tint { vec4 color; } tint;
layout(push_constant) uniform Draw { vec4 area; vec4 color; vec4 spare[14]; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;
layout(location = 0) flat out vec4 v_color;

void main() {
    v_color = draw.color;
#ifdef TABLED
    for (int i = 0; i < 14; i++) {
        v_color += draw.spare[i];
    }
#endif
    gl_Position = place(draw.area.xy + corner * draw.area.zw, 0.0);
}

#pragma gesso fragment
#pragma gesso per_draw image
layout(binding = 0) uniform sampler2D image;
layout(location = 0) flat in vec4 v_color;
layout(location = 0) out vec4 color;

void main() {
    color = v_color * tint.color;
#ifndef UNTEXTURED
    color *= texture(image, vec2(0.5));
#endif
}
