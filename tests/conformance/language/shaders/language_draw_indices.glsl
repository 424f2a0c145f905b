/*
 * Each draw is a line of points. Point k reads the per-draw data at index k - 8, which is mostly
 * out of range, in both stages.
 */
#pragma gesso variant table TABLE

layout(push_constant) uniform Draw {
    int line;
    int numbers[3];
    ivec4 vector;
    mat2 matrix;
    ivec4 rows[13];
};

uvec2 read_at(int index) {
#ifdef TABLE
    int row = rows[index][index] + rows[uint(index)].x * 256;
#else
    int row = 0;
#endif
    return uvec2(numbers[index] | vector[index] << 8 | int(matrix[index][1]) << 16, row);
}

#pragma gesso vertex
layout(location = 0) in float column;
layout(location = 0) flat out uvec2 by_vertex;

void main() {
    by_vertex = read_at(int(column) - 8);
    gl_Position = vec4((column + 0.5) / 16 - 1, 1 - (line + 0.5) / 2, 0, 1);
}

#pragma gesso fragment
layout(location = 0) flat in uvec2 by_vertex;
layout(location = 0) out uvec4 both;

void main() {
    both = uvec4(by_vertex, read_at(int(gl_FragCoord.x) - 8));
}
