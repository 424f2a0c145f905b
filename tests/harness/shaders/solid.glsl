// Fills an area, given in sixteenths of the viewport from its top left, with one colour.
layout(push_constant) uniform Draw {
    vec4 area;
    vec4 color;
    vec4 depth;
} draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    vec2 place = (draw.area.xy + corner * draw.area.zw) / 8.0;
    gl_Position = vec4(place.x - 1.0, 1.0 - place.y, draw.depth.x + corner.x * draw.depth.y, 1.0);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = draw.color;
}
