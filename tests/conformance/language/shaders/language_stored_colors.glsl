/* Red comes from a buffer by way of the vertex stage, and the rest by the fragment stage. */
#pragma gesso no_merge
#pragma gesso variant swapped SWAPPED

layout(push_constant) uniform Draw { int quarter; };

#ifdef SWAPPED
#define FOR_VERTEX second
#define FOR_FRAGMENT first
#else
#define FOR_VERTEX first
#define FOR_FRAGMENT second
#endif
layout(binding = 0) readonly buffer First { vec4 colors[]; } first;
layout(binding = 1) readonly buffer Second { vec4 colors[]; } second;

#pragma gesso vertex
layout(location = 0) in vec2 corner;
layout(location = 0) out float red;

void main() {
    red = FOR_VERTEX.colors[quarter].r;
    gl_Position = vec4((quarter + corner.x) / 2 - 1, 1 - 2 * corner.y, 0, 1);
}

#pragma gesso fragment
layout(location = 0) in float red;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(red, FOR_FRAGMENT.colors[quarter].gba);
}
