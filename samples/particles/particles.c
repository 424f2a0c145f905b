/*
 * A galaxy that a compute shader moves and culls, and one indirect draw shows. The program never
 * learns how many stars are in view, and writes no barrier.
 */
#include "shell/drawing.h"
#include "shell/maths.h"

#include "particles.glsl.h"
#include "particles_finish.glsl.h"
#include "particles_move.glsl.h"

enum { GROUPS = 1024, STARS = GROUPS * PARTICLES_MOVE_GROUP_SIZE_X };

static gesso_buffer stars, sprites, command;
static gesso_mesh layout;
static gesso_pipeline move, glow, finish;
static gesso_texture sum;
static particles_move_star initial[STARS];
static float seconds_moved, seconds_owed;

static particles_move_star create_star(uint32_t i) {
    float radius = 11 * powf(random_unit(i, 0), 1.25F) * (1 + 0.25F * random_bell(i, 1));
    particles_move_star star = {
        .size = 0.03F,
        .radius = radius,
        .phase = TURN * random_unit(i, 2),
        .height = random_bell(i, 3) * (0.25F + 0.7F * expf(-radius * radius / 3)),
        .tilt = -0.62F * radius + 0.7F * random_bell(i, 4),
    };
    float brightness = 0.04F + 0.5F * powf(random_unit(i, 5), 14);
    vec3s color =
        glms_vec3_lerpc((vec3s){{1, 0.55F, 0.25F}}, (vec3s){{0.22F, 0.42F, 1}}, radius / 6);
    if (i % 16 == 0) { /* a cloud of gas */
        star.size = 0.8F;
        brightness = 0.0024F;
    } else if (i % 64 == 1 && radius > 3) { /* a nebula */
        star.size = 0.04F + 0.1F * random_unit(i, 6);
        brightness = 0.04F;
        color = (vec3s){{1, 0.14F, 0.4F}};
    }
    glm_vec3_scale(color.raw, brightness * glm_smoothstep(0, 6, 13 - radius), star.color);
    return star;
}

static void start(sample_context *context) {
    (void)context;
    if (!gesso_get_caps()->compute || !gesso_get_caps()->indirect) {
        gesso_report(GESSO_ERROR_UNSUPPORTED, "",
                     "particles needs compute shaders and indirect draws, which this device lacks; "
                     "Direct3D has them from feature level 11_0");
        return;
    }
    for (uint32_t i = 0; i < STARS; i++) {
        initial[i] = create_star(i);
    }
    stars = gesso_buffer_create(&(gesso_buffer_desc){
        .data = GESSO_BYTES(initial),
        .usage = GESSO_BUFFER_STORAGE,
        .label = "stars",
    });
    sprites = gesso_buffer_create(&(gesso_buffer_desc){
        .size = STARS * sizeof(particles_vertex),
        .usage = GESSO_BUFFER_STORAGE | GESSO_BUFFER_VERTEX,
        .label = "sprites",
    });
    command = gesso_buffer_create(&(gesso_buffer_desc){
        .size = sizeof(gesso_draw_command),
        .usage = GESSO_BUFFER_STORAGE | GESSO_BUFFER_INDIRECT,
        .label = "command",
    });

    gesso_mesh_desc instanced = {.layout = particles_layout};
    instanced.layout.streams[0].per_instance = true;
    layout = gesso_mesh_create(&instanced);

    move = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(particles_move_shader),
    });
    glow = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(particles_shader),
        .topology = GESSO_TRIANGLE_STRIP,
        .color[0].blend = GESSO_BLEND_ADDITIVE,
    });
    finish = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(particles_finish_shader),
    });
}

/* The stars start again, and make up the time in their next step. */
static void resupply(const gesso_lost_contents *lost, void *user) {
    (void)user;
    if (lost->buffer.id == stars.id) {
        gesso_buffer_write(stars, 0, GESSO_BYTES(initial));
        seconds_owed = seconds_moved;
    }
}

static void update(sample_context *context) {
    gesso_draw_command no_stars = {.count = 4};
    gesso_buffer_write(command, 0, GESSO_BYTES(no_stars));

    particles_move_draw step = {.seconds = context->step + seconds_owed};
    seconds_moved += context->step;
    seconds_owed = 0;
    gesso_pass pass = gesso_compute_begin("move");
    gesso_pipeline_activate(pass, move);
    gesso_uniforms_set(pass, PARTICLES_MOVE_CAMERA, GESSO_BYTES(context->views[0].camera));
    gesso_storage_activate(pass, PARTICLES_MOVE_STARS, (gesso_buffer_range){.buffer = stars});
    gesso_storage_activate(pass, PARTICLES_MOVE_SPRITES, (gesso_buffer_range){.buffer = sprites});
    gesso_storage_activate(pass, PARTICLES_MOVE_COMMAND, (gesso_buffer_range){.buffer = command});
    gesso_dispatch(pass, GROUPS, 1, 1, GESSO_BYTES(step));
    gesso_pass_end(pass);
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    /* The list is in no fixed order. Sums in fixed point come out the same in any, so floats are
     * only for a device that lacks it. */
    bool fixed_point = gesso_format_query(GESSO_FORMAT_RGBA16).blend;
    fit_target(&sum, &(gesso_texture_desc){
                         .format = fixed_point ? GESSO_FORMAT_RGBA16 : GESSO_FORMAT_RGBA16F,
                         .width = view->width,
                         .height = view->height,
                         .usage = GESSO_TEXTURE_TARGET,
                         .label = "starlight",
                     });
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = sum});
    gesso_pipeline_activate(pass, glow);
    gesso_uniforms_set(pass, PARTICLES_CAMERA, GESSO_BYTES(view->camera));
    gesso_draw_indirect(pass, &(gesso_indirect_desc){
                                  .geometry = {.mesh = layout, .streams[0].buffer = sprites},
                                  .commands.buffer = command,
                              });
    gesso_pass_end(pass);

    pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view->color, .load = GESSO_LOAD_DISCARD},
    });
    gesso_pipeline_activate(pass, finish);
    gesso_uniforms_set(pass, PARTICLES_FINISH_CAMERA, GESSO_BYTES(view->camera));
    gesso_texture_activate(pass, PARTICLES_FINISH_SUM, sum, GESSO_DEFAULT_SAMPLER);
    draw_screen(pass, GESSO_NO_BYTES);
    gesso_pass_end(pass);
}

REGISTER_SAMPLE(particles,
                .summary = "65,536 stars, moved and culled by compute and drawn indirectly",
                .camera = {.distance = 21,
                           .pitch = 0.62F,
                           .roll = 0.25F,
                           .field_of_view = 0.7F,
                           .shift = {0, 0.1F},
                           .drift = 0.02F},
                .start = start, .update = update, .draw = draw, .resupply = resupply);
