#version 450
// For OpenGL, Vulkan and SDL3. shaders.cmake makes a copy for each kind of shading, and again for
// batching by hand, where an instance's attributes are a batch_row.
#define @kind@
#define BATCHED @batched@

#ifdef VULKAN
#define INSTANCE gl_InstanceIndex
layout(set = 1, binding = 0)
#else
#extension GL_ARB_shader_draw_parameters : enable
#define INSTANCE (gl_BaseInstanceARB + gl_InstanceID)
layout(std140, binding = 0)
#endif
uniform View { mat4 matrix; vec4 color; } view;

#ifdef DEPTH
#define DATA mat4 matrix;
#define DATA_ROWS 4
#else
#define DATA mat4 matrix; vec4 color;
#define DATA_ROWS 5
#endif

#if BATCHED || defined(FROM_ATTRIBUTES)
layout(location = 2) in mat4 matrix;
#ifndef DEPTH
layout(location = 6) in vec4 color;
#endif
#elif defined(SDL)
layout(set = 1, binding = 1) uniform Draw { DATA };
#elif defined(VULKAN)
layout(push_constant) uniform Draw { DATA };
#else // one array, which one glUniform4fv fills
layout(location = 0) uniform vec4 draw[DATA_ROWS];
#endif

layout(location = 0) in vec3 position;
#ifndef DEPTH
layout(location = 1) in vec2 uv;
layout(location = 0) out vec2 v_uv;
layout(location = 1) flat out vec4 v_color;
#if BATCHED
layout(location = 7) in vec2 choice; // the layer, and the material
layout(location = 2) flat out vec2 v_choice;
#ifdef CLIPPED
layout(location = 8) in vec4 clip;
layout(location = 3) flat out vec4 v_clip;
#endif
#endif
#endif

void main() {
#if !BATCHED && !defined(VULKAN)
    mat4 matrix = mat4(draw[0], draw[1], draw[2], draw[3]);
    vec4 color = draw[DATA_ROWS - 1];
#endif
    vec4 world = matrix * vec4(position, 1);
#ifdef PLACED
    world.xy += vec2(INSTANCE & 255, INSTANCE >> 8);
#endif
    gl_Position = view.matrix * world;
#ifndef DEPTH
    v_uv = uv;
    v_color = color * view.color;
#if BATCHED
    v_choice = choice;
#ifdef CLIPPED
    v_clip = clip;
#endif
#endif
#endif
}
