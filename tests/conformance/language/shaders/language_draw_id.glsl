// Shows gl_DrawID, plus one, at the texel that the first vertex's position gives.
#pragma gesso variant indexed INDICES

layout(push_constant) uniform Draw { int shift; };

#pragma gesso vertex
in float column;
flat out int id;

void main() {
    gl_Position = vec4((column + shift + 0.5) / 4 - 1, 0, 0, 1);
    id = gl_DrawID + 1;
#ifdef INDICES
    id += 10 * gl_VertexIndex + 100 * gl_InstanceIndex;
#endif
}

#pragma gesso fragment
flat in int id;
out int shown;

void main() {
    shown = id;
}
