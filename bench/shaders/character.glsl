// A skinned character, which shows its texture only where every cascade has it.
#pragma gesso per_draw albedo

#pragma gesso vertex
#include "skinning.vert"
layout(location = 0) out vec3 place;

void main() {
    vec4 clip = skinned_position();
    place = vec3(0.5 + vec2(0.5, -0.5) * clip.xy, clip.z);
    gl_Position = clip;
}

#pragma gesso fragment
uniform sampler2D albedo;
uniform sampler2DArrayShadow cascades;
layout(location = 0) in vec3 place;
layout(location = 0) out vec4 color;

void main() {
    color = texture(albedo, place.xy);
    for (int i = 0; i < 4; i++) {
        color *= texture(cascades, vec4(place.xy, i, place.z + 0.1));
    }
}
