layout(push_constant) uniform Draw { vec2 pixel; uint first_bone; } draw;
layout(binding = 0) readonly buffer Bones { mat4 matrices[]; } bones;

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 weights;
layout(location = 2) in uvec4 joints;

vec4 skinned_position() {
    vec4 local = vec4(0);
    for (int i = 0; i < 4; i++) {
        local += weights[i] * (bones.matrices[draw.first_bone + joints[i]] * vec4(position, 1));
    }
    return vec4((draw.pixel + local.xy) / 128 - 1, local.z, 1);
}
