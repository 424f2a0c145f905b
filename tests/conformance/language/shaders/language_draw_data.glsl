/*
 * Each draw is a line of points. Point k shows value k of the per-draw data, as the vertex stage
 * reads it in red and as the fragment stage does in green. How much each stage reads decides the
 * way that the data takes when draws merge.
 */
#pragma gesso variant table VERTEX_READS_ALL
#pragma gesso variant fragment_table VERTEX_READS_ALL FRAGMENT_READS_ALL

struct Part {
    float weight;
    vec2 at[2];
};

layout(push_constant) uniform Data {
    vec3 first;
    int line;
    float tight[5];
    layout(offset = 48) mat3 turn;
    layout(row_major) mat2x3 across;
    Part parts[2];
    bool flag;
    uint large;
    vec4 rest[5];
};

float some(int k) {
    if (k < 3) {
        return first[k];
    } else if (k < 8) {
        return tight[k - 3];
    } else if (k < 17) {
        return turn[(k - 8) / 3][(k - 8) % 3];
    } else if (k < 23) {
        return across[(k - 17) / 3][(k - 17) % 3];
    } else if (k < 31) {
        return parts[(k - 23) / 4].at[(k - 23) / 2 % 2][(k - 23) % 2];
    } else if (k < 33) {
        Part part = parts[k - 31];
        return part.weight;
    }
    return k == 33 ? (across * vec2(0, 1)).z : flag ? float(large - 0xFFFFFF00u) : -1;
}

float all_of_it(int k) { return k < 35 ? some(k) : rest[(k - 35) / 4][(k - 35) % 4]; }

#pragma gesso vertex
layout(location = 0) in float column;
layout(location = 0) out Seen {
    flat float by_vertex[2];
} seen;

void main() {
#ifdef VERTEX_READS_ALL
    seen.by_vertex[1] = all_of_it(int(column));
#else
    seen.by_vertex[1] = some(int(column));
#endif
    seen.by_vertex[0] = column;
    gl_Position = vec4((column + 0.5) / 32 - 1, 1 - (line + 0.5) / 2, 0, 1);
    gl_PointSize = 9;
}

#pragma gesso fragment
layout(location = 0) in Seen {
    flat float by_vertex[2];
} seen;
layout(location = 0) out uvec2 both;

void main() {
#ifdef FRAGMENT_READS_ALL
    both = floatBitsToUint(vec2(seen.by_vertex[1], all_of_it(int(seen.by_vertex[0]))));
#else
    both = floatBitsToUint(vec2(seen.by_vertex[1], some(int(seen.by_vertex[0]))));
#endif
}
