// Covers the target with a colour that one stage reads from a texture, or from storage.
#pragma gesso variant early EARLY
#pragma gesso variant stored STORED
#pragma gesso variant early_stored EARLY STORED
#pragma gesso per_draw image

#ifdef STORED
layout(binding = 0) readonly buffer Stored { uint color; } stored;
#define COLOR unpackUnorm4x8(stored.color)
#else
layout(binding = 0) uniform sampler2D image;
#define COLOR texelFetch(image, ivec2(0), 0)
#endif

#pragma gesso vertex
#ifdef EARLY
layout(location = 0) flat out vec4 v_color;
#endif

void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
#ifdef EARLY
    v_color = COLOR;
#endif
}

#pragma gesso fragment
#ifdef EARLY
layout(location = 0) flat in vec4 v_color;
#endif
layout(location = 0) out vec4 color;

void main() {
#ifdef EARLY
    color = v_color;
#else
    color = COLOR;
#endif
}
