// A point whose pixel holds an attribute as the shader received it. The includer defines TYPE.
#include "place.glsl"

layout(location = 0) in TYPE value;
layout(location = 1) in vec2 pixel;
layout(location = 0) flat out vec4 v_value;

void main() {
    v_value = vec4(value);
    gl_Position = place(pixel + 0.5, 0.0);
}
