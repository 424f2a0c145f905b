/* textureGather, of each format and through views, and with a comparison. */
#include "gathered_far.glsl.h"
#include "gathered_floats.glsl.h"
#include "gathered_integers.glsl.h"
#include "gathered_shadows.glsl.h"
#include "support/depth.h"
#include "support/model.h"

#include <string.h>

static void skip_without_gathers(void) {
    uint32_t level = gesso_get_caps()->shader_model;
    if (level != 0 && level < 50) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "5.0 textureGather",
                       gesso_shader_create(gathered_floats_shader).id);
        SKIP("the device gathers only red, or nothing");
    }
}

static picture gather(gesso_bytes shader, gesso_texture texture, gesso_compare compare,
                      gesso_bytes data) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 1, 1);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(shader));
    gesso_texture_activate(
        pass, 0, texture,
        gesso_sampler_create(&(gesso_sampler_desc){NEAREST_FILTERS, .compare = compare}));
    draw_cover(pass, data);
    return end_and_read(pass, target);
}

/* The texture is 8 by 4. */
static void expect_gathers(gesso_texture texture, gesso_format_type type) {
    gesso_bytes shader = shader_by_type(type, gathered_floats_shader, gathered_integers_shader,
                                        gathered_integers_shader_signed);
    bool named_by_pragma = strstr("gl gles vulkan", gesso_backend());
    if (shader.data != gathered_floats_shader.data && !named_by_pragma) {
        EXPECT_REFUSED(GESSO_ERROR_SHADER, gesso_backend(), gesso_shader_create(shader).id);
        return;
    }
    EXPECT_FILLED(gather(shader, texture, GESSO_COMPARE_NONE, GESSO_NO_BYTES), WHITE);
}

CASE(gathers, give_each_channel_of_each_format) {
    skip_without_gathers();
    for (gesso_format format = 1; format < GESSO_FORMAT_COUNT; format++) {
        const gesso_format_info *info = gesso_format_describe(format);
        if (visit_format(format) && !info->depth && info->block_width <= 4) {
            const gesso_texture_desc desc = {.format = format, .width = 8, .height = 4};
            expect_gathers(top_filled_model(desc, format).texture, info->type);
        }
    }
}

CASE(gathers, see_the_level_layer_and_swizzle_of_a_view) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RG8,
                                           GESSO_FORMAT_RGBA8_UINT, GESSO_FORMAT_RGBA8_SINT};
    skip_without_gathers();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        visit_format(formats[i]);
        const gesso_texture_desc desc = {.kind = GESSO_TEXTURE_ARRAY,
                                         .format = formats[i],
                                         .width = 16,
                                         .height = 8,
                                         .layers = 2,
                                         .mips = 3};
        gesso_texture view = gesso_texture_view(&(gesso_view_desc){
            .texture = filled_model(desc, 1).texture,
            .kind = GESSO_TEXTURE_2D,
            .first_level = 1,
            .first_layer = 1,
            .swizzle = {GESSO_SWIZZLE_G, GESSO_SWIZZLE_ONE, GESSO_SWIZZLE_R, GESSO_SWIZZLE_ZERO}});
        expect_gathers(view, gesso_format_describe(formats[i])->type);
    }
}

/* Two draws with a per_draw texture take the merged path. */
static void expect_far_gathers(gesso_bytes shader, uint32_t slot, gesso_texture_desc desc) {
    const gathered_far_draw halves[] = {{.offset = {1, -1}}, {.offset = {-33, 12}}};
    desc.width = 100;
    desc.height = 30;
    for (uint32_t last = 0; last < COUNT_OF(halves); last++) {
        gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 1, 1);
        const gesso_texture textures[] = {top_filled_model(desc, 1).texture,
                                          top_filled_model(desc, 2).texture};
        gesso_pass pass = begin_clearing(target);
        gesso_pipeline_activate(pass, kept_pipeline(shader));
        for (uint32_t i = 0; i <= last; i++) {
            gesso_texture_activate(pass, slot, textures[i], GESSO_DEFAULT_SAMPLER);
            draw_cover(pass, GESSO_BYTES(halves[i]));
        }
        EXPECT_FILLED(end_and_read(pass, target), WHITE);
    }
}

CASE_NEEDING(gathers, take_an_offset_that_is_long_or_variable_or_one_of_four, SHADER_MODEL_4_1) {
    expect_far_gathers(gathered_far_shader, GATHERED_FAR_SOURCE, (gesso_texture_desc){0});
    expect_far_gathers(gathered_far_shader_array, GATHERED_FAR_LAYERS,
                       (gesso_texture_desc){.kind = GESSO_TEXTURE_ARRAY, .layers = 2});
}

static picture compare(gesso_bytes shader, gesso_texture depths, float layer, float depth) {
    const gathered_shadows_draw data = {.layer = layer, .depth = depth, .turns = 2};
    return gather(shader, depths, GESSO_LESS, GESSO_BYTES(data));
}

/* A gather's last texel is the top left one, and of the four only that is near. */
CASE(gathers, compare_in_a_layer_or_a_face_and_in_either_stage) {
    static const gesso_format formats[] = {GESSO_FORMAT_DEPTH16, GESSO_FORMAT_DEPTH32F,
                                           GESSO_FORMAT_DEPTH24_STENCIL8};
    const rgba step = RGBA(255, 255, 255, 0);
    skip_without_gathers();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        visit_format(formats[i]);
        gesso_texture layers = make_depth_layers(GESSO_TEXTURE_ARRAY, formats[i], 3);
        gesso_texture cube = make_depth_layers(GESSO_TEXTURE_CUBE, formats[i], GESSO_CUBE_FACES);
        draw_depth_step(layers, 0, 2);
        draw_depth_step(cube, 0, 5);
        EXPECT_FILLED(compare(gathered_shadows_shader, layers, 2, 0.5F), step);
        EXPECT_FILLED(compare(gathered_shadows_shader, layers, 2, 0.125F), WHITE);
        EXPECT_FILLED(compare(gathered_shadows_shader, layers, 1, 0.125F), NOTHING);
        EXPECT_FILLED(compare(gathered_shadows_shader_in_vertex, layers, 2, 0.5F), step);
        EXPECT_FILLED(compare(gathered_shadows_shader_cube, cube, 0, 0.5F), step);
    }
}
