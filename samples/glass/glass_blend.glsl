/* Puts a pixel's glass over the scene, from its list or from its weighted sums. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"

#pragma gesso variant weighted WEIGHTED

#pragma gesso vertex
void main() {
    gl_Position = vec4(screen_corner(gl_VertexIndex), 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

#ifdef WEIGHTED
layout(binding = 0) uniform sampler2D color_sums;
layout(binding = 1) uniform sampler2D weight_sums;

void main() {
    vec4 sum = texelFetch(color_sums, ivec2(gl_FragCoord.xy), 0);
    float weight = texelFetch(weight_sums, ivec2(gl_FragCoord.xy), 0).r;
    color = vec4(sum.rgb / max(weight, 1e-4), 1) * (1 - sum.a);
}
#else
#include "lists.glsl"

/* The link to the list's nearest node beyond a depth, or 0. */
uint nearest_beyond(uint first, float depth) {
    uint nearest = 0;
    float least = 2;
    for (uint link = first; link != 0; link = nodes[link - 1].next) {
        float own = nodes[link - 1].depth;
        if (own > depth && own < least) {
            nearest = link;
            least = own;
        }
    }
    return nearest;
}

/* It leaves the list empty for the next frame. */
void main() {
    color = vec4(0);
    if (own_pixel() >= heads.length()) {
        return;
    }
    uint first = heads[own_pixel()];
    heads[own_pixel()] = 0;
    for (uint link = nearest_beyond(first, -1); link != 0;) {
        Node node = nodes[link - 1];
        color += (1 - color.a) * vec4(unpackHalf2x16(node.color.x), unpackHalf2x16(node.color.y));
        link = nearest_beyond(first, node.depth);
    }
}
#endif
