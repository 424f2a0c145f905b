/* Pipelines: a shader with its fixed state. One serves every mesh layout and every target. */
#ifndef GESSO_PIPELINE_H
#define GESSO_PIPELINE_H

#include <gesso/format.h>

typedef enum gesso_topology {
    GESSO_TRIANGLES,
    GESSO_TRIANGLE_STRIP,
    GESSO_LINES,
    GESSO_LINE_STRIP,
    GESSO_POINTS,
    GESSO_TOPOLOGY_COUNT
} gesso_topology;

typedef enum gesso_cull {
    GESSO_CULL_NONE,
    GESSO_CULL_BACK,
    GESSO_CULL_FRONT,
    GESSO_CULL_COUNT
} gesso_cull;

typedef enum gesso_blend_factor {
    GESSO_FACTOR_DEFAULT, /* ONE for the source, ZERO for the target */
    GESSO_FACTOR_ZERO,
    GESSO_FACTOR_ONE,
    GESSO_FACTOR_SOURCE_COLOR,
    GESSO_FACTOR_ONE_MINUS_SOURCE_COLOR,
    GESSO_FACTOR_SOURCE_ALPHA,
    GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    GESSO_FACTOR_TARGET_COLOR,
    GESSO_FACTOR_ONE_MINUS_TARGET_COLOR,
    GESSO_FACTOR_TARGET_ALPHA,
    GESSO_FACTOR_ONE_MINUS_TARGET_ALPHA,
    GESSO_FACTOR_CONSTANT, /* see gesso_blend_constant_set */
    GESSO_FACTOR_ONE_MINUS_CONSTANT,
    GESSO_FACTOR_COUNT
} gesso_blend_factor;

typedef enum gesso_blend_op {
    GESSO_OP_ADD,
    GESSO_OP_SUBTRACT, /* source minus target */
    GESSO_OP_REVERSE_SUBTRACT,
    GESSO_OP_MIN, /* MIN and MAX ignore the factors */
    GESSO_OP_MAX,
    GESSO_OP_COUNT
} gesso_blend_op;

typedef struct gesso_blend_equation {
    gesso_blend_factor source;
    gesso_blend_factor target;
    gesso_blend_op op;
} gesso_blend_equation;

/* All zero is no blending. */
typedef struct gesso_blend {
    gesso_blend_equation color;
    gesso_blend_equation alpha; /* default: as `color` */
} gesso_blend;

/* Initialisers for the usual blends: `.color[0].blend = GESSO_BLEND_ALPHA`. */
/* clang-format off */
#define GESSO_BLEND_ALPHA \
    {{GESSO_FACTOR_SOURCE_ALPHA, GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA, GESSO_OP_ADD}, \
     {GESSO_FACTOR_ONE, GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA, GESSO_OP_ADD}}
#define GESSO_BLEND_PREMULTIPLIED \
    {{GESSO_FACTOR_ONE, GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA, GESSO_OP_ADD}, \
     {GESSO_FACTOR_ONE, GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA, GESSO_OP_ADD}}
#define GESSO_BLEND_ADDITIVE \
    {{GESSO_FACTOR_ONE, GESSO_FACTOR_ONE, GESSO_OP_ADD}, \
     {GESSO_FACTOR_ONE, GESSO_FACTOR_ONE, GESSO_OP_ADD}}
/* clang-format on */

typedef struct gesso_color_state {
    gesso_blend blend;
    /* GESSO_CHANNEL_ bits that are not written. Nor is a channel that the shader leaves out. */
    uint32_t masked_channels;
} gesso_color_state;

typedef struct gesso_depth_state {
    gesso_compare test;
    bool write;
    bool clamp;       /* clamps depth in place of clipping at the near and far planes */
    int32_t bias;     /* in the smallest steps that the format resolves; triangles only */
    float bias_slope; /* times the triangle's depth slope */
    float bias_clamp; /* the most that bias adds; default: no limit */
} gesso_depth_state;

typedef enum gesso_stencil_op {
    GESSO_STENCIL_KEEP,
    GESSO_STENCIL_ZERO,
    GESSO_STENCIL_REPLACE,
    GESSO_STENCIL_INCREMENT,
    GESSO_STENCIL_DECREMENT,
    GESSO_STENCIL_INVERT,
    GESSO_STENCIL_INCREMENT_WRAP,
    GESSO_STENCIL_DECREMENT_WRAP,
    GESSO_STENCIL_OP_COUNT
} gesso_stencil_op;

typedef struct gesso_stencil_face {
    gesso_compare test; /* of gesso_stencil_reference_set's value against the stored one */
    gesso_stencil_op on_fail, on_depth_fail, on_pass;
} gesso_stencil_face;

typedef struct gesso_stencil_state {
    gesso_stencil_face front;
    gesso_stencil_face back; /* default: as `front` */
    uint8_t ignored_bits;    /* left out of the test */
    uint8_t masked_bits;     /* not written */
} gesso_stencil_state;

/* A compute pipeline needs only `shader`. */
typedef struct gesso_pipeline_desc {
    gesso_shader shader;
    gesso_topology topology;
    gesso_cull cull;
    bool clockwise; /* front faces are counter-clockwise on screen unless this is set */
    bool wireframe;
    bool alpha_to_coverage; /* has no effect on a target with one sample */
    gesso_color_state color[GESSO_MAX_COLOR_TARGETS];
    gesso_depth_state depth;
    gesso_stencil_state stencil;
    const char *label; /* default: the shader's name */
} gesso_pipeline_desc;

/* One way in which a pipeline will be drawn. */
typedef struct gesso_warm_desc {
    gesso_mesh mesh; /* any with the layout; none for draws without geometry */
    gesso_format color[GESSO_MAX_COLOR_TARGETS];
    gesso_format depth;
    uint32_t samples; /* default 1 */
} gesso_warm_desc;

/* Errors: ARGUMENT, UNSUPPORTED, MISMATCH for a blend by an alpha that the shader leaves out. */
GESSO_API gesso_pipeline gesso_pipeline_create(const gesso_pipeline_desc *desc);

/* Work that already uses it still runs. Errors: THREAD while other threads record. */
GESSO_API void gesso_pipeline_destroy(gesso_pipeline pipeline);

/*
 * Builds now what the first such draw would build, so that no frame stalls on it. `desc` may be
 * NULL for a compute pipeline. Errors: MISMATCH, UNSUPPORTED, SHADER.
 */
GESSO_API bool gesso_pipeline_warm(gesso_pipeline pipeline, const gesso_warm_desc *desc);

#endif
