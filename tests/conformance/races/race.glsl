/* One pixel of a 16 by 16 target, from its own texture and a shared tint. */
#pragma gesso per_draw albedo

layout(push_constant) uniform Draw { vec2 pixel; } draw;
uniform Light { vec4 tint; } light;
uniform sampler2D albedo;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    vec2 at = (draw.pixel + corner) / 8;
    gl_Position = vec4(at.x - 1, 1 - at.y, 0, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = light.tint * textureLod(albedo, vec2(0.5), 0);
}
