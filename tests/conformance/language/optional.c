/* What only some devices or backends let a shader do. The others refuse it by name. */
#include "self_checks.h"

#include "language_cube_images.comp.h"
#include "language_derivatives.glsl.h"
#include "language_early_store.glsl.h"
#include "language_gathers.glsl.h"
#include "language_half_slopes.glsl.h"
#include "language_halves.comp.h"
#include "language_integer_gathers.glsl.h"
#include "language_material.glsl.h"
#include "language_second_source.glsl.h"
#include "language_subgroups.comp.h"

#include <string.h>

static bool runs_on(const char *backend) {
    return strcmp(gesso_backend(), backend) == 0;
}

/* `is_built` is false on a backend that the shader's pragma leaves out. */
static bool is_refused(gesso_bytes shader, bool is_built, bool device_can, const char *words) {
    if (!is_built) {
        EXPECT(!device_can);
        EXPECT_REFUSED(GESSO_ERROR_SHADER, gesso_backend(), gesso_shader_create(shader).id);
    } else if (!device_can) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, words, gesso_shader_create(shader).id);
    }
    return !is_built || !device_can;
}

static picture look_up(gesso_bytes shader, gesso_texture texture, gesso_sampler_desc sampler) {
    sampler.min_filter = sampler.mag_filter = sampler.mip_filter = GESSO_FILTER_NEAREST;
    sampler.wrap_u = sampler.wrap_v = GESSO_WRAP_CLAMP;
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 2, 1);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(shader));
    gesso_texture_activate(pass, 0, texture, gesso_sampler_create(&sampler));
    draw_cover(pass, GESSO_NO_BYTES);
    return end_and_read(pass, target);
}

/* A gather gives the bottom left, bottom right, top right and top left texels. */
CASE(optional, a_shadow_gather_compares_four_depths) {
    uint32_t model = gesso_get_caps()->shader_model;
    if (is_refused(language_gathers_shader, true, model == 0 || model >= 50, "5.0 textureGather")) {
        return;
    }
    gesso_texture depths = make_target(GESSO_FORMAT_DEPTH32F, 2, 2);
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.depth.texture = depths});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){.depth.write = true}));
    draw_solid(pass, solid_at(AREA(SIDE / 2, 0, SIDE / 2, SIDE / 2), WHITE, 0.25F));
    gesso_pass_end(pass);
    picture drawn =
        look_up(language_gathers_shader, depths, (gesso_sampler_desc){.compare = GESSO_LESS});
    EXPECT_PIXEL(drawn, 0, 0, RGBA(255, 255, 0, 255));
    EXPECT_PIXEL(drawn, 1, 0, RGBA(255, 255, 0, 0));
}

CASE(optional, integers_can_be_gathered_and_sampled) {
    bool is_built = !runs_on("d3d11") && !runs_on("webgpu");
    if (is_refused(language_integer_gathers_shader, is_built, is_built, "")) {
        return;
    }
    const uint8_t texels[] = {1, 2, 3, 4, 11, 12, 13, 14, 21, 22, 23, 24, 31, 32, 33, 34};
    gesso_texture numbers = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_RGBA8_UINT, .width = 2, .height = 2, .data = GESSO_BYTES(texels)});
    picture drawn = look_up(language_integer_gathers_shader, numbers, (gesso_sampler_desc){0});
    EXPECT_PIXEL(drawn, 0, 0, RGBA(22, 32, 12, 2));
    EXPECT_PIXEL(drawn, 1, 0, RGBA(11, 12, 13, 14));
}

CASE(optional, fine_derivatives_differ_within_a_quad) {
    if (is_refused(language_derivatives_shader, !runs_on("gles"),
                   gesso_get_caps()->fine_derivatives, "fine derivatives")) {
        return;
    }
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 4, 4);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(language_derivatives_shader));
    draw_cover(pass, GESSO_NO_BYTES);
    picture wanted = blank_picture(4, 4, NOTHING);
    for (int i = 0; i < 16; i++) {
        int across = i / 4 * 20 + 10;
        int down = i % 4 * 20 + 10;
        paint(wanted, AREA(i % 4, i / 4, 1, 1), RGBA(across, down, across + down, 3 + 40 + 7));
    }
    EXPECT_PICTURE(end_and_read(pass, target), wanted);
}

CASE(optional, a_store_before_a_discard_stays) {
    if (is_refused(language_early_store_shader, true, gesso_get_caps()->fragment_writes, "")) {
        return;
    }
    uint32_t stored[2] = {0};
    gesso_buffer buffer = storage_buffer(sizeof stored);
    gesso_pass pass = begin_clearing(make_target(GESSO_FORMAT_RGBA8, 2, 1));
    gesso_pipeline_activate(pass, make_pipeline(language_early_store_shader));
    activate_storage(pass, LANGUAGE_EARLY_STORE_STORED, buffer);
    draw_cover(pass, GESSO_NO_BYTES);
    gesso_pass_end(pass);
    REQUIRE(gesso_buffer_read(buffer, 0, GESSO_OUTPUT(stored)));
    EXPECT_EQ(stored[0], 1);
    EXPECT_EQ(stored[1], 10);
}

static gesso_pipeline_desc blending(gesso_bytes shader, gesso_blend_factor source,
                                    gesso_blend_factor target) {
    return (gesso_pipeline_desc){.shader = gesso_shader_create(shader),
                                 .color[0].blend.color = {source, target, GESSO_OP_ADD}};
}

static picture blend_over_grey(gesso_pipeline_desc desc) {
    const language_second_source_draw data = {{1, 1, 1, 1}, {1, 0, 0.2F, 0.6F}};
    gesso_texture target = usual_target();
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .clear = color_of(0x64646464)}});
    gesso_pipeline_activate(pass, gesso_pipeline_create(&desc));
    draw_cover(pass, GESSO_BYTES(data));
    return end_and_read(pass, target);
}

CASE(optional, a_second_source_weighs_the_blend) {
    const gesso_bytes shader = language_second_source_shader;
    if (is_refused(shader, true, gesso_get_caps()->dual_source_blend, "dual-source")) {
        return;
    }
    gesso_pipeline_desc by_color =
        blending(shader, GESSO_FACTOR_SECOND_COLOR, GESSO_FACTOR_ONE_MINUS_SECOND_COLOR);
    gesso_pipeline_desc by_alpha =
        blending(shader, GESSO_FACTOR_ONE_MINUS_SECOND_ALPHA, GESSO_FACTOR_SECOND_ALPHA);
    /* Rounding may go either way in a blend. */
    EXPECT_FILLED_NEAR(blend_over_grey(by_color), RGBA(255, 100, 131, 193), 1);
    EXPECT_FILLED_NEAR(blend_over_grey(by_alpha), RGBA(162, 162, 162, 162), 1);
    EXPECT_FILLED(blend_over_grey(blending(shader, GESSO_FACTOR_ONE, GESSO_FACTOR_ZERO)), WHITE);

    const gesso_warm_desc two = {.color = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RGBA8}};
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "second one attachment 2",
                   gesso_pipeline_warm(gesso_pipeline_create(&by_color), &two));
    by_alpha.color[1] = by_alpha.color[0];
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "color[1] second", gesso_pipeline_create(&by_alpha).id);
}

CASE(optional, a_blend_by_a_second_source_needs_a_shader_with_one) {
    gesso_pipeline_desc desc =
        blending(language_material_shader, GESSO_FACTOR_ONE, GESSO_FACTOR_SECOND_ALPHA);
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "color[0] second language_material",
                   gesso_pipeline_create(&desc).id);
}

static gesso_texture images_of(gesso_texture_kind kind, uint32_t layers, gesso_bytes texels) {
    return gesso_texture_create(&(gesso_texture_desc){.kind = kind,
                                                      .format = GESSO_FORMAT_R32_UINT,
                                                      .width = 2,
                                                      .height = 2,
                                                      .layers = layers,
                                                      .data = texels,
                                                      .usage = GESSO_TEXTURE_STORAGE});
}

CASE_NEEDING(optional, a_cube_image_counts_its_faces_as_layers, COMPUTE) {
    uint32_t texels[12][4] = {0};
    for (uint32_t layer = 0; layer < 12; layer++) {
        texels[layer][1] = layer;
    }
    bool has_views = gesso_get_caps()->native_views;
    gesso_texture cube = images_of(GESSO_TEXTURE_CUBE, 0, GESSO_NO_BYTES);
    gesso_texture layers = images_of(GESSO_TEXTURE_ARRAY, 12, GESSO_BYTES(texels));
    gesso_pass pass = gesso_compute_begin(NULL);
    if (!has_views) {
        EXPECT_ERROR(GESSO_ERROR_UNSUPPORTED, "cube",
                     gesso_storage_image_activate(pass, 0, cube, 0));
        gesso_pass_end(pass);
        return;
    }
    gesso_pipeline_activate(pass, make_pipeline(language_cube_images_shader));
    gesso_storage_image_activate(pass, LANGUAGE_CUBE_IMAGES_CUBE, cube, 0);
    gesso_storage_image_activate(pass, LANGUAGE_CUBE_IMAGES_PLAIN, layers, 0);
    gesso_storage_image_activate(pass, LANGUAGE_CUBE_IMAGES_CUBES,
                                 images_of(GESSO_TEXTURE_ARRAY, 12, GESSO_BYTES(texels)), 0);
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    gesso_pass_end(pass);
    for (uint32_t face = 0; face < 6; face++) {
        const uint32_t *stored = read_texels(cube, (gesso_region){.layer = face});
        EXPECT_EQ(stored[1], 122200 + (6 + face) + face);
    }
}

CASE_NEEDING(optional, the_threads_of_a_subgroup_work_together, COMPUTE) {
    const language_subgroups_draw data = {.size = gesso_get_caps()->subgroup_size};
    if (!is_refused(language_subgroups_shader, runs_on("vulkan"), data.size, "subgroups")) {
        run_checks(gesso_compute_begin(NULL), language_subgroups_shader, 128 * 10,
                   GESSO_BYTES(data));
    }
}

CASE_NEEDING(optional, halves_have_sixteen_bits, COMPUTE) {
    if (!is_refused(language_halves_shader, runs_on("vulkan"), gesso_get_caps()->half_floats,
                    "16-bit floats")) {
        run_checks(gesso_compute_begin(NULL), language_halves_shader, 11, GESSO_NO_BYTES);
    }
}

CASE(optional, halves_have_derivatives) {
    if (is_refused(language_half_slopes_shader, runs_on("vulkan"), gesso_get_caps()->half_floats,
                   "16-bit floats")) {
        return;
    }
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(language_half_slopes_shader));
    draw_cover(pass, GESSO_NO_BYTES);
    EXPECT_FILLED(end_and_read(pass, target), RGBA(3, 20, 4, 3 + 4));
}
