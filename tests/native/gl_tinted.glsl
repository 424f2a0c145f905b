// Fills the target with a colour that the pipeline chooses.
#pragma gesso vertex
void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1);
}

#pragma gesso fragment
layout(constant_id = 0) const float REDNESS = 0.0;
layout(constant_id = 1) const float GREENNESS = 0.0;
out vec4 color;

void main() {
    color = vec4(REDNESS, GREENNESS, 0, 1);
}
