// One point for each word, on a target 64 by 16. The includer defines echo_row and echo_word.
layout(location = 0) in uint column;
layout(location = 0) flat out uint v_word;

void main() {
    v_word = echo_word(column);
    gl_Position = vec4((float(column) + 0.5) / 32.0 - 1.0, 1.0 - (echo_row() + 0.5) / 8.0, 0.0, 1.0);
}
