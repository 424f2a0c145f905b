// Shows the fragment stage's built-in values over an area.
#include "place.glsl"

#pragma gesso variant slopes SHOWN=1
#pragma gesso variant primitive SHOWN=2
#pragma gesso variant corners SHOWN=3

layout(push_constant) uniform Draw { vec4 area; vec4 unused; vec4 depth; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 v_point;

void main() {
    v_point = draw.area.xy + corner * draw.area.zw;
    gl_Position = place(v_point, draw.depth.x) * 2.0;
}

#pragma gesso fragment
layout(location = 0) in vec2 v_point;

#if defined(SHOWN) && SHOWN == 3
layout(location = 0) out vec4 color;

void main() {
    bool right = gl_FragCoord.x > 8.0;
    bool low = gl_FragCoord.y > 8.0;
    color = vec4(right == low, right, low && !right, 1.0);
}
#else
layout(location = 0) out uvec4 bits;

void main() {
#if !defined(SHOWN)
    vec4 value = gl_FragCoord;
#elif SHOWN == 1
    vec4 value = vec4(dFdx(v_point.x), dFdy(v_point.y), dFdy(gl_FragCoord.y), gl_FrontFacing ? 1 : -1);
#else
    vec4 value = vec4(gl_PrimitiveID, 0.0, 0.0, 1.0);
#endif
    bits = floatBitsToUint(value);
}
#endif
