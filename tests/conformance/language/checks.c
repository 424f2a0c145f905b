/* GLSL means the same after translation. Each shader holds its own checks: see checks.inc. */
#include "self_checks.h"

#include "language_floats.glsl.h"
#include "language_integers.glsl.h"
#include "language_layouts.comp.h"
#include "language_memory.glsl.h"
#include "language_statements.glsl.h"
#include "language_textures.glsl.h"

#include <string.h>

CASE_NEEDING(language, float_functions, COMPUTE) {
    run_checks(gesso_compute_begin(NULL), language_floats_shader, 50, GESSO_NO_BYTES);
}

CASE_NEEDING(language, integer_functions, COMPUTE) {
    language_integers_draw data = {.numbers = {3, -7, 12, -1}};
    run_checks(gesso_compute_begin(NULL), language_integers_shader, 29, GESSO_BYTES(data));
}

CASE_NEEDING(language, statements, COMPUTE) {
    run_checks(gesso_compute_begin(NULL), language_statements_shader, 17, GESSO_NO_BYTES);
}

CASE_NEEDING(language, blocks_and_atomics, COMPUTE) {
    language_memory_scene scene = {
        .weights = {{1}, {2}},
        .lights = {{.power = 3, .at = {4, 5}}, {.power = 6, .at = {7, 8}}},
        .turn = {1, 2, 0, 0, 3, 4, 0, 0, 5, 6},
        .lit = true,
    };
    struct {
        language_memory_source fixed;
        language_memory_source_element lights[2];
    } source = {.lights = {{.power = 1, .at = {2, 3}}, {.power = 4, .at = {5, 6}}}};
    gesso_buffer_range source_range = {storage_buffer(1024), GESSO_STORAGE_ALIGNMENT,
                                       GESSO_SET(sizeof source)};
    gesso_buffer_write(source_range.buffer, source_range.offset, GESSO_BYTES(source));
    gesso_buffer work =
        storage_buffer(sizeof(language_memory_work) + 3 * sizeof(language_memory_work_element));

    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_uniforms_set(pass, LANGUAGE_MEMORY_SCENE, GESSO_BYTES(scene));
    gesso_storage_activate(pass, LANGUAGE_MEMORY_SOURCE, source_range);
    gesso_storage_activate(pass, LANGUAGE_MEMORY_WORK, (gesso_buffer_range){.buffer = work});
    run_checks(pass, language_memory_shader, 11, GESSO_NO_BYTES);

    language_memory_work result;
    REQUIRE(gesso_buffer_read(work, 0, GESSO_OUTPUT(result)));
    EXPECT_EQ(result.swapped, -1);
    EXPECT_NEAR(result.turn[1], 4, 0); /* row-major: the first row's second column */
}

CASE_NEEDING(language, padded_and_short_buffers, COMPUTE) {
    static const uint32_t list[] = {0, 0, 0, 0, 5, 6};
    /* By std140, each bin and each column of the matrix has a row of its own. */
    static const struct {
        uint32_t bins[3][4];
        float columns[2][4];
    } zeros, wanted = {{{0, 4}, {0, 6}, {0, 6}}, {{1, 2}, {3, 4}}};
    gesso_buffer padded = storage_holding(GESSO_BYTES(zeros));
    gesso_pass pass = gesso_compute_begin(NULL);
    activate_storage(pass, LANGUAGE_LAYOUTS_PADDED, padded);
    activate_storage(pass, LANGUAGE_LAYOUTS_LIST, storage_holding(GESSO_BYTES(list)));
    run_checks(pass, language_layouts_shader, 3, GESSO_NO_BYTES);

    uint8_t seen[sizeof wanted];
    REQUIRE(gesso_buffer_read(padded, 0, GESSO_OUTPUT(seen)));
    EXPECT_BYTES(seen, &wanted, sizeof wanted);
}

static gesso_texture stencil_view(uint8_t value) {
    gesso_texture texture = make_target(GESSO_FORMAT_DEPTH24_STENCIL8, 1, 1);
    gesso_pass_end(gesso_pass_begin(
        &(gesso_pass_desc){.depth = {.texture = texture, .stencil_clear = value}}));
    return gesso_texture_view(
        &(gesso_view_desc){.texture = texture, .aspect = GESSO_ASPECT_STENCIL});
}

static void activate_shadow(gesso_pass pass, gesso_texture map) {
    gesso_sampler less =
        gesso_sampler_create(&(gesso_sampler_desc){.min_filter = GESSO_FILTER_NEAREST,
                                                   .mag_filter = GESSO_FILTER_NEAREST,
                                                   .compare = GESSO_LESS});
    gesso_texture_activate(pass, LANGUAGE_TEXTURES_SHADOW, map, less);
}

static gesso_texture shadow_map(void) {
    gesso_texture map = make_target(GESSO_FORMAT_DEPTH32F, 4, 4);
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0].texture = make_target(GESSO_FORMAT_RGBA8, 4, 4), .depth.texture = map});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){
                                      .depth = {.test = GESSO_ALWAYS, .write = true}}));
    draw_solid(pass, solid_at(AREA(12, 4, 4, 4), WHITE, 0.25F));
    gesso_pass_end(pass);
    return map;
}

CASE_NEEDING(language, textures_and_images, COMPUTE) {
    const float levels[] = {0, 1, 2, 3, 10, 11, 12, 13, 50, 51};
    const uint8_t texel[] = {1, 2, 3, 4};
    gesso_texture ramp = gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_R32F,
                                                                    .width = 4,
                                                                    .height = 2,
                                                                    .mips = 2,
                                                                    .manual_mips = true,
                                                                    .data = GESSO_BYTES(levels)});
    gesso_texture ramps =
        gesso_texture_view(&(gesso_view_desc){.texture = ramp, .kind = GESSO_TEXTURE_ARRAY});
    gesso_texture numbers = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_RGBA8_UINT, .width = 1, .height = 1, .data = GESSO_BYTES(texel)});
    gesso_texture stencil = stencil_view(7);
    gesso_texture shadow = shadow_map();
    gesso_texture plane = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_R32_SINT, .width = 5, .height = 3, .usage = GESSO_TEXTURE_STORAGE});
    gesso_texture pile =
        gesso_texture_create(&(gesso_texture_desc){.kind = GESSO_TEXTURE_ARRAY,
                                                   .width = 4,
                                                   .height = 8,
                                                   .layers = 6,
                                                   .mips = 2,
                                                   .usage = GESSO_TEXTURE_STORAGE});
    gesso_sampler nearest =
        gesso_sampler_create(&(gesso_sampler_desc){.min_filter = GESSO_FILTER_NEAREST,
                                                   .mag_filter = GESSO_FILTER_NEAREST,
                                                   .mip_filter = GESSO_FILTER_NEAREST});

    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_texture_activate(pass, LANGUAGE_TEXTURES_RAMP, ramp, nearest);
    gesso_texture_activate(pass, LANGUAGE_TEXTURES_RAMPS, ramps, nearest);
    gesso_texture_activate(pass, LANGUAGE_TEXTURES_NUMBERS, numbers, nearest);
    gesso_texture_activate(pass, LANGUAGE_TEXTURES_STENCIL, stencil, nearest);
    activate_shadow(pass, shadow);
    gesso_storage_image_activate(pass, LANGUAGE_TEXTURES_PLANE, plane, 0);
    gesso_storage_image_activate(pass, LANGUAGE_TEXTURES_PILE, pile, 1);
    if (gesso_get_caps()->image_atomics) {
        run_checks(pass, language_textures_shader_atomic, 19, GESSO_NO_BYTES);
        return;
    }
    bool is_built = strcmp(gesso_backend(), "webgpu") != 0;
    EXPECT_REFUSED(is_built ? GESSO_ERROR_UNSUPPORTED : GESSO_ERROR_SHADER,
                   is_built ? "image atomics" : "webgpu",
                   gesso_shader_create(language_textures_shader_atomic).id);
    run_checks(pass, language_textures_shader, 17, GESSO_NO_BYTES);
}
