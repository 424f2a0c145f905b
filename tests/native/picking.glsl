// Fills the target with the second texture of a table.
#pragma gesso only gl vulkan

#pragma gesso vertex
void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1);
}

#pragma gesso fragment
uniform sampler2D members[];
out vec4 color;

void main() {
    int second = int(gl_FragCoord.w);
    color = texelFetch(members[second], ivec2(0), 0);
}
