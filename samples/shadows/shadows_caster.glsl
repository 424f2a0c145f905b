/* With no fragment stage, it draws only depth. */
#include "../shell/maths.glsl"
#include "shadows_inputs.glsl"

#pragma gesso vertex
layout(location = 0) in vec3 position;

void main() {
    gl_Position = sun.view_projection * vec4(place(position), 1);
}
