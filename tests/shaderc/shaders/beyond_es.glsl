/* What OpenGL ES 3.1 lacks. Each variant needs one extension there, and the plain shader none. */
#pragma gesso variant cube_array CUBE_ARRAY
#pragma gesso variant primitive PRIMITIVE
#pragma gesso variant sample_mask SAMPLE_MASK
#pragma gesso only gl gles vulkan d3d11 for sample_mask
#pragma gesso per_draw picture

layout(push_constant) uniform Draw { vec4 tint; };

#pragma gesso vertex
layout(location = 0) in vec4 position;
layout(location = 0) noperspective out vec4 at;

void main() {
    precise vec4 moved = fma(position, tint, tint);
    gl_Position = at = moved;
}

#pragma gesso fragment
layout(early_fragment_tests) in;
layout(location = 0) noperspective centroid in vec4 at;
layout(location = 0) out vec4 color;
uniform sampler2D picture;
uniform sampler3D volume;
uniform samplerCubeArray cubes;
uniform sampler2DShadow shadow;
uniform samplerCubeShadow lamp;
uniform sampler2DArrayShadow cascades;

int levels(sampler2D source) { return textureQueryLevels(source); }

void main() {
    color = textureGatherOffset(picture, at.xy, ivec2(1), 2);
    color += levels(picture) + textureQueryLevels(volume);
    color += textureLodOffset(shadow, at.xyz, 0, ivec2(1));
    color += textureGrad(lamp, at, vec3(0), vec3(0));
    color += textureOffset(cascades, at, ivec2(1));
    color += textureGradOffset(cascades, at, vec2(0), vec2(0), ivec2(1));
#if defined(CUBE_ARRAY)
    color += texture(cubes, at);
#elif defined(PRIMITIVE)
    color += gl_PrimitiveID;
#elif defined(SAMPLE_MASK)
    gl_SampleMask[0] = 1;
#endif
}
