// Has one of everything that reflection tells of. It is never drawn.
struct Light {
    vec3 color;
    uint flags;
};
layout(binding = 2) uniform Material {
    float gloss;
    mat2x3 turn;
    layout(row_major) mat2x3 by_rows;
    ivec2 steps[3];
    Light lights[2];
    bool lit;
};
uniform Unread { float nothing; };
layout(push_constant) uniform Draw { vec3 shift; };
layout(constant_id = 4) const int BIAS = -3;
layout(constant_id = 5) const bool FOG = true;
layout(constant_id = 6) const float GAIN = 0.25;

#pragma gesso vertex
layout(location = 1) in vec3 position;
layout(location = 4) in uvec2 joints;
layout(location = 5) in float ignored;

void main() {
    gl_Position = vec4(position + shift, joints.x);
}

#pragma gesso fragment
layout(binding = 3) uniform samplerCubeShadow shadows;
layout(binding = 5) uniform isampler3D maps[2];
layout(binding = 1) readonly buffer Tints { vec2 first; vec4 tints[]; };
layout(location = 1) out ivec3 id;

void main() {
    id = ivec3(texture(shadows, vec4(gloss)), texelFetch(maps[1], ivec3(0), 0).x, BIAS);
}
