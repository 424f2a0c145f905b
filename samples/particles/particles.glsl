/* One soft dot for each instance. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"

#pragma gesso vertex
layout(location = 0) in vec4 place; /* and radius */
layout(location = 1) in vec4 shine;
layout(location = 0) out vec2 v_corner;
layout(location = 1) out vec3 v_shine;

void main() {
    v_corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2 - 1;
    gl_Position = camera.view_projection * vec4(place.xyz, 1);

    /* A dot too small to see whole is drawn larger and fainter, so that it does not flicker. */
    float pixels = place.w * camera.size.y / gl_Position.w;
    float drawn = max(pixels, 1.6);
    v_shine = shine.rgb * (pixels * pixels) / (drawn * drawn);
    gl_Position.xy += v_corner * drawn * 2 * camera.pixel * gl_Position.w;
}

#pragma gesso fragment
layout(location = 0) in vec2 v_corner;
layout(location = 1) in vec3 v_shine;
layout(location = 0) out vec4 color;

void main() {
    float falloff = saturate1(1 - dot(v_corner, v_corner));
    color = vec4(v_shine * falloff * falloff * falloff, 0);
}
