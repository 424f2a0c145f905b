/* Writes a square from (left, 0) to (left + 1/2, 1), and the command that draws it. */
layout(push_constant) uniform Draw { float left; uint instances; } draw;

#pragma gesso compute
layout(local_size_x = 6) in;
layout(binding = 0) writeonly buffer Vertices { vec2 corners[]; } vertices;
layout(binding = 1) writeonly buffer Indices { uint values[]; } indices;
layout(binding = 2) writeonly buffer Command { uint words[]; } command;

void main() {
    uint i = gl_LocalInvocationIndex;
    if (i < 4u) {
        vertices.corners[i] = vec2(draw.left + 0.5 * float(i >> 1), float(i & 1u));
    }
    indices.values[i] = i < 3u ? i : i - 2u;
    if (i < 2u) {
        command.words[i] = i == 0u ? 6u : draw.instances;
    }
}
