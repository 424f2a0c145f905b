// Shows the top row of a per-draw texture in one of the target's two rows.
#pragma gesso per_draw source

layout(push_constant) uniform Draw { float row; } draw;

#pragma gesso vertex
layout(location = 0) in vec2 corner;

void main() {
    gl_Position = vec4(2 * corner.x - 1, 1 - draw.row - corner.y, 0, 1);
}

#pragma gesso fragment
uniform sampler2D source;
layout(location = 0) out vec4 color;

void main() {
    color = texelFetch(source, ivec2(gl_FragCoord.x, 0), 0);
}
