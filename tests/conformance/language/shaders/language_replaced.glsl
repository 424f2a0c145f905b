// Fills an area, in sixteenths of the target. Each variant stands for an edit.
#pragma gesso variant swizzled SWIZZLED
#pragma gesso variant white WHITE

layout(push_constant) uniform Draw {
    vec4 area;
    vec4 color;
} draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    vec2 place = (draw.area.xy + corner * draw.area.zw) / 8.0;
    gl_Position = vec4(place.x - 1.0, 1.0 - place.y, 0.0, 1.0);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
#if defined(SWIZZLED)
    color = draw.color.brga;
#elif defined(WHITE)
    color = vec4(1); // so that merged draws carry other rows
#else
    color = draw.color;
#endif
}
