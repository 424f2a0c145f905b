/* Copies the slices, once gathered, to a window. */
#include "../shell/maths.glsl"

#pragma gesso vertex
void main() {
    gl_Position = vec4(screen_corner(gl_VertexIndex), 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D gathered;
layout(location = 0) out vec4 color;

void main() {
    color = texelFetch(gathered, ivec2(gl_FragCoord.xy), 0);
}
