#pragma gesso per_draw albedo

#pragma gesso vertex
uniform View { vec4 offset; } view;
layout(push_constant) uniform Draw { mat4 matrix; } draw;
layout(location = 0) in vec2 position;

void main() {
    gl_Position = draw.matrix * vec4(position, 0, 1) + view.offset;
}

#pragma gesso fragment
uniform sampler2D albedo;
layout(location = 0) out vec4 color;

void main() {
    color = texture(albedo, vec2(0.5));
}
