// One triangle in perspective, or with `ruler` a target whose pixels hold their place in the picture.
layout(push_constant) uniform Draw {
    mat4 view_projection;
    vec4 color;
    ivec2 origin;
    float depth;
    int ruler;
} draw;

#pragma gesso vertex
void main() {
    vec2 corner = vec2(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1);
    vec3 world = vec3(0.31 * corner + 0.07 * corner.yx - 0.2, draw.depth * corner.x);
    gl_Position = draw.ruler != 0 ? vec4(corner, 0.5, 1) : draw.view_projection * vec4(world, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    ivec2 place = draw.origin + ivec2(gl_FragCoord.xy);
    ivec4 digits = ivec4(place.x >> 16, place.x >> 8, place.x, place.y) & 255;
    color = draw.ruler != 0 ? vec4(digits) / 255 : draw.color;
}
