// Shows what the vertex stage worked out.
layout(location = 0) flat in vec4 v_value;
layout(location = 0) out uvec4 bits;

void main() {
    bits = floatBitsToUint(v_value);
}
