/* Outputs that are written only in part, or only in the left half of the usual target. */
#pragma gesso no_merge
#pragma gesso variant depth DEPTH
#pragma gesso variant mask MASK
#pragma gesso variant unmentioned UNMENTIONED

layout(push_constant) uniform Draw { int one; };

#pragma gesso vertex
layout(location = 0) out vec4 in_part;
layout(location = 1) flat out ivec2 on_no_path;
layout(location = 2) flat out mat3x2 columns;

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0.5, 1);
    in_part.y = one;
    if (one == 0) {
        on_no_path = ivec2(1);
    }
    columns[2 * one].y = 1;
}

#pragma gesso fragment
layout(location = 0) in vec4 in_part;
layout(location = 1) flat in ivec2 on_no_path;
layout(location = 2) flat in mat3x2 columns;
layout(location = 0) out vec4 color;
#ifdef UNMENTIONED
layout(location = 1) out vec4 unmentioned;
#elif !defined(DEPTH) && !defined(MASK)
layout(location = 1) out vec4 from_varyings[2];
#endif

void main() {
    bool left = gl_FragCoord.x < 8;
#if defined(DEPTH)
    color = vec4(1, 0, 0, 1);
    if (left) {
        gl_FragDepth = 0.125;
    }
#elif defined(MASK)
    color = vec4(1, 0, 0, 1);
    if (left) {
        gl_SampleMask[0] = 0;
    }
#else
    if (left) {
        color.ra = vec2(1);
    }
#ifndef UNMENTIONED
    from_varyings[0] = in_part;
    from_varyings[1] = vec4(on_no_path.x + on_no_path.y, columns[one].y, columns[5 * one].yx);
#endif
#endif
}
