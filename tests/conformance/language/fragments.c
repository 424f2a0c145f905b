/* GLSL in the fragment stage, which devices with no compute shaders have too. */
#include "harness/harness.h"

#include "language_fragment.glsl.h"
#include "language_interpolation.glsl.h"

static void run_checks(gesso_bytes shader, uint32_t count) {
    enum { CHECKS, FAILURES, LINE };
    language_fragment_report report = {0};
    language_fragment_draw data = {.numbers = {3, -7, 12, -1}};
    gesso_texture target = make_target(GESSO_FORMAT_RGBA32_UINT, 1, 1);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(shader));
    gesso_uniforms_set(pass, LANGUAGE_FRAGMENT_REPORT, GESSO_BYTES(report));
    draw_cover(pass, GESSO_BYTES(data));
    gesso_pass_end(pass);

    const uint32_t *result = read_texels(target, (gesso_region){0});
    EXPECT_EQ(result[CHECKS], count);
    if (result[FAILURES] > 0) {
        FAIL("%u checks failed, the last on line %u", result[FAILURES], result[LINE]);
    }
}

CASE(language, float_functions_in_a_fragment) {
    run_checks(language_fragment_shader, 50);
}

CASE(language, integer_functions_in_a_fragment) {
    run_checks(language_fragment_shader_integers, 29);
}

CASE(language, statements_in_a_fragment) {
    run_checks(language_fragment_shader_statements, 17);
}

CASE(language, noperspective_is_linear_on_the_screen) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(language_interpolation_shader));
    draw_cover(pass, GESSO_NO_BYTES);
    picture drawn = end_and_read(pass, target);
    for (int x = 0; x < SIDE; x++) {
        double across = (x + 0.5) / SIDE;
        double far_share = across / 2;
        double in_space = (across / 4) / (far_share / 4 + 1 - far_share);
        EXPECT_AREA_NEAR(drawn, AREA(x, 0, 1, SIDE),
                         RGBA(255 * across + 0.5, 255 * in_space + 0.5, 0, 255), 1);
    }
}
