// Fills an area with a texture times a uniform tint, and in some variants times a stored colour.
#include "place.glsl"

#pragma gesso variant stored STORED
#pragma gesso variant stored_early STORED_EARLY
#pragma gesso variant cutout CUTOUT THRESHOLD=0.5

layout(binding = 0) uniform Tint { vec4 color; } tint;
layout(binding = 1) readonly buffer Palette { vec4 colors[]; } palette;
layout(push_constant) uniform Draw { vec4 area; uint entry; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 v_uv;
layout(location = 1) flat out vec4 v_factor;

void main() {
    v_uv = corner;
#ifdef STORED_EARLY
    v_factor = palette.colors[draw.entry];
#else
    v_factor = vec4(1.0);
#endif
    gl_Position = place(draw.area.xy + corner * draw.area.zw, 0.0);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 v_uv;
layout(location = 1) flat in vec4 v_factor;
layout(location = 0) out vec4 color;

void main() {
    color = texture(image, v_uv) * tint.color * v_factor;
#ifdef STORED
    color *= palette.colors[draw.entry];
#endif
#ifdef CUTOUT
    if (color.a < THRESHOLD) {
        discard;
    }
#endif
}
