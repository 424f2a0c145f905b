// A pixel as bright as the red of its texture.
#pragma gesso per_draw albedo

#pragma gesso vertex
layout(push_constant) uniform Draw { vec4 pixel; } draw;
layout(location = 0) in vec2 corner;

void main() {
    gl_Position = vec4((draw.pixel.xy + corner) / 128 - 1, 0, 1);
}

#pragma gesso fragment
uniform sampler2D albedo;
layout(location = 0) out vec4 color;

void main() {
    color = texture(albedo, vec2(0.5)).rrrr;
}
