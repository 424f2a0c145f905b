#pragma gesso vertex
layout(location = 0) in vec2 position; /* in clip space */
layout(location = 1) in vec2 texel;
layout(location = 2) in float shade;
layout(location = 0) out vec2 v_texel;
layout(location = 1) out float v_shade;

void main() {
    v_texel = texel;
    v_shade = shade;
    gl_Position = vec4(position, 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D atlas;
layout(location = 0) in vec2 v_texel;
layout(location = 1) in float v_shade;
layout(location = 0) out vec4 color;

const vec3 DEEP_WATER = vec3(0.004, 0.022, 0.036);

void main() {
    /* Coordinates are in texels, and so stay right when the atlas grows. */
    vec4 sprite = texture(atlas, v_texel / vec2(textureSize(atlas, 0)));
    color = vec4(mix(DEEP_WATER, sprite.rgb, v_shade), sprite.a);
}
