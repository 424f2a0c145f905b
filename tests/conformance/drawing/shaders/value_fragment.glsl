// Shows what the vertex stage worked out.
layout(location = 0) flat in vec4 v_value;
layout(location = 0) out vec4 color;

void main() {
    color = v_value;
}
