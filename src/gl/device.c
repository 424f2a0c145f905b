/* The device: a context, in the state that gives Gesso's conventions. */
#include "context.h"
#include "internal.h"

/* One serves every pipeline, so that bound buffers survive a change of vertex input. */
static GLuint vertex_array;

static void reset_switches(void) {
    static const GLenum off[] = {
        GL_DITHER,      GL_RASTERIZER_DISCARD, GL_SAMPLE_COVERAGE,
        GL_SAMPLE_MASK, GL_SCISSOR_TEST, /* it is on only among the draws that need it */
    };
    for (size_t i = 0; i < GSO_COUNT_OF(off); i++) {
        gso_gl.Disable(off[i]);
    }
}

/* Texels travel tightly packed and unchanged. */
static void reset_transfers(void) {
    static const GLenum zero[] = {
        GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,     GL_UNPACK_IMAGE_HEIGHT,
        GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SKIP_PIXELS,
    };
    for (size_t i = 0; i < GSO_COUNT_OF(zero); i++) {
        gso_gl.PixelStorei(zero[i], 0);
    }
    gso_gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    gso_gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    gso_gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gso_gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void gso_gl_reset_state(void) {
    reset_switches();
    reset_transfers();
    gso_gl_reset_dialect_state();
    gso_gl.LineWidth(1);
    gso_gl.BindSampler(GSO_GL_EDITING_UNIT, 0);
    if (gso_gl.ClipControl) {
        /* Shaders turn the picture over themselves, so that one winding serves every driver. */
        gso_gl.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
    gso_gl.BindVertexArray(vertex_array);

    gso_gl_forget_fixed_state();
    gso_gl_forget_texture_unit();
    gso_gl_forget_vertex_input();
    gso_gl_deactivate_all();
}

void gso_gl_deactivate_all(void) {
    gso_gl_deactivate_bindings();
    gso_gl_deactivate_vertices();
    gso_gl_drawing = (gso_gl_draw_state){0};
}

bool gso_create_api_device(const gesso_desc *desc, gso_device_info *info) {
    if (!gso_gl_take_context() || !gso_gl_load()) {
        return false;
    }
    gso_gl_start_debugging(desc->debug);
    gso_gl_find_quirks();
    gso_gl_describe_device(desc->minimum_caps, info);
    gso_gl.GenVertexArrays(1, &vertex_array);
    gso_gl_reset_state();
    return true;
}

void gso_destroy_api_device(void) {
    gso_gl_release_fences();
    gso_gl_release_command_copies();
    gso_gl_release_dialect();
    gso_gl.UseProgram(0);
    gso_gl.DeleteVertexArrays(1, &vertex_array);
}
