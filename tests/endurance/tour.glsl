/* A textured, tinted square in one cell of a grid of four by four. */
#pragma gesso per_draw albedo

layout(push_constant) uniform Draw { vec2 cell; } draw;
uniform Light { vec4 tint; } light;
uniform sampler2D albedo;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    vec2 at = (draw.cell + corner) / 4;
    gl_Position = vec4(2 * at.x - 1, 1 - 2 * at.y, 0.5, 1);
}

#pragma gesso fragment
layout(location = 0) out vec4 color;

void main() {
    color = light.tint * textureLod(albedo, vec2(0.5), 1);
}
