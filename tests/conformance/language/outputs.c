/* What a stage's outputs hold where it does not set them. */
#include "harness/harness.h"

#include "language_outputs.glsl.h"

static const language_outputs_draw data = {.one = 1};

static void draw_over_white(gesso_bytes shader, picture *drawn, size_t count) {
    gesso_pass_desc desc = {0};
    for (size_t i = 0; i < count; i++) {
        desc.color[i] = (gesso_color_attachment){usual_target(), .clear = color_of(WHITE)};
    }
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_pipeline_activate(pass, make_pipeline(shader));
    draw_cover(pass, GESSO_BYTES(data));
    gesso_pass_end(pass);
    for (size_t i = 0; i < count; i++) {
        drawn[i] = read_picture(desc.color[i].texture);
    }
}

CASE(language, unset_parts_of_outputs_are_zero) {
    picture drawn[3];
    draw_over_white(language_outputs_shader, drawn, 3);
    EXPECT_ONLY(drawn[0], LEFT_HALF, RED, NOTHING);
    EXPECT_FILLED(drawn[1], RGBA(0, 255, 0, 0));
    EXPECT_FILLED(drawn[2], RGBA(0, 0, 255, 0));
    if (device_has(UNWRITTEN_TARGETS)) {
        draw_over_white(language_outputs_shader_unmentioned, drawn, 2);
        EXPECT_ONLY(drawn[0], LEFT_HALF, RED, NOTHING);
        EXPECT_FILLED(drawn[1], WHITE);
    }
}

CASE(language, unset_depth_is_the_fragments_own) {
    gesso_texture target = usual_target();
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0].texture = target,
                           .depth.texture = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE)});
    gesso_pipeline_activate(pass, gesso_pipeline_create(&(gesso_pipeline_desc){
                                      .shader = gesso_shader_create(language_outputs_shader_depth),
                                      .depth = {.test = GESSO_LESS, .write = true}}));
    draw_cover(pass, GESSO_BYTES(data));
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){.depth.test = GESSO_LESS}));
    draw_solid(pass, solid_at(WHOLE, GREEN, 0.49F));
    draw_solid(pass, solid_at(WHOLE, BLUE, 0.51F));
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, GREEN);
}

CASE_NEEDING(language, an_unset_sample_mask_keeps_every_sample, MULTISAMPLING | SHADER_MODEL_4_1) {
    if (!gesso_get_caps()->sample_variables) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "gl_SampleMask",
                       gesso_shader_create(language_outputs_shader_mask).id);
        return;
    }
    gesso_texture resolved = usual_target();
    gesso_texture samples = gesso_texture_create(&(gesso_texture_desc){
        .width = SIDE, .height = SIDE, .samples = 4, .usage = GESSO_TEXTURE_TARGET});
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0] = {samples, .resolve.texture = resolved}});
    gesso_pipeline_activate(pass, make_pipeline(language_outputs_shader_mask));
    draw_cover(pass, GESSO_BYTES(data));
    EXPECT_ONLY(end_and_read(pass, resolved), RIGHT_HALF, RED, NOTHING);
}

CASE_NEEDING(language, the_sample_mask_holds_for_one_sample_too, SHADER_MODEL_4_1) {
    if (!gesso_get_caps()->sample_variables) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "gl_SampleMask",
                       gesso_shader_create(language_outputs_shader_mask).id);
        return;
    }
    picture drawn;
    draw_over_white(language_outputs_shader_mask, &drawn, 1);
    EXPECT_ONLY(drawn, RIGHT_HALF, RED, WHITE);
}
