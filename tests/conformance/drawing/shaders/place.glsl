// The clip position of a point given in sixteenths of the viewport, from its top left.
vec4 place(vec2 point, float depth) {
    return vec4(point.x / 8.0 - 1.0, 1.0 - point.y / 8.0, depth, 1.0);
}
