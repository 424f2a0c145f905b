/* Blurs one level into the next, larger or smaller. The variant `finish` also tone-maps. */
#include "../shell/maths.glsl"

#pragma gesso variant finish FINISH

#pragma gesso vertex
layout(location = 0) out vec2 v_uv;

void main() {
    vec2 corner = screen_corner(gl_VertexIndex);
    v_uv = clip_to_uv(corner);
    gl_Position = vec4(corner, 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D source;
layout(binding = 1) uniform sampler2D scene;
layout(location = 0) in vec2 v_uv;
layout(location = 0) out vec4 color;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec3 blurred = vec3(0);
    for (int i = 0; i < 9; i++) {
        vec2 offset = vec2(i % 3 - 1, i / 3 - 1);
        float weight = (2 - abs(offset.x)) * (2 - abs(offset.y)) / 16;
        blurred += weight * textureLod(source, v_uv + offset * texel, 0).rgb;
    }
#ifdef FINISH
    color = vec4(tone_map(textureLod(scene, v_uv, 0).rgb + 0.04 * blurred), 1);
#else
    color = vec4(blurred, 1);
#endif
}
