// Shows the table in rows of 64 pixels, from `first` on. With a `step` of 0 all show that one.
#pragma gesso only gl vulkan
#pragma gesso variant sizes SIZES
#pragma gesso variant in_vertex IN_VERTEX
#pragma gesso variant separate SEPARATE
#extension GL_EXT_nonuniform_qualifier : require

layout(push_constant) uniform Draw { int first, step; } draw;
#ifdef SEPARATE
layout(binding = 1) uniform texture2D members[];
uniform sampler filtering;
#define SAMPLED(index) nonuniformEXT(sampler2D(members[index], filtering))
#else
layout(binding = 1) uniform sampler2D members[];
#define SAMPLED(index) members[nonuniformEXT(index)]
#endif

#pragma gesso vertex
layout(location = 0) in vec2 corner;
layout(location = 0) flat out vec4 v_color;

void main() {
#ifdef IN_VERTEX
    v_color = textureLod(members[draw.first], vec2(0.5), 0.0);
#else
    v_color = vec4(0.0);
#endif
    gl_Position = vec4(2.0 * corner - 1.0, 0.5, 1.0);
}

#pragma gesso fragment
layout(location = 0) flat in vec4 v_color;
layout(location = 0) out vec4 color;

void main() {
    int index = draw.first + draw.step * (int(gl_FragCoord.x) + 64 * int(gl_FragCoord.y));
#if defined(IN_VERTEX)
    color = v_color;
#elif defined(SIZES)
    color = vec4(textureSize(members[index], 0), textureQueryLevels(members[index]), 255.0) / 255.0;
#else
    color = vec4(textureLod(SAMPLED(index), vec2(0.5), 0.0).rg,
                 texelFetch(members[index], ivec2(0), 0).ba);
#endif
}
