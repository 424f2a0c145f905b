/* Shaders that were written for Vulkan's clip space. */
#include "harness/harness.h"

#include "language_y_down.glsl.h"

CASE(language, y_can_point_down) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(language_y_down_shader));
    gesso_draw_with(pass, &(gesso_draw_desc){.count = GESSO_SET(6)});
    EXPECT_ONLY(end_and_read(pass, target), AREA(0, 0, SIDE / 2, SIDE / 2), GREEN, NOTHING);
}
