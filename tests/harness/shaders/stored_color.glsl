// Reads storage in the vertex stage, or in the fragment stage.
#pragma gesso no_merge
#pragma gesso variant late LATE

readonly buffer Stored { vec4 value; } stored;

#pragma gesso vertex
void main() {
#ifdef LATE
    gl_Position = vec4(0.0);
#else
    gl_Position = stored.value;
#endif
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
#ifdef LATE
    color = stored.value;
#else
    color = vec4(0.0);
#endif
}
