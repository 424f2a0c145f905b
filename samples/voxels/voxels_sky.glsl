#include "voxels_air.glsl"

#pragma gesso vertex
layout(location = 0) out vec2 v_clip;

void main() {
    v_clip = screen_corner(gl_VertexIndex);
    gl_Position = vec4(v_clip, 1, 1);
}

#pragma gesso fragment
layout(location = 0) in vec2 v_clip;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(air_color(normalize(unproject(v_clip, 0.5) - camera.eye)), 1);
}
