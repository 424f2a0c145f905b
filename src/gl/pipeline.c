/* Pipelines, which OpenGL lacks: each is its state, translated once for state.c to set. */
#include "context.h"
#include "internal.h"

static const GLenum modes[GESSO_TOPOLOGY_COUNT] = {
    [GESSO_TRIANGLES] = GL_TRIANGLES, [GESSO_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
    [GESSO_LINES] = GL_LINES,         [GESSO_LINE_STRIP] = GL_LINE_STRIP,
    [GESSO_POINTS] = GL_POINTS,
};

static const GLenum factors[GESSO_FACTOR_COUNT] = {
    [GESSO_FACTOR_ZERO] = GL_ZERO,
    [GESSO_FACTOR_ONE] = GL_ONE,
    [GESSO_FACTOR_SOURCE_COLOR] = GL_SRC_COLOR,
    [GESSO_FACTOR_ONE_MINUS_SOURCE_COLOR] = GL_ONE_MINUS_SRC_COLOR,
    [GESSO_FACTOR_SOURCE_ALPHA] = GL_SRC_ALPHA,
    [GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [GESSO_FACTOR_TARGET_COLOR] = GL_DST_COLOR,
    [GESSO_FACTOR_ONE_MINUS_TARGET_COLOR] = GL_ONE_MINUS_DST_COLOR,
    [GESSO_FACTOR_TARGET_ALPHA] = GL_DST_ALPHA,
    [GESSO_FACTOR_ONE_MINUS_TARGET_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    [GESSO_FACTOR_CONSTANT] = GL_CONSTANT_COLOR,
    [GESSO_FACTOR_ONE_MINUS_CONSTANT] = GL_ONE_MINUS_CONSTANT_COLOR,
    [GESSO_FACTOR_SECOND_COLOR] = GL_SRC1_COLOR,
    [GESSO_FACTOR_ONE_MINUS_SECOND_COLOR] = GL_ONE_MINUS_SRC1_COLOR,
    [GESSO_FACTOR_SECOND_ALPHA] = GL_SRC1_ALPHA,
    [GESSO_FACTOR_ONE_MINUS_SECOND_ALPHA] = GL_ONE_MINUS_SRC1_ALPHA,
};

static const GLenum blend_ops[GESSO_OP_COUNT] = {
    [GESSO_OP_ADD] = GL_FUNC_ADD,
    [GESSO_OP_SUBTRACT] = GL_FUNC_SUBTRACT,
    [GESSO_OP_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
    [GESSO_OP_MIN] = GL_MIN,
    [GESSO_OP_MAX] = GL_MAX,
};

static const GLenum stencil_ops[GESSO_STENCIL_OP_COUNT] = {
    [GESSO_STENCIL_KEEP] = GL_KEEP,
    [GESSO_STENCIL_ZERO] = GL_ZERO,
    [GESSO_STENCIL_REPLACE] = GL_REPLACE,
    [GESSO_STENCIL_INCREMENT] = GL_INCR,
    [GESSO_STENCIL_DECREMENT] = GL_DECR,
    [GESSO_STENCIL_INVERT] = GL_INVERT,
    [GESSO_STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP,
    [GESSO_STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP,
};

GLenum gso_gl_compare(gesso_compare compare) {
    static const GLenum functions[GESSO_COMPARE_COUNT] = {
        [GESSO_COMPARE_NONE] = GL_ALWAYS, [GESSO_NEVER] = GL_NEVER,
        [GESSO_LESS] = GL_LESS,           [GESSO_EQUAL] = GL_EQUAL,
        [GESSO_LESS_EQUAL] = GL_LEQUAL,   [GESSO_GREATER] = GL_GREATER,
        [GESSO_NOT_EQUAL] = GL_NOTEQUAL,  [GESSO_GREATER_EQUAL] = GL_GEQUAL,
        [GESSO_ALWAYS] = GL_ALWAYS,
    };
    return functions[compare];
}

static gso_gl_raster translate_raster(const gso_pipeline *pipeline) {
    return (gso_gl_raster){
        .culled = pipeline->cull != GESSO_CULL_NONE,
        .cull_face = pipeline->cull == GESSO_CULL_FRONT ? GL_FRONT : GL_BACK,
        /* OpenGL sees the picture upside down, and so every winding mirrored. */
        .front_face = pipeline->clockwise ? GL_CCW : GL_CW,
        .polygon_mode = pipeline->wireframe ? GL_LINE : GL_FILL,
        .restarts =
            pipeline->topology == GESSO_TRIANGLE_STRIP || pipeline->topology == GESSO_LINE_STRIP,
        .alpha_to_coverage = pipeline->alpha_to_coverage && pipeline->target.samples > 1,
        .clip_distances = pipeline->program->blob->clip_distances,
        .sizes_points = pipeline->program->blob->draws_sprites && !gso_gl_dialect.es,
    };
}

static gso_gl_depth translate_depth(const gesso_depth_state *depth) {
    return (gso_gl_depth){
        .tested = depth->test != GESSO_COMPARE_NONE,
        .function = gso_gl_compare(depth->test),
        .written = depth->write,
        .clamped = depth->clamp,
        .biased = depth->bias != 0 || depth->bias_slope != 0,
        .bias_slope = depth->bias_slope,
        .bias = (float)depth->bias,
        .bias_clamp = depth->bias_clamp,
    };
}

static gso_gl_stencil_face translate_face(const gesso_stencil_face *face) {
    return (gso_gl_stencil_face){
        .function = gso_gl_compare(face->test),
        .on_fail = stencil_ops[face->on_fail],
        .on_depth_fail = stencil_ops[face->on_depth_fail],
        .on_pass = stencil_ops[face->on_pass],
    };
}

static gso_gl_stencil translate_stencil(const gesso_stencil_state *stencil) {
    return (gso_gl_stencil){
        .tested = stencil->front.test != GESSO_COMPARE_NONE,
        .read_mask = (uint8_t)~stencil->ignored_bits,
        .write_mask = (uint8_t)~stencil->masked_bits,
        .front = translate_face(&stencil->front),
        .back = translate_face(&stencil->back),
    };
}

static gso_gl_color translate_color(const gso_color_state *color) {
    const gesso_blend *blend = &color->blend;
    return (gso_gl_color){
        .write_mask = color->write_mask,
        .blended = color->blended,
        .blend.color_source = factors[blend->color.source],
        .blend.color_target = factors[blend->color.target],
        .blend.color_op = blend_ops[blend->color.op],
        .blend.alpha_source = factors[blend->alpha.source],
        .blend.alpha_target = factors[blend->alpha.target],
        .blend.alpha_op = blend_ops[blend->alpha.op],
    };
}

bool gso_create_api_pipeline(gso_pipeline *pipeline) {
    gso_gl_fixed_state *fixed = &pipeline->api.fixed;
    pipeline->api.mode = modes[pipeline->topology];
    fixed->raster = translate_raster(pipeline);
    fixed->depth = translate_depth(&pipeline->depth);
    fixed->stencil = translate_stencil(&pipeline->stencil);
    for (uint32_t i = 0; i < pipeline->target.color_count; i++) {
        fixed->color[i] = translate_color(&pipeline->color[i]);
    }
    return true;
}

void gso_destroy_api_pipeline(gso_pipeline *pipeline) {
    (void)pipeline;
}
