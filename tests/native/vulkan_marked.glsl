// Fills one pixel of a row with a per-draw texel, and takes blue from an ordinary texture.
#pragma gesso per_draw albedo

layout(push_constant) uniform Draw { vec2 span; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    gl_Position = vec4(mix(draw.span.x, draw.span.y, corner.x), 1.0 - 2.0 * corner.y, 0.0, 1.0);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform sampler2D shared_image;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(texture(albedo, vec2(0.5)).rg, texture(shared_image, vec2(0.5)).b, 1.0);
}
