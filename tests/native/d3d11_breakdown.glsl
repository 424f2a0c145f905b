/* Without its optimiser, Microsoft's compiler has an internal error on the fragment stage. */
#pragma gesso vertex
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

vec2 grid[2][3];

vec2 scale(out float set, inout mat2x4 turn, int n) {
    set = 2;
    return grid[0][1] * mat2x3(turn[n].zyx, vec3(3))[0].yy;
}

void main() {
    int n = int(gl_FragCoord.x);
    mat2x4 turn = mat2x4(1, 2, 3, 4, 5, 6, 7, 8);
    color.yz += scale(grid[0][0].x, turn, n);
    color.xw = vec2(grid[0][0].x / 2);
}
