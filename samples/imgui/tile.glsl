#pragma gesso variant round ROUND

layout(push_constant) uniform Draw {
    vec4 axes; // the tile's two sides, in clip space
    vec2 centre;
    float shade;
} draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 v_corner;

void main() {
    gl_Position = vec4(draw.centre + corner.x * draw.axes.xy + corner.y * draw.axes.zw, 0, 1);
    v_corner = corner;
}

#pragma gesso fragment
uniform sampler2D pattern;
layout(location = 0) in vec2 v_corner;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(draw.shade * texture(pattern, v_corner * vec2(0.5, -0.5) + 0.5).rgb, 1);
#ifdef ROUND
    if (length(v_corner) > 1) {
        discard;
    }
#endif
}
