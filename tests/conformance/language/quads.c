/* Derivatives, and lookups that need them, after a discard and amid loops and branches. */
#include "self_checks.h"

#include "language_discard.glsl.h"
#include "language_fragment.glsl.h"

static gesso_sampler nearest_sampler(gesso_compare compare) {
    return gesso_sampler_create(&(gesso_sampler_desc){.min_filter = GESSO_FILTER_NEAREST,
                                                      .mag_filter = GESSO_FILTER_NEAREST,
                                                      .mip_filter = GESSO_FILTER_NEAREST,
                                                      .compare = compare});
}

/* 8 by 8. Level n holds 10 (n + 1). */
static gesso_texture numbered_levels(gesso_texture_kind kind) {
    float texels[64 + 16 + 4 + 1];
    float *next = texels;
    for (int level = 0; level < 4; level++) {
        for (int i = 0; i < 64 >> 2 * level; i++) {
            *next++ = 10 * (float)(level + 1);
        }
    }
    return gesso_texture_create(&(gesso_texture_desc){.kind = kind,
                                                      .format = GESSO_FORMAT_R32F,
                                                      .width = 8,
                                                      .height = 8,
                                                      .layers = 1,
                                                      .mips = 4,
                                                      .manual_mips = true,
                                                      .data = GESSO_BYTES(texels)});
}

static gesso_texture shadow_with_a_mark_in_level_1(void) {
    gesso_texture map = gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_DEPTH32F,
                                                                   .width = 8,
                                                                   .height = 8,
                                                                   .mips = 2,
                                                                   .manual_mips = true,
                                                                   .usage = GESSO_TEXTURE_TARGET});
    gesso_pass_end(gesso_pass_begin(&(gesso_pass_desc){.depth.texture = map}));
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0].texture = make_target(GESSO_FORMAT_RGBA8, 4, 4), .depth = {map, .level = 1}});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){
                                      .depth = {.test = GESSO_ALWAYS, .write = true}}));
    draw_solid(pass, solid_at(AREA(12, 4, 4, 4), WHITE, 0.25F));
    gesso_pass_end(pass);
    return map;
}

CASE(language, sampling_in_loops_and_branches) {
    const float steps[] = {9, 7, 1, 0};
    gesso_texture heights = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_R32F, .width = 4, .height = 1, .data = GESSO_BYTES(steps)});
    gesso_texture levels = numbered_levels(GESSO_TEXTURE_2D);
    gesso_texture layers = numbered_levels(GESSO_TEXTURE_ARRAY);
    gesso_texture shadow = shadow_with_a_mark_in_level_1();
    gesso_sampler nearest = nearest_sampler(0);

    fragment_checks checks = begin_fragment_checks(language_fragment_shader_sampling);
    gesso_texture_activate(checks.pass, LANGUAGE_FRAGMENT_HEIGHTS, heights, nearest);
    gesso_texture_activate(checks.pass, LANGUAGE_FRAGMENT_LEVELS, levels, nearest);
    gesso_texture_activate(checks.pass, LANGUAGE_FRAGMENT_LAYERS, layers, nearest);
    gesso_texture_activate(checks.pass, LANGUAGE_FRAGMENT_SHADOW, shadow,
                           nearest_sampler(GESSO_LESS));
    run_fragment_checks(checks, 13);
}

enum { WIDTH = 8, HEIGHT = 2 };

/* Green wherever the depth is still what it was cleared to. */
static picture untouched_depth(gesso_texture depth, gesso_pipeline probe) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, WIDTH, HEIGHT);
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0].texture = target, .depth = {depth, .load = GESSO_LOAD_KEEP}});
    gesso_pipeline_activate(pass, probe);
    draw_solid(pass, solid_at(WHOLE, GREEN, 0.75F));
    return end_and_read(pass, target);
}

static void expect_quads(const char *name, gesso_texture target, picture untouched) {
    const uint32_t(*seen)[WIDTH][4] = read_texels(target, (gesso_region){0});
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH;
        bool discarded = x / 2 == x % 2 + 2 * y;
        const uint32_t expected[][4] = {{3, 5, 30, 2}, {77, 77, 77, 77}};
        note("%s, at %d, %d", name, x, y);
        EXPECT_BYTES(seen[y][x], expected[discarded], sizeof *expected);
        EXPECT_PIXEL(untouched, x, y, discarded ? GREEN : NOTHING);
    }
}

typedef struct way {
    const char *name;
    gesso_bytes shader;
} way;

static void expect_discards(const way *ways, size_t count) {
    gesso_texture levels = numbered_levels(GESSO_TEXTURE_2D);
    gesso_sampler nearest = nearest_sampler(0);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA32_UINT, WIDTH, HEIGHT);
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH32F, WIDTH, HEIGHT);
    gesso_pipeline probe = solid_pipeline((gesso_pipeline_desc){.depth.test = GESSO_LESS});
    language_discard_draw data = {.two = 2};
    for (size_t i = 0; i < count; i++) {
        gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
            .color[0] = {target, .clear = {77, 77, 77, 77}}, .depth.texture = depth});
        gesso_pipeline_activate(pass, gesso_pipeline_create(&(gesso_pipeline_desc){
                                          .shader = gesso_shader_create(ways[i].shader),
                                          .depth = {.test = GESSO_LESS, .write = true}}));
        gesso_texture_activate(pass, LANGUAGE_DISCARD_LEVELS, levels, nearest);
        draw_cover(pass, GESSO_BYTES(data));
        gesso_pass_end(pass);
        expect_quads(ways[i].name, target, untouched_depth(depth, probe));
    }
}

CASE(language, a_discarded_pixel_helps_its_neighbours_and_writes_nothing) {
    const way ways[] = {{"in main", language_discard_shader},
                        {"in a function", language_discard_shader_called},
                        {"a turn before", language_discard_shader_next_turn},
                        {"in a case", language_discard_shader_in_case}};
    expect_discards(ways, COUNT_OF(ways));
}

CASE(language, a_loop_that_only_a_discard_ends_is_finished) {
    const way ways[] = {{"before derivatives", language_discard_shader_endless},
                        {"with no derivative", language_discard_shader_plain}};
    expect_discards(ways, COUNT_OF(ways));
}
