/* gesso_shader_replace. The tests of gesso::shaderc have the edits that it refuses. */
#include "harness/harness.h"

#include "language_interpolation.glsl.h"
#include "language_replaced.glsl.h"

/* Red on the left and green on the right, in draws that merge. */
static gesso_texture draw_halves(gesso_pipeline pipeline, gesso_mesh square) {
    const language_replaced_draw halves[] = {{{0, 0, 8, 16}, {1, 0, 0, 1}},
                                             {{8, 0, 8, 16}, {0, 1, 0, 1}}};
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, pipeline);
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        gesso_draw(pass, square, GESSO_BYTES(halves[i]));
    }
    gesso_pass_end(pass);
    return target;
}

static void expect_halves(gesso_texture target, rgba left, rgba right) {
    EXPECT_ONLY(read_picture(target), LEFT_HALF, left, right);
}

CASE(replacement, takes_effect_in_program_order_and_keeps_pipeline_state) {
    gesso_mesh square = square_mesh();
    gesso_shader shader = gesso_shader_create(language_replaced_shader);
    gesso_pipeline plain = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    gesso_pipeline masked = gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = shader, .color[0].masked_channels = GESSO_CHANNEL_G});
    gesso_pipeline unrelated = make_pipeline(language_replaced_shader);

    gesso_texture before = draw_halves(plain, square);
    REQUIRE(gesso_shader_replace(shader, language_replaced_shader_swizzled));
    gesso_texture swizzled = draw_halves(plain, square);
    gesso_texture first_masked = draw_halves(masked, square);
    REQUIRE(gesso_shader_replace(shader, language_replaced_shader_white));
    gesso_pipeline later = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    gesso_shader_destroy(shader);

    expect_halves(before, RED, GREEN);
    expect_halves(swizzled, GREEN, BLUE);
    expect_halves(first_masked, BLACK, BLUE);
    end_frame();
    REQUIRE(gesso_finish());
    expect_halves(draw_halves(plain, square), WHITE, WHITE);
    expect_halves(draw_halves(masked, square), MAGENTA, MAGENTA);
    EXPECT_EQ(end_frame().pipelines_built, 0);
    expect_halves(draw_halves(later, square), WHITE, WHITE);
    expect_halves(draw_halves(unrelated, square), RED, GREEN);
}

CASE(replacement, a_refusal_changes_nothing) {
    gesso_mesh square = square_mesh();
    gesso_shader shader = gesso_shader_create(language_replaced_shader);
    gesso_pipeline pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    gesso_bytes white = language_replaced_shader_white;
    gesso_texture before = draw_halves(pipeline, square);

    EXPECT_REFUSED(GESSO_ERROR_SHADER, "damaged",
                   gesso_shader_replace(shader, (gesso_bytes){white.data, white.size - 4}));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "gesso_shader_replace language_replaced Draw",
                   gesso_shader_replace(shader, language_interpolation_shader));
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "zero", gesso_shader_replace((gesso_shader){0}, white));
    gesso_pass pass = begin_clearing(usual_target());
    EXPECT_REFUSED(GESSO_ERROR_STATE, "pass", gesso_shader_replace(shader, white));
    gesso_pass_end(pass);

    expect_halves(before, RED, GREEN);
    expect_halves(draw_halves(pipeline, square), RED, GREEN);
}
