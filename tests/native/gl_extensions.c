/* GESSO_GL_DISABLE. It and minimum_caps must hide all that they say. */
#include "gl_support.h"

#include <stdlib.h>
#include <string.h>

/* The backend's own functions. */
extern GladGLContext gso_gl;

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
    start_hiding("GL_ARB_clip GL_EXT_clip GL_EXT_polygon_offset_clamp_2");
    EXPECT(gesso_get_caps()->full_depth_precision);
    EXPECT(gesso_get_caps()->depth_bias_clamp);

    start_hiding(" GL_ARB_clip_control, GL_EXT_clip_control");
    EXPECT(!gesso_get_caps()->full_depth_precision);
    EXPECT(gesso_get_caps()->depth_bias_clamp);
}

CASE_WITH(gl_extensions, hidden_functions_are_null, .minimum_caps = true) {
    EXPECT(!gso_gl.ClipControl && !gso_gl.BufferStorage && !gso_gl.GetTextureSubImage);
    EXPECT(!gso_gl.GetGraphicsResetStatus && !gso_gl.PolygonOffsetClampEXT);
    /* OpenGL 4.3 has these, and so has OpenGL ES 3.2 or an extension that Mesa offers. */
    const bool present[] = {
        gso_gl.TextureView,     gso_gl.CopyImageSubData,
        gso_gl.ColorMaski,      gso_gl.DrawElementsInstancedBaseVertex,
        gso_gl.QueryCounter,    gso_gl.DrawArraysInstancedBaseInstance,
        gso_gl.ObjectLabel,     gso_gl.MultiDrawElementsIndirect,
        gso_gl.ProvokingVertex, gso_gl.PolygonMode,
    };
    for (size_t i = 0; i < COUNT_OF(present); i++) {
        note("function %zu", i);
        EXPECT_EQ(present[i], !is_es());
    }
}

CASE_WITHOUT_DEVICE(gl_extensions, all_can_be_hidden) {
    start_hiding("all");
    const gesso_caps *caps = gesso_get_caps();
    EXPECT(!caps->full_depth_precision && !caps->depth_bias_clamp);
    EXPECT_EQ(caps->multi_draw, !is_es());
    EXPECT_EQ(caps->max_anisotropy, 1);
    EXPECT(!gesso_format_query(GESSO_FORMAT_BC1).sample);
    EXPECT(!gesso_format_query(GESSO_FORMAT_ASTC_4X4).sample);
    EXPECT_EQ(gesso_format_query(GESSO_FORMAT_BC7).sample, !is_es());
    EXPECT(gesso_format_query(GESSO_FORMAT_ETC2_RGB8).sample);

    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, LEFT_HALF, RED);
    draw_area(pass, RIGHT_HALF, GREEN);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, GREEN);
}
