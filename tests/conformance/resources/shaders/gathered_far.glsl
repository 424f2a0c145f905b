// Gathers with offsets that not every API takes. Each channel is 1 if one of them is right.
#pragma gesso per_draw source
#pragma gesso variant array ARRAY

layout(push_constant) uniform Draw { ivec2 offset; } draw;

#pragma gesso vertex
#include "cover.glsl"

#pragma gesso fragment
uniform sampler2D source;
#ifdef ARRAY
uniform sampler2DArray layers;
#define SOURCE layers
#define AT(place) vec3(place, 1)
#define TEXEL(x, y) ivec3(x, y, 1)
#else
#define SOURCE source
#define AT(place) place
#define TEXEL(x, y) ivec2(x, y)
#endif
out vec4 color;

/* It is 100 by 30, and repeats. */
float fetch(int x, int y) {
    return texelFetch(SOURCE, TEXEL((x + 100) % 100, (y + 30) % 30), 0).r;
}

/* Round the top left corner of that texel. */
vec4 square(int x, int y) {
    return vec4(fetch(x - 1, y), fetch(x, y), fetch(x, y - 1), fetch(x - 1, y - 1));
}

void main() {
    const vec2 middle = vec2(0.5);
    const ivec2 spread[4] = {{0, 0}, {-3, 7}, {40, -2}, {1, -9}};
    color = vec4(textureGatherOffset(SOURCE, AT(middle), ivec2(8, -20)) == square(58, -5),
                 textureGatherOffset(SOURCE, AT(middle), ivec2(-70, 0)) == square(-20, 15),
                 textureGatherOffset(SOURCE, AT(middle), draw.offset) ==
                     square(50 + draw.offset.x, 15 + draw.offset.y),
                 textureGatherOffsets(SOURCE, AT(middle), spread) ==
                     vec4(fetch(49, 14), fetch(46, 21), fetch(89, 12), fetch(50, 5)));
}
