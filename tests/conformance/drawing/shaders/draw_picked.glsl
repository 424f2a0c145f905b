// Fills an area with a colour that it finds by a variable index into its per-draw data.
#include "place.glsl"

layout(push_constant) uniform Draw { vec4 area; vec4 colors[3]; uint pick; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    gl_Position = place(draw.area.xy + corner * draw.area.zw, 0.0);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = draw.colors[draw.pick];
}
