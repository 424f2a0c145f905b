/* A lit shape. The variants draw it as glass, into the lists or into weighted sums. */
#include "../shell/camera.glsl"
#include "../shell/maths.glsl"

#pragma gesso variant listed LISTED
#pragma gesso variant weighted WEIGHTED

layout(push_constant) uniform Draw {
    vec4 rotation;
    vec3 position;
    vec3 size;
    vec4 tint;
} draw;

#pragma gesso vertex
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 v_normal;
layout(location = 1) out vec3 v_world;

void main() {
    v_normal = rotate(draw.rotation, normal / draw.size);
    v_world = draw.position + rotate(draw.rotation, position * draw.size);
    gl_Position = camera.view_projection * vec4(v_world, 1);
}

#pragma gesso fragment
layout(location = 0) in vec3 v_normal;
layout(location = 1) in vec3 v_world;
layout(location = 0) out vec4 color;

/* Premultiplied. Glass hides more, and reflects more, where it is seen at a slant. */
vec4 shade() {
    const vec3 sun = normalize(vec3(0.4, 0.8, 0.5));
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 to_eye = normalize(camera.eye - v_world);
    float slant = pow(1 - saturate1(dot(normal, to_eye)), 3);
    float alpha = mix(draw.tint.a, 1, 0.6 * slant);
    float shine = pow(saturate1(dot(normal, normalize(sun + to_eye))), 60);
    vec3 lit = draw.tint.rgb * (0.55 + 0.45 * dot(normal, sun));
    return vec4(alpha * (lit + 0.15 * slant + shine), alpha);
}

#if defined(LISTED)
#include "lists.glsl"

layout(binding = 0) uniform sampler2D depths;

void main() {
    color = shade();
    /* A depth test may come only after the shader, when hidden glass has joined its list. */
    if (gl_FragCoord.z >= texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r) {
        return;
    }
    uint index = atomicAdd(used, 1u);
    if (index < nodes.length() && own_pixel() < heads.length()) {
        uint next = atomicExchange(heads[own_pixel()], index + 1);
        nodes[index] =
            Node(uvec2(packHalf2x16(color.rg), packHalf2x16(color.ba)), gl_FragCoord.z, next);
    }
}
#elif defined(WEIGHTED)
layout(location = 1) out vec4 weight_sum;

/* Nearer glass counts for more, which is all that is left of the order. */
void main() {
    vec4 own = shade();
    float nearer = length(camera.eye) - distance(camera.eye, v_world);
    float weight = exp2(clamp(1.5 * nearer, -6, 6));
    color = vec4(own.rgb * weight, own.a);
    weight_sum = vec4(own.a * weight, 0, 0, 0);
}
#else
void main() {
    color = shade();
}
#endif
