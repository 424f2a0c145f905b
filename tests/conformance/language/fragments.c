/* GLSL in the fragment stage, which devices with no compute shaders have too. */
#include "self_checks.h"

#include "language_fragment.glsl.h"
#include "language_interpolation.glsl.h"

CASE(language, float_functions_in_a_fragment) {
    run_fragment_checks(begin_fragment_checks(language_fragment_shader), 50);
}

CASE(language, integer_functions_in_a_fragment) {
    run_fragment_checks(begin_fragment_checks(language_fragment_shader_integers), 29);
}

CASE(language, statements_in_a_fragment) {
    run_fragment_checks(begin_fragment_checks(language_fragment_shader_statements), 17);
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
