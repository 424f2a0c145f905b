// See language_material.glsl.
layout(binding = 1) uniform Material { float blue; vec2 tint; };
layout(push_constant) uniform Draw { vec4 spare; float alpha; };

#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
out vec4 color;

void main() {
    color = vec4(tint, blue, alpha);
}
