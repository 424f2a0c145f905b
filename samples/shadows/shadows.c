/* A shadow map: a pass with depth alone, depth bias, and a comparison sampler. */
#include "shell/drawing.h"
#include "shell/maths.h"
#include "shell/shapes.h"

#include "shadows.glsl.h"
#include "shadows_caster.glsl.h"

enum { MAP_SIZE = 2048, COLUMNS = 12 };
enum { SAND = 0xE8B98F, STONE = 0xF7EBDD, CLAY = 0xE0674A, JADE = 0x2BB5A8, GOLD = 0xFFC247 };

static const gesso_color HAZE = {0.85F, 0.55F, 0.42F, 1};

static gesso_mesh meshes[SHAPE_COUNT];
static gesso_texture map;
static gesso_sampler comparison;
static gesso_pipeline caster, lit;

static void start(sample_context *context) {
    (void)context;
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        meshes[kind] = shape_create(kind);
    }
    map = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_DEPTH32F,
        .width = MAP_SIZE,
        .height = MAP_SIZE,
        .label = "shadow map",
    });
    comparison = gesso_sampler_create(&(gesso_sampler_desc){
        .wrap_u = GESSO_WRAP_CLAMP,
        .wrap_v = GESSO_WRAP_CLAMP,
        .compare = GESSO_LESS_EQUAL,
    });
    caster = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(shadows_caster_shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS, .write = true, .bias_slope = 2},
    });
    lit = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(shadows_shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS, .write = true},
    });
}

/* Draws a shape `radius` from the middle, turned to face it. */
static void place(gesso_pass pass, shape kind, float angle, float radius, float y, vec3s size,
                  uint32_t color) {
    shadows_draw object = {
        .position = {radius * sinf(angle), y, radius * cosf(angle)},
        .size = {size.x, size.y, size.z},
    };
    store_rotation(object.rotation, GLMS_YUP, angle);
    store_color(object.tint, color);
    gesso_draw(pass, meshes[kind], GESSO_BYTES(object));
}

static void draw_temple(gesso_pass pass, float time) {
    for (int step = 0; step < 3; step++) {
        float radius = 6 - 0.5F * (float)step;
        place(pass, SHAPE_CYLINDER, 0, 0, 0.1F + 0.2F * (float)step,
              (vec3s){{radius, 0.1F, radius}}, STONE);
    }
    for (int i = 0; i < COLUMNS; i++) {
        float angle = TURN * (float)i / COLUMNS;
        float between = angle + TURN / COLUMNS / 2;
        place(pass, SHAPE_CUBE, angle, 4.2F, 0.7F, (vec3s){{0.36F, 0.1F, 0.36F}}, CLAY);
        place(pass, SHAPE_CYLINDER, angle, 4.2F, 2.2F, (vec3s){{0.24F, 1.4F, 0.24F}}, STONE);
        place(pass, SHAPE_CUBE, angle, 4.2F, 3.68F, (vec3s){{0.34F, 0.08F, 0.34F}}, STONE);
        if (i % 2) {
            place(pass, SHAPE_CUBE, between, 4.05F, 3.94F, (vec3s){{1.5F, 0.18F, 0.36F}}, CLAY);
        } else {
            place(pass, SHAPE_SPHERE, between, 7.6F, 0.5F, glms_vec3_fill(0.5F), JADE);
        }
    }
    place(pass, SHAPE_TORUS, 0, 0, 0.8F, (vec3s){{1.5F, 0.7F, 1.5F}}, JADE);
    place(pass, SHAPE_ICOSAHEDRON, time / 2, 0, 2.6F + 0.2F * sinf(time), GLMS_VEC3_ONE, GOLD);
}

static shadows_sun aim_sun(float time) {
    float bearing = time / 10 - 1.9F;
    vec3s direction = glms_normalize((vec3s){{sinf(bearing), 0.5F, cosf(bearing)}});
    shadows_sun sun = {
        .direction = {direction.x, direction.y, direction.z},
        .haze = {HAZE.r, HAZE.g, HAZE.b},
    };
    mat4s view = glms_lookat(direction, GLMS_VEC3_ZERO, GLMS_YUP);
    store_matrix(sun.view_projection, glms_mat4_mul(glms_ortho(-9, 9, -5, 7, -12, 20), view));
    return sun;
}

static void draw(const sample_context *context, const sample_view *view) {
    shadows_sun sun = aim_sun(context->time);

    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.depth.texture = map, .label = "shadows"});
    gesso_pipeline_activate(pass, caster);
    gesso_uniforms_set(pass, SHADOWS_CASTER_SUN, GESSO_BYTES(sun));
    draw_temple(pass, context->time);
    gesso_pass_end(pass);

    pass = begin_multisampled(view, HAZE);
    gesso_pipeline_activate(pass, lit);
    gesso_uniforms_set(pass, SHADOWS_CAMERA, GESSO_BYTES(view->camera));
    gesso_uniforms_set(pass, SHADOWS_SUN, GESSO_BYTES(sun));
    gesso_texture_activate(pass, SHADOWS_SHADOW_MAP, map, comparison);
    draw_temple(pass, context->time);
    place(pass, SHAPE_CUBE, 0, 0, -1, (vec3s){{60, 1, 60}}, SAND);
    gesso_pass_end(pass);
}

REGISTER_SAMPLE(shadows, .summary = "a shadow map with depth bias and a comparison sampler",
                .camera = {.target = {0, 1, 0},
                           .distance = 22,
                           .yaw = 0.1F,
                           .pitch = 0.58F,
                           .field_of_view = 0.6F,
                           .shift = {-0.2F, 0.1F},
                           .drift = -0.04F},
                .start = start, .draw = draw);
