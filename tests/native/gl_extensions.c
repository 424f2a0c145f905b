/* GESSO_GL_DISABLE. The whole suite also runs under it; these check that it hides what it says. */
#include "harness/harness.h"

#include <stdlib.h>
#include <string.h>

static void start_hiding(const char *extensions) {
    const char *before = getenv("GESSO_GL_DISABLE");
    char *saved = before ? strdup(before) : NULL;
    setenv("GESSO_GL_DISABLE", extensions, 1);
    gesso_shutdown();
    bool started = gesso_init(&(gesso_desc){.ignore_leaks = true, .debug = true});
    unsetenv("GESSO_GL_DISABLE");
    if (saved) {
        setenv("GESSO_GL_DISABLE", saved, 1);
    }
    free(saved);
    REQUIRE(started);
}

CASE_WITHOUT_DEVICE(gl_extensions, names_are_matched_whole) {
    start_hiding("GL_ARB_clip GL_ARB_base_instance_2");
    EXPECT(gesso_get_caps()->full_depth_precision);
    EXPECT(gesso_get_caps()->multi_draw);

    start_hiding(" GL_ARB_clip_control, GL_ARB_base_instance");
    EXPECT(!gesso_get_caps()->full_depth_precision);
    EXPECT(!gesso_get_caps()->multi_draw);
    EXPECT(gesso_get_caps()->depth_bias_clamp);
}

CASE_WITHOUT_DEVICE(gl_extensions, all_can_be_hidden) {
    start_hiding("all");
    const gesso_caps *caps = gesso_get_caps();
    EXPECT(!caps->multi_draw && !caps->full_depth_precision && !caps->depth_bias_clamp);
    EXPECT_EQ(caps->max_anisotropy, 1);
    for (int format = GESSO_FORMAT_BC1; format < GESSO_FORMAT_COUNT; format++) {
        EXPECT(!gesso_format_query((gesso_format)format).sample);
    }

    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, LEFT_HALF, RED);
    draw_area(pass, RIGHT_HALF, GREEN);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, GREEN);
}
