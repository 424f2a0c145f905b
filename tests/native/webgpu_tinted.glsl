// Fills the pixel that the per-draw data numbers, of 16 by 16, with a tinted texel.
layout(binding = 0) uniform Tint { vec4 color; } tint;
layout(push_constant) uniform Draw { uint pixel; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    vec2 at = (vec2(draw.pixel % 16u, draw.pixel / 16u) + corner) / 8.0;
    gl_Position = vec4(at.x - 1.0, 1.0 - at.y, 0.0, 1.0);
}

#pragma gesso fragment
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;

void main() {
    color = tint.color * texture(image, vec2(0.5));
}
