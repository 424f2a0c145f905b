/* Flat triangles with a mark placed by gl_FragCoord, or as the variant `copy` a texture. */
#pragma gesso variant copy COPY

layout(push_constant) uniform Draw {
    vec4 color;
    vec4 mark;
    vec2 corners[3];
} draw;

#pragma gesso vertex
layout(location = 0) out vec2 v_uv;

void main() {
    vec2 corner = gl_VertexIndex == 0 ? draw.corners[0]
                  : gl_VertexIndex == 1 ? draw.corners[1] : draw.corners[2];
    v_uv = corner * vec2(0.5, -0.5) + 0.5;
    gl_Position = vec4(corner, 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D source;
layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 color;

void main() {
#ifdef COPY
    color = texture(source, v_uv);
#else
    color = gl_FragCoord.x < 4 && gl_FragCoord.y < 4 ? draw.mark : draw.color;
#endif
}
