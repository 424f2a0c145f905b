/* What a shader can use once it names its backends. The others refuse it by name. */
#include "harness/harness.h"

#include "language_level_query.glsl.h"
#include "language_shadow_levels.glsl.h"

#include <string.h>

static bool runs_on(const char *backend) {
    return strcmp(gesso_backend(), backend) == 0;
}

static void expect_refusal(gesso_bytes shader) {
    EXPECT_REFUSED(GESSO_ERROR_SHADER, gesso_backend(), gesso_shader_create(shader).id);
}

static picture cover_with(gesso_bytes shader, gesso_texture texture, gesso_sampler_desc sampler) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 2, 2);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(shader));
    gesso_texture_activate(pass, 0, texture, gesso_sampler_create(&sampler));
    draw_cover(pass, GESSO_NO_BYTES);
    return end_and_read(pass, target);
}

CASE(language, the_level_of_a_lookup_can_be_asked) {
    if (!runs_on("gl") && !runs_on("vulkan")) {
        expect_refusal(language_level_query_shader);
        return;
    }
    gesso_texture map =
        gesso_texture_create(&(gesso_texture_desc){.width = 8, .height = 8, .mips = 2});
    picture drawn = cover_with(language_level_query_shader, map, (gesso_sampler_desc){0});
    /* Level 2 is wanted, and level 1 is the last. */
    EXPECT_AREA(drawn, AREA(1, 0, 1, 2), RGBA(50, 100, 0, 255));
    EXPECT_AREA(drawn, AREA(0, 0, 1, 2), NOTHING);
}

CASE(language, a_shadow_lookup_can_choose_its_level) {
    if (runs_on("d3d11") || runs_on("webgpu")) {
        expect_refusal(language_shadow_levels_shader);
        return;
    }
    gesso_texture depths =
        gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_DEPTH32F,
                                                   .width = 2,
                                                   .height = 2,
                                                   .mips = 2,
                                                   .manual_mips = true,
                                                   .usage = GESSO_TEXTURE_TARGET});
    for (uint32_t mip = 0; mip < 2; mip++) {
        gesso_pass_end(gesso_pass_begin(&(gesso_pass_desc){
            .depth = {.texture = depths, .level = mip, .clear = GESSO_SET((float)mip)}}));
    }
    gesso_sampler_desc less = {.min_filter = GESSO_FILTER_NEAREST,
                               .mag_filter = GESSO_FILTER_NEAREST,
                               .mip_filter = GESSO_FILTER_NEAREST,
                               .compare = GESSO_LESS};
    EXPECT_FILLED(cover_with(language_shadow_levels_shader, depths, less), CYAN);
}
