// language_material_edited.glsl stands for an edit of this, which moves all that it is passed.
layout(binding = 0) uniform Material { vec2 tint; };
layout(push_constant) uniform Draw { float alpha; };

#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
out vec4 color;

void main() {
    color = vec4(tint, 0, alpha);
}
