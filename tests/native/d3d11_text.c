/* A shader that holds HLSL text, for the system's compiler. */
#include "harness/harness.h"

#include "d3d11_breakdown.glsl.h"
#include "d3d11_text.glsl.h"

CASE(d3d11_text, is_compiled_at_run_time_for_direct_and_merged_draws) {
    gesso_pipeline pipeline = make_pipeline(d3d11_text_shader);
    gesso_mesh square = square_mesh();
    gesso_texture target = make_target(GESSO_FORMAT_RG32_UINT, 1, 1);
    d3d11_text_draw data = {0};
    for (int draws = 1; draws <= 16; draws *= 16) {
        note("%d draws", draws);
        gesso_pass pass = begin_clearing(target);
        gesso_pipeline_activate(pass, pipeline);
        for (int i = 0; i < draws; i++) {
            gesso_draw(pass, square, GESSO_BYTES(data));
        }
        gesso_pass_end(pass);
        EXPECT_EQ(end_frame().api_draws, 1);

        enum { PASSED, FAILED_LINE };
        const uint32_t *result = read_texels(target, (gesso_region){0});
        EXPECT_EQ(result[PASSED], 14);
        EXPECT_EQ(result[FAILED_LINE], 0);
    }
}

CASE(d3d11_text, is_optimised_if_the_compiler_breaks_down_otherwise) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 1, 1);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(d3d11_breakdown_shader));
    draw_cover(pass, GESSO_NO_BYTES);
    EXPECT_PIXEL(end_and_read(pass, target), 0, 0, RGBA(255, 0, 0, 255));
}
