/* The context's fixed state, with a copy of it, so that only what differs is set. */
#include "internal.h"

#include <string.h>

#define UNKNOWN UINT32_MAX

static gso_gl_fixed_state current;
static GLuint current_program;
static GLint stencil_reference;
static gesso_viewport current_viewport;
static gesso_color blend_constant;
/* A bit for each attachment of this pass that is left out of the draw buffers. */
static uint32_t left_out;

void gso_gl_forget_fixed_state(void) {
    memset(&current, 0xFF, sizeof current);
    /* All ones is also a NaN, which equals nothing. */
    memset(&current_viewport, 0xFF, sizeof current_viewport);
    memset(&blend_constant, 0xFF, sizeof blend_constant);
    current_program = UNKNOWN;
    /* Not every context has these, so gso_gl_reset_dialect_state turns off those that it has. */
    current.raster.clip_distances = 0;
    current.raster.sizes_points = GL_FALSE;
}

/* Notes the value that is about to be set, and tells whether it is new. */
static bool changes(uint32_t *known, uint32_t wanted) {
    bool differs = *known != wanted;
    *known = wanted;
    return differs;
}

static void enable(GLenum capability, uint32_t enabled) {
    if (enabled) {
        gso_gl.Enable(capability);
    } else {
        gso_gl.Disable(capability);
    }
}

static void set_switch(GLenum capability, uint32_t *known, uint32_t wanted) {
    if (changes(known, wanted)) {
        enable(capability, wanted);
    }
}

void gso_gl_use_program(GLuint name) {
    /* A deleted program keeps its name while it is in use, so no other can be taken for it. */
    if (changes(&current_program, name)) {
        gso_gl.UseProgram(name);
    }
}

static void set_raster(const gso_gl_raster *wanted) {
    gso_gl_raster *known = &current.raster;
    while (known->clip_distances < wanted->clip_distances) {
        gso_gl.Enable(GL_CLIP_DISTANCE0 + known->clip_distances++);
    }
    while (known->clip_distances > wanted->clip_distances) {
        gso_gl.Disable(GL_CLIP_DISTANCE0 + --known->clip_distances);
    }
    set_switch(GL_PROGRAM_POINT_SIZE, &known->sizes_points, wanted->sizes_points);
    set_switch(GL_CULL_FACE, &known->culled, wanted->culled);
    set_switch(GL_PRIMITIVE_RESTART_FIXED_INDEX, &known->restarts, wanted->restarts);
    set_switch(GL_SAMPLE_ALPHA_TO_COVERAGE, &known->alpha_to_coverage, wanted->alpha_to_coverage);
    if (wanted->culled && changes(&known->cull_face, wanted->cull_face)) {
        gso_gl.CullFace(wanted->cull_face);
    }
    if (changes(&known->front_face, wanted->front_face)) {
        gso_gl.FrontFace(wanted->front_face);
    }
    if (gso_gl.PolygonMode && changes(&known->polygon_mode, wanted->polygon_mode)) {
        gso_gl.PolygonMode(GL_FRONT_AND_BACK, wanted->polygon_mode);
    }
}

static void set_depth_bias(const gso_gl_depth *wanted) {
    gso_gl_depth *known = &current.depth;
    if (changes(&known->biased, wanted->biased)) {
        enable(GL_POLYGON_OFFSET_FILL, wanted->biased);
        if (gso_gl.PolygonMode) {
            enable(GL_POLYGON_OFFSET_LINE, wanted->biased); /* for triangles in wireframe */
        }
    }
    if (!wanted->biased ||
        (known->bias_slope == wanted->bias_slope && known->bias == wanted->bias &&
         known->bias_clamp == wanted->bias_clamp)) {
        return;
    }
    known->bias_slope = wanted->bias_slope;
    known->bias = wanted->bias;
    known->bias_clamp = wanted->bias_clamp;
    if (gso_gl.EXT_polygon_offset_clamp) {
        gso_gl.PolygonOffsetClampEXT(wanted->bias_slope, wanted->bias, wanted->bias_clamp);
    } else {
        gso_gl.PolygonOffset(wanted->bias_slope, wanted->bias);
    }
}

void gso_gl_set_depth_mask(uint32_t written) {
    if (changes(&current.depth.written, written)) {
        gso_gl.DepthMask((GLboolean)written);
    }
}

static void set_depth(const gso_gl_depth *wanted) {
    gso_gl_depth *known = &current.depth;
    set_switch(GL_DEPTH_TEST, &known->tested, wanted->tested);
    if (gso_gl.VERSION_4_3 || gso_gl.EXT_depth_clamp) {
        set_switch(GL_DEPTH_CLAMP, &known->clamped, wanted->clamped);
    }
    if (wanted->tested) {
        gso_gl_set_depth_mask(wanted->written);
        if (changes(&known->function, wanted->function)) {
            gso_gl.DepthFunc(wanted->function);
        }
    }
    set_depth_bias(wanted);
}

void gso_gl_set_stencil_mask(uint32_t bits) {
    if (changes(&current.stencil.write_mask, bits)) {
        gso_gl.StencilMask(bits);
    }
}

static void send_stencil_tests(void) {
    const gso_gl_stencil *known = &current.stencil;
    gso_gl.StencilFuncSeparate(GL_FRONT, known->front.function, stencil_reference,
                               known->read_mask);
    gso_gl.StencilFuncSeparate(GL_BACK, known->back.function, stencil_reference, known->read_mask);
}

static void set_stencil_ops(GLenum face, gso_gl_stencil_face *known,
                            const gso_gl_stencil_face *wanted) {
    if (known->on_fail != wanted->on_fail || known->on_depth_fail != wanted->on_depth_fail ||
        known->on_pass != wanted->on_pass) {
        gso_gl.StencilOpSeparate(face, wanted->on_fail, wanted->on_depth_fail, wanted->on_pass);
    }
    *known = *wanted;
}

static void set_stencil(const gso_gl_stencil *wanted) {
    gso_gl_stencil *known = &current.stencil;
    set_switch(GL_STENCIL_TEST, &known->tested, wanted->tested);
    if (!wanted->tested) {
        return;
    }
    bool tests_differ = changes(&known->read_mask, wanted->read_mask) ||
                        known->front.function != wanted->front.function ||
                        known->back.function != wanted->back.function;
    set_stencil_ops(GL_FRONT, &known->front, &wanted->front);
    set_stencil_ops(GL_BACK, &known->back, &wanted->back);
    if (tests_differ) {
        send_stencil_tests();
    }
    gso_gl_set_stencil_mask(wanted->write_mask);
}

void gso_set_stencil_reference(uint8_t reference) {
    if (stencil_reference == reference) {
        return;
    }
    /* OpenGL takes it with the tests, so while they are off it waits for the next that are set. */
    stencil_reference = reference;
    if (current.stencil.tested == GL_TRUE) {
        send_stencil_tests();
    } else {
        current.stencil.read_mask = UNKNOWN;
    }
}

/* Without indexed colour state, every attachment has that of the first. */
void gso_gl_set_color_mask(GLuint index, uint32_t channels) {
    if (!changes(&current.color[gso_gl.ColorMaski ? index : 0].write_mask, channels)) {
        return;
    }
    GLboolean red = (channels & GESSO_CHANNEL_R) != 0;
    GLboolean green = (channels & GESSO_CHANNEL_G) != 0;
    GLboolean blue = (channels & GESSO_CHANNEL_B) != 0;
    GLboolean alpha = (channels & GESSO_CHANNEL_A) != 0;
    if (gso_gl.ColorMaski) {
        gso_gl.ColorMaski(index, red, green, blue, alpha);
    } else {
        gso_gl.ColorMask(red, green, blue, alpha);
    }
}

static void set_color(GLuint index, const gso_gl_color *wanted) {
    gso_gl_color *known = &current.color[index];
    const gso_gl_blend *blend = &wanted->blend;
    gso_gl_set_color_mask(index, wanted->write_mask);
    if (changes(&known->blended, wanted->blended)) {
        if (wanted->blended) {
            gso_gl.Enablei(GL_BLEND, index);
        } else {
            gso_gl.Disablei(GL_BLEND, index);
        }
    }
    if (wanted->blended && memcmp(&known->blend, blend, sizeof *blend) != 0) {
        gso_gl.BlendFuncSeparatei(index, blend->color_source, blend->color_target,
                                  blend->alpha_source, blend->alpha_target);
        if (known->blend.color_op != blend->color_op || known->blend.alpha_op != blend->alpha_op) {
            gso_gl.BlendEquationSeparatei(index, blend->color_op, blend->alpha_op);
        }
        known->blend = *blend;
    }
}

static void leave_out(uint32_t attachments, uint32_t color_count) {
    GLenum buffers[GESSO_MAX_COLOR_TARGETS];
    if (changes(&left_out, attachments)) {
        for (uint32_t i = 0; i < color_count; i++) {
            buffers[i] = attachments >> i & 1 ? GL_NONE : GL_COLOR_ATTACHMENT0 + i;
        }
        gso_gl.DrawBuffers((GLsizei)color_count, buffers);
    }
}

void gso_gl_restore_draw_buffers(uint32_t color_count) {
    leave_out(0, color_count);
}

/* Without `independent_blend`, the attachments that are written at all have one state. */
static void set_shared_color(const gso_gl_color colors[], uint32_t count) {
    const gso_gl_color *wanted = colors;
    uint32_t unwritten = 0;
    for (uint32_t i = 0; i < count; i++) {
        unwritten |= (uint32_t)(colors[i].write_mask == 0) << i;
        wanted = colors[i].write_mask ? &colors[i] : wanted;
    }
    leave_out(wanted->write_mask ? unwritten : 0, count);

    gso_gl_color *known = &current.color[0];
    const gso_gl_blend *blend = &wanted->blend;
    gso_gl_set_color_mask(0, wanted->write_mask);
    set_switch(GL_BLEND, &known->blended, wanted->blended);
    if (wanted->blended && memcmp(&known->blend, blend, sizeof *blend) != 0) {
        gso_gl.BlendFuncSeparate(blend->color_source, blend->color_target, blend->alpha_source,
                                 blend->alpha_target);
        gso_gl.BlendEquationSeparate(blend->color_op, blend->alpha_op);
        known->blend = *blend;
    }
}

void gso_gl_set_fixed_state(const gso_gl_fixed_state *wanted, uint32_t color_count) {
    set_raster(&wanted->raster);
    set_depth(&wanted->depth);
    set_stencil(&wanted->stencil);
    if (!gso_gl.ColorMaski) {
        set_shared_color(wanted->color, color_count);
        return;
    }
    for (GLuint i = 0; i < color_count; i++) {
        set_color(i, &wanted->color[i]);
    }
}

/* Rows are stored from the top, so neither it nor the scissor needs turning over. */
void gso_set_viewport(const gesso_viewport *viewport) {
    gesso_viewport *known = &current_viewport;
    if (known->x != viewport->x || known->y != viewport->y || known->width != viewport->width ||
        known->height != viewport->height) {
        gso_gl.Viewport(viewport->x, viewport->y, viewport->width, viewport->height);
    }
    if (known->min_depth != viewport->min_depth ||
        known->max_depth.value != viewport->max_depth.value) {
        gso_gl.DepthRangef(viewport->min_depth, viewport->max_depth.value);
    }
    *known = *viewport;
}

void gso_set_blend_constant(const gesso_color *constant) {
    gesso_color *known = &blend_constant;
    if (known->r != constant->r || known->g != constant->g || known->b != constant->b ||
        known->a != constant->a) {
        *known = *constant;
        gso_gl.BlendColor(constant->r, constant->g, constant->b, constant->a);
    }
}
