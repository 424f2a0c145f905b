// Covers the target, less what lies beyond its planes. The per-draw data gives the first.
#pragma gesso variant many MANY

layout(push_constant) uniform Draw { vec4 plane; vec4 tint; };

#pragma gesso vertex
#ifdef MANY
out float gl_ClipDistance[8];
#endif
out float green;

void main() {
    vec2 at = vec2(ivec2(gl_VertexIndex) >> ivec2(0, 1) & 1) * 4 - 1;
    gl_Position = vec4(at, 0, 1);
    gl_ClipDistance[0] = dot(plane, gl_Position);
    green = tint.g;
#ifdef MANY
    // The others are never set, and so clip nothing.
    for (int i = 0; i < 2; i++) {
        gl_ClipDistance[4 + 3 * i] = i == 0 ? 0.5 - at.y : at.y + 0.75;
    }
#endif
}

#pragma gesso fragment
in float green;
out vec4 color;

void main() {
    color = vec4(tint.r, green, gl_FrontFacing && gl_FragCoord.w > 0.5, 1);
}
