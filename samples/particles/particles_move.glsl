/* Moves each star along its orbit, and appends those in view to the list that is drawn. */
#include "../shell/camera.glsl"

#pragma gesso compute
layout(local_size_x = 64) in;

struct Star {
    vec3 color;
    float size;
    float radius;
    float phase;
    float height;
    float tilt;
};

/* The vertex inputs of particles.glsl. */
struct Sprite {
    vec4 place;
    vec4 color;
};

layout(binding = 0) buffer Stars { Star stars[]; };
layout(binding = 1) writeonly buffer Sprites { Sprite sprites[]; };
/* A gesso_draw_command. */
layout(binding = 2) buffer Command { uint count, instances, first, first_instance; } command;

layout(push_constant) uniform Draw { float seconds; } draw;

void main() {
    Star star = stars[gl_GlobalInvocationID.x];
    float phase = mod(star.phase + draw.seconds * 0.6 / (1 + star.radius), 6.2831853);
    stars[gl_GlobalInvocationID.x].phase = phase;

    /* Orbits are ellipses, each turned a little more than the one inside it. Arms are where they crowd. */
    vec2 on_ellipse = star.radius * vec2(cos(phase), 0.68 * sin(phase));
    vec2 turned = mat2(cos(star.tilt), sin(star.tilt), -sin(star.tilt), cos(star.tilt)) * on_ellipse;
    vec3 world = vec3(turned.x, star.height, turned.y);
    float in_arm = pow(0.5 + 0.5 * sin(2 * phase + 0.2), 3);
    float shine = mix(1, 0.5 + 1.8 * in_arm, smoothstep(1, 3, star.radius));

    vec4 clip = camera.view_projection * vec4(world, 1);
    if (clip.z > 0 && max(abs(clip.x), abs(clip.y)) < clip.w + 4 * star.size) {
        uint slot = atomicAdd(command.instances, 1);
        sprites[slot] = Sprite(vec4(world, star.size), vec4(star.color * shine, 0));
    }
}
