/* Depth alone, as the sun sees it. */
#define CASTER
#include "part.glsl"

#pragma gesso variant cutout CUTOUT
#pragma gesso variant deformed DEFORMED
#pragma gesso variant deformed_cutout DEFORMED CUTOUT
#pragma gesso per_draw color_map

#pragma gesso vertex
#ifdef CUTOUT
layout(location = 0) out vec3 v_uv_and_alpha;
#endif

void main() {
    GessoVertex vertex = placed_vertex();
    gl_Position = view.view_projection * vec4(vertex.position, 1);
    /* Not every device can clamp depth, and a caster must never be clipped for being too far. */
    gl_Position.z = max(gl_Position.z, 0);
#ifdef CUTOUT
    v_uv_and_alpha = vec3(uv_of(COLOR_MAP, gesso_uv), vertex.color.a);
#endif
}

#pragma gesso fragment
#ifdef CUTOUT
layout(location = 0) in vec3 v_uv_and_alpha;
layout(binding = 0) uniform sampler2D color_map;
#endif

void main() {
#ifdef CUTOUT
    float alpha = v_uv_and_alpha.z * if_mapped(COLOR_MAP, texture(color_map, v_uv_and_alpha.xy)).a;
    if (alpha < draw.alpha_cutoff) {
        discard;
    }
#endif
}
