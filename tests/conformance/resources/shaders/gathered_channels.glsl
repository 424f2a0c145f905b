// A fragment stage, each of whose channels is 1 if a gather of it gives what four fetches do.
uniform SAMPLER source;
out vec4 color;

vec4 fetch(int x, int y) {
    return vec4(texelFetch(source, ivec2(x, y), 0));
}

float agree(vec4 gathered, vec4 fetched) {
    return float(all(lessThanEqual(abs(gathered - fetched), abs(fetched) * 1e-6)));
}

void main() {
    const vec2 middle = vec2(0.5);
    const vec2 left = vec2(0.25, 0.5);
    mat4 channels = transpose(mat4(fetch(3, 2), fetch(4, 2), fetch(4, 1), fetch(3, 1)));
    color = vec4(agree(vec4(textureGather(source, middle)), channels[0]),
                 agree(vec4(textureGather(source, middle, 1)), channels[1]),
                 agree(vec4(textureGatherOffset(source, left, ivec2(2, 0), 2)), channels[2]),
                 agree(vec4(textureGather(source, middle, 3)), channels[3]));
}
