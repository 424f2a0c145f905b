// Reads four storage buffers in the fragment stage. Its variants read more, in one stage or both.
#pragma gesso no_merge
#pragma gesso variant five_late FIVE_LATE
#pragma gesso variant five_early FIVE_EARLY
#pragma gesso variant both BOTH

readonly buffer A { vec4 value; } a;
readonly buffer B { vec4 value; } b;
readonly buffer C { vec4 value; } c;
readonly buffer D { vec4 value; } d;
readonly buffer E { vec4 value; } e;

#pragma gesso vertex
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
#if defined(FIVE_EARLY)
    gl_Position += a.value + b.value + c.value + d.value + e.value;
#elif defined(BOTH)
    gl_Position += a.value + b.value + c.value;
#endif
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = a.value + b.value + c.value + d.value;
#ifdef FIVE_LATE
    color += e.value;
#endif
}
