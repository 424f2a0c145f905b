/* The shell's camera, as sample_view.camera holds it. */
layout(binding = 0) uniform Camera {
    mat4 view_projection;
    mat4 inverse_view_projection;
    vec3 eye;
    float time;
    vec2 size;  /* of the view, in pixels */
    vec2 pixel; /* one over that */
} camera;

vec3 unproject(vec2 clip, float depth) {
    vec4 world = camera.inverse_view_projection * vec4(clip, depth, 1);
    return world.xyz / world.w;
}
