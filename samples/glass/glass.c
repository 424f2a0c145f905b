/*
 * Glass that needs no sorting. Each fragment joins a list for its pixel, and a later draw blends
 * each list in order of depth. A device that cannot write from fragments takes a weighted mean.
 */
#include "shell/drawing.h"
#include "shell/maths.h"
#include "shell/shapes.h"

#include "glass.glsl.h"
#include "glass_blend.glsl.h"

enum { RINGS = 6, LAYERS_A_PIXEL = 4 }; /* the lists have room for that many on average */

static const uint32_t RING_COLORS[RINGS] = {0xFF3B30, 0xFF9F0A, 0x30D158,
                                            0x32C8FF, 0x4A5CFF, 0xE040FB};

static bool weighted;
static gesso_mesh ring, ball, slab;
static gesso_pipeline opaque, gather, blend;
static gesso_texture depths, color_sums, weight_sums;
static gesso_buffer heads, nodes;

/* Colour and weight add up, and alpha keeps the share of the background that gets through. */
static gesso_pipeline create_weighing(void) {
    const gesso_color_state sum = {
        .blend = {.color = {GESSO_FACTOR_ONE, GESSO_FACTOR_ONE, GESSO_OP_ADD},
                  .alpha = {GESSO_FACTOR_ZERO, GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA, GESSO_OP_ADD}}};
    return gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(glass_shader_weighted),
        .color = {sum, sum},
        .depth.test = GESSO_LESS,
    });
}

static gesso_pipeline create_listing(void) {
    return gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(glass_shader_listed),
        .color[0].masked_channels = GESSO_CHANNEL_RGBA,
    });
}

static void start(sample_context *context) {
    (void)context;
    weighted |= !gesso_get_caps()->fragment_writes;
    ring = shape_create(SHAPE_TORUS);
    ball = shape_create(SHAPE_SPHERE);
    slab = shape_create(SHAPE_CYLINDER);
    opaque = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(glass_shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS, .write = true},
    });
    gather = weighted ? create_weighing() : create_listing();
    blend = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(weighted ? glass_blend_shader_weighted : glass_blend_shader),
        .color[0].blend = GESSO_BLEND_PREMULTIPLIED,
    });
}

static void replace_buffer(gesso_buffer *buffer, size_t size) {
    size_t most = gesso_get_caps()->max_storage_size;
    gesso_buffer_destroy(*buffer);
    *buffer = gesso_buffer_create(
        &(gesso_buffer_desc){.size = size < most ? size : most, .usage = GESSO_BUFFER_STORAGE});
}

static void fit_targets(const sample_view *view) {
    size_t pixels = (size_t)view->width * view->height;
    gesso_texture_desc desc = {.format = GESSO_FORMAT_DEPTH32F,
                               .width = view->width,
                               .height = view->height,
                               .usage = GESSO_TEXTURE_TARGET};
    bool resized = fit_target(&depths, &desc);
    if (weighted) {
        desc.format = GESSO_FORMAT_RGBA16F;
        fit_target(&color_sums, &desc);
        fit_target(&weight_sums, &desc);
    } else if (resized) {
        replace_buffer(&heads, (1 + pixels) * sizeof(uint32_t));
        replace_buffer(&nodes, LAYERS_A_PIXEL * pixels * sizeof(glass_nodes_element));
    }
}

static void draw_stand(gesso_pass pass) {
    const glass_draw table = {.rotation = {0, 0, 0, 1},
                              .position = {0, -2.5F, 0},
                              .size = {5, 0.1F, 5},
                              .tint = {0.08F, 0.085F, 0.11F, 1}};
    const glass_draw core = {
        .rotation = {0, 0, 0, 1}, .size = {0.55F, 0.55F, 0.55F}, .tint = {0.9F, 0.7F, 0.3F, 1}};
    gesso_pipeline_activate(pass, opaque);
    gesso_draw(pass, slab, GESSO_BYTES(table));
    gesso_draw(pass, ball, GESSO_BYTES(core));
}

/* The rings pass through one another, so no order of whole objects would be right. */
static void draw_rings(gesso_pass pass, float time) {
    gesso_pipeline_activate(pass, gather);
    for (int i = 0; i < RINGS; i++) {
        float around = TURN * (float)i / RINGS + 0.2F * time;
        vec3s outward = {{cosf(around), 0, sinf(around)}};
        glass_draw each = {.position = {1.5F * outward.x, 0, 1.5F * outward.z},
                           .size = {1.7F, 1.7F, 1.7F},
                           .tint[3] = 0.4F};
        store_rotation(each.rotation, outward, 0.9F + 0.3F * sinf(time));
        store_color(each.tint, RING_COLORS[i]);
        gesso_draw(pass, ring, GESSO_BYTES(each));
    }
}

static void draw_scene(const sample_view *view) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view->color, .clear = {0.02F, 0.025F, 0.04F, 1}},
        .depth.texture = depths,
        .label = "scene",
    });
    gesso_uniforms_set(pass, GLASS_CAMERA, GESSO_BYTES(view->camera));
    draw_stand(pass);
    gesso_pass_end(pass);
}

/* One pass serves, since the blend sees what the rings before it wrote. */
static void draw_with_lists(const sample_view *view, float time) {
    const uint32_t none_used = 0;
    gesso_buffer_write(heads, 0, GESSO_BYTES(none_used));
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view->color, .load = GESSO_LOAD_KEEP},
        .label = "list and blend",
    });
    gesso_uniforms_set(pass, GLASS_CAMERA, GESSO_BYTES(view->camera));
    gesso_texture_activate(pass, GLASS_DEPTHS, depths, GESSO_DEFAULT_SAMPLER);
    gesso_storage_activate(pass, GLASS_HEADS, (gesso_buffer_range){.buffer = heads});
    gesso_storage_activate(pass, GLASS_NODES, (gesso_buffer_range){.buffer = nodes});
    draw_rings(pass, time);
    gesso_pipeline_activate(pass, blend);
    draw_screen(pass, GESSO_NO_BYTES);
    gesso_pass_end(pass);
}

static void draw_with_weights(const sample_view *view, float time) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color = {{.texture = color_sums, .clear.a = 1}, {.texture = weight_sums}},
        .depth = {.texture = depths, .read_only = true},
        .label = "weigh",
    });
    gesso_uniforms_set(pass, GLASS_CAMERA, GESSO_BYTES(view->camera));
    draw_rings(pass, time);
    gesso_pass_end(pass);

    pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view->color, .load = GESSO_LOAD_KEEP},
        .label = "blend",
    });
    gesso_pipeline_activate(pass, blend);
    gesso_texture_activate(pass, GLASS_BLEND_COLOR_SUMS, color_sums, GESSO_DEFAULT_SAMPLER);
    gesso_texture_activate(pass, GLASS_BLEND_WEIGHT_SUMS, weight_sums, GESSO_DEFAULT_SAMPLER);
    draw_screen(pass, GESSO_NO_BYTES);
    gesso_pass_end(pass);
}

static void draw(const sample_context *context, const sample_view *view) {
    fit_targets(view);
    draw_scene(view);
    (weighted ? draw_with_weights : draw_with_lists)(view, context->time);
}

REGISTER_SAMPLE(
    glass, .summary = "transparency in any order, from per-pixel lists",
    .camera = {.distance = 8, .yaw = 0.4F, .pitch = 0.6F, .field_of_view = 0.65F, .drift = 0.05F},
    .options = {{"--weighted", .help = "take a weighted mean, as a lesser device does",
                 .flag = &weighted}},
    .start = start, .draw = draw);
