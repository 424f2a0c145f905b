// Red is the word as the vertex stage read it, and green as this stage does.
layout(location = 0) flat in uint v_word;
layout(location = 0) out uvec2 words;

void main() {
    words = uvec2(v_word, echo_word(uint(gl_FragCoord.x)));
}
