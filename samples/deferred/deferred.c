/* Deferred shading: several targets in one pass, lighting in HDR, and bloom down a mip chain. */
#include "shell/drawing.h"
#include "shell/maths.h"
#include "shell/shapes.h"

#include "deferred.glsl.h"
#include "deferred_bloom.glsl.h"
#include "deferred_light.glsl.h"

enum { FIELD = 18, MAX_LEVELS = 7 };

static const uint32_t LAMP_COLORS[] = {0xFF8A3D, 0x3DC8FF, 0xFF4F9A, 0xFFC65C, 0x7A6BFF, 0x3DFFC0};

static gesso_mesh pillar, bulb;
static gesso_sampler clamped;
static gesso_pipeline surfaces, lighting, shrink, spread, finish;
static gesso_texture albedos, normals, depths, scene, bloom;
static gesso_texture levels[MAX_LEVELS]; /* a view of each level of `bloom` */
static uint32_t level_count;

static void start(sample_context *context) {
    (void)context;
    pillar = shape_create(SHAPE_HEXAGON);
    bulb = shape_create(SHAPE_SPHERE);
    clamped = gesso_sampler_create(&(gesso_sampler_desc){
        .wrap_u = GESSO_WRAP_CLAMP,
        .wrap_v = GESSO_WRAP_CLAMP,
    });
    surfaces = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(deferred_shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS, .write = true},
    });
    lighting = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(deferred_light_shader),
        .color[0].blend = GESSO_BLEND_ADDITIVE,
    });
    gesso_shader blur = gesso_shader_create(deferred_bloom_shader);
    shrink = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = blur});
    spread = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = blur,
        .color[0].blend = GESSO_BLEND_ADDITIVE,
    });
    finish = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(deferred_bloom_shader_finish),
    });
}

static void fit_targets(const sample_view *view) {
    gesso_texture_desc desc = {
        .width = view->width, .height = view->height, .usage = GESSO_TEXTURE_TARGET};
    desc.format = GESSO_FORMAT_RGBA8;
    fit_target(&albedos, &desc);
    desc.format = GESSO_FORMAT_RGB10A2;
    fit_target(&normals, &desc);
    desc.format = GESSO_FORMAT_DEPTH32F;
    fit_target(&depths, &desc);
    desc.format = GESSO_FORMAT_RGBA16F;
    fit_target(&scene, &desc);

    desc.width = (view->width + 1) / 2;
    desc.height = (view->height + 1) / 2;
    desc.mips = GESSO_MIPS_ALL;
    if (fit_target(&bloom, &desc)) {
        uint32_t mips = gesso_texture_describe(bloom).mips;
        level_count = mips < MAX_LEVELS ? mips : MAX_LEVELS;
        for (uint32_t i = 0; i < level_count; i++) {
            gesso_texture_destroy(levels[i]);
            levels[i] = gesso_texture_view(
                &(gesso_view_desc){.texture = bloom, .first_level = i, .levels = 1});
        }
    }
}

static float ground_height(float x, float z) {
    return 0.9F * sinf(0.45F * x + 1) * cosf(0.4F * z) + 0.012F * (x * x + z * z);
}

static deferred_light_lamps place_lamps(float time) {
    deferred_light_lamps lamps = {0};
    for (uint32_t i = 0; i < COUNT_OF(lamps.each); i++) {
        float radius = 2.2F * sqrtf((float)i + 0.3F);
        float angle = 2.4F * (float)i + time * (i % 2 ? 0.7F : -0.7F) / radius;
        float *position = lamps.each[i].position;
        position[0] = radius * sinf(angle);
        position[2] = radius * cosf(angle);
        position[1] = ground_height(position[0], position[2]) + 1.35F;
        store_color(lamps.each[i].color, LAMP_COLORS[i % COUNT_OF(LAMP_COLORS)]);
        glm_vec3_scale(lamps.each[i].color, 3, lamps.each[i].color);
    }
    return lamps;
}

static void draw_surfaces(const sample_view *view, const deferred_light_lamps *lamps) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color = {{.texture = scene}, {.texture = albedos}, {.texture = normals}},
        .depth.texture = depths,
        .label = "surfaces",
    });
    gesso_pipeline_activate(pass, surfaces);
    gesso_uniforms_set(pass, DEFERRED_CAMERA, GESSO_BYTES(view->camera));
    for (int row = -FIELD; row <= FIELD; row++) {
        for (int column = -FIELD; column <= FIELD; column++) {
            float x = 0.9F * ((float)column + (row % 2 ? 0.5F : 0));
            float z = 0.78F * (float)row;
            float top = ground_height(x, z) + 0.85F * random_unit((uint32_t)row, (uint32_t)column);
            deferred_draw stone = {.position = {x, top - 1, z},
                                   .size = {0.48F, 1, 0.48F},
                                   .tint = {0.4F, 0.4F, 0.45F}};
            gesso_draw(pass, pillar, GESSO_BYTES(stone));
        }
    }
    for (size_t i = 0; i < COUNT_OF(lamps->each); i++) {
        deferred_draw lamp = {.size = {0.11F, 0.11F, 0.11F}};
        for (int k = 0; k < 3; k++) {
            lamp.position[k] = lamps->each[i].position[k];
            lamp.glow[k] = 12 * lamps->each[i].color[k] + 2;
        }
        gesso_draw(pass, bulb, GESSO_BYTES(lamp));
    }
    gesso_pass_end(pass);
}

static void draw_light(const sample_view *view, const deferred_light_lamps *lamps) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = scene, .load = GESSO_LOAD_KEEP},
        .label = "light",
    });
    gesso_pipeline_activate(pass, lighting);
    gesso_uniforms_set(pass, DEFERRED_LIGHT_CAMERA, GESSO_BYTES(view->camera));
    gesso_uniforms_set(pass, DEFERRED_LIGHT_LAMPS, GESSO_BYTES(*lamps));
    gesso_texture_activate(pass, DEFERRED_LIGHT_ALBEDOS, albedos, GESSO_DEFAULT_SAMPLER);
    gesso_texture_activate(pass, DEFERRED_LIGHT_NORMALS, normals, GESSO_DEFAULT_SAMPLER);
    gesso_texture_activate(pass, DEFERRED_LIGHT_DEPTHS, depths, GESSO_DEFAULT_SAMPLER);
    draw_screen(pass, GESSO_NO_BYTES);
    gesso_pass_end(pass);
}

static void filter(gesso_pipeline pipeline, gesso_texture source, gesso_texture target,
                   gesso_load load) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = target, .load = load},
        .label = "bloom",
    });
    gesso_pipeline_activate(pass, pipeline);
    gesso_texture_activate(pass, DEFERRED_BLOOM_SOURCE, source, clamped);
    gesso_texture_activate(pass, DEFERRED_BLOOM_SCENE, scene, clamped);
    draw_screen(pass, GESSO_NO_BYTES);
    gesso_pass_end(pass);
}

static void draw(const sample_context *context, const sample_view *view) {
    fit_targets(view);
    deferred_light_lamps lamps = place_lamps(context->time);
    draw_surfaces(view, &lamps);
    draw_light(view, &lamps);

    for (uint32_t i = 0; i < level_count; i++) {
        filter(shrink, i == 0 ? scene : levels[i - 1], levels[i], GESSO_LOAD_DISCARD);
    }
    for (uint32_t i = level_count; i > 1; i--) {
        filter(spread, levels[i - 1], levels[i - 2], GESSO_LOAD_KEEP);
    }
    filter(finish, levels[0], view->color, GESSO_LOAD_DISCARD);
}

REGISTER_SAMPLE(
    deferred, .summary = "deferred shading with several targets, HDR and bloom",
    .camera = {.distance = 15, .yaw = 0.3F, .pitch = 0.5F, .field_of_view = 0.65F, .drift = 0.04F},
    .start = start, .draw = draw);
