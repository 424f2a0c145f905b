/**
 * @file
 * Pipelines: a shader with its blend, depth, stencil and other fixed state.
 *
 * A pipeline names no vertex layout and no target format. Gesso builds the API's own pipeline for
 * each combination when it is first drawn with, or in gesso_pipeline_warm.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_PIPELINE_H
#define GESSO_PIPELINE_H

#include <gesso/format.h>

/** How vertices are joined into primitives. */
typedef enum gesso_topology {
    GESSO_TRIANGLES = 0,      /**< Each three make a triangle. */
    GESSO_TRIANGLE_STRIP = 1, /**< Each makes a triangle with the two before it. */
    GESSO_LINES = 2,          /**< Each two make a line, one pixel wide. */
    GESSO_LINE_STRIP = 3,     /**< Each makes a line with the one before it. */
    GESSO_POINTS = 4,         /**< Each is one pixel, unless the shader draws sprites. */
    GESSO_TOPOLOGY_COUNT = 5  /**< The number of values above. */
} gesso_topology;

/** Which triangles are left out. gesso_pipeline_desc.clockwise says which side is the front. */
typedef enum gesso_cull {
    GESSO_CULL_NONE = 0,  /**< Both sides are drawn. */
    GESSO_CULL_BACK = 1,  /**< Only triangles that face the viewer are drawn. */
    GESSO_CULL_FRONT = 2, /**< Only triangles that face away are drawn. */
    GESSO_CULL_COUNT = 3  /**< The number of values above. */
} gesso_cull;

/**
 * What one side of a blend is multiplied by.
 *
 * The source is the shader's output, and the target is what the attachment holds already.
 *
 * The second source is the shader's `layout(location = 0, index = 1)` output. Its factors need
 * gesso_caps.dual_source_blend, and a pass with one colour attachment.
 */
typedef enum gesso_blend_factor {
    GESSO_FACTOR_DEFAULT = 0,                 /**< 1 for the source, and 0 for the target. */
    GESSO_FACTOR_ZERO = 1,                    /**< That side is left out. */
    GESSO_FACTOR_ONE = 2,                     /**< That side is taken as it is. */
    GESSO_FACTOR_SOURCE_COLOR = 3,            /**< `source`, channel by channel. */
    GESSO_FACTOR_ONE_MINUS_SOURCE_COLOR = 4,  /**< `1 - source`, channel by channel. */
    GESSO_FACTOR_SOURCE_ALPHA = 5,            /**< `source.a` */
    GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA = 6,  /**< `1 - source.a` */
    GESSO_FACTOR_TARGET_COLOR = 7,            /**< `target`, channel by channel. */
    GESSO_FACTOR_ONE_MINUS_TARGET_COLOR = 8,  /**< `1 - target`, channel by channel. */
    GESSO_FACTOR_TARGET_ALPHA = 9,            /**< `target.a` */
    GESSO_FACTOR_ONE_MINUS_TARGET_ALPHA = 10, /**< `1 - target.a` */
    GESSO_FACTOR_CONSTANT = 11,               /**< The colour of gesso_blend_constant_set. */
    GESSO_FACTOR_ONE_MINUS_CONSTANT = 12,     /**< 1 minus that colour. */
    GESSO_FACTOR_SECOND_COLOR = 13,           /**< `second`, channel by channel. */
    GESSO_FACTOR_ONE_MINUS_SECOND_COLOR = 14, /**< `1 - second`, channel by channel. */
    GESSO_FACTOR_SECOND_ALPHA = 15,           /**< `second.a` */
    GESSO_FACTOR_ONE_MINUS_SECOND_ALPHA = 16, /**< `1 - second.a` */
    GESSO_FACTOR_COUNT = 17                   /**< The number of values above. */
} gesso_blend_factor;

/** How the two sides of a blend are combined, after each is multiplied by its factor. */
typedef enum gesso_blend_op {
    GESSO_OP_ADD = 0,              /**< `source + target` */
    GESSO_OP_SUBTRACT = 1,         /**< `source - target` */
    GESSO_OP_REVERSE_SUBTRACT = 2, /**< `target - source` */
    GESSO_OP_MIN = 3,              /**< The lesser of the two. The factors are ignored. */
    GESSO_OP_MAX = 4,              /**< The greater of the two. The factors are ignored. */
    GESSO_OP_COUNT = 5             /**< The number of values above. */
} gesso_blend_op;

/** A blend of colour or of alpha. All zero replaces the target with the source. */
typedef struct gesso_blend_equation {
    gesso_blend_factor source; /**< Multiplies the shader's output. 0 means a factor of 1. */
    gesso_blend_factor target; /**< Multiplies what the attachment holds. 0 means a factor of 0. */
    gesso_blend_op op;         /**< 0 means add. */
} gesso_blend_equation;

/** How a shader's output is mixed into an attachment, in linear light. All zero is no blending. */
typedef struct gesso_blend {
    gesso_blend_equation color; /**< For red, green and blue. */
    gesso_blend_equation alpha; /**< For alpha. All zero means the same as `color`. */
} gesso_blend;

/* clang-format off */
/** Initialises a gesso_blend for ordinary transparency: `.color[0].blend = GESSO_BLEND_ALPHA`. */
#define GESSO_BLEND_ALPHA \
    {{GESSO_FACTOR_SOURCE_ALPHA, GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA, GESSO_OP_ADD}, \
     {GESSO_FACTOR_ONE, GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA, GESSO_OP_ADD}}

/** Initialises a gesso_blend for colours that have been multiplied by their alpha already. */
#define GESSO_BLEND_PREMULTIPLIED \
    {{GESSO_FACTOR_ONE, GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA, GESSO_OP_ADD}, \
     {GESSO_FACTOR_ONE, GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA, GESSO_OP_ADD}}

/** Initialises a gesso_blend that adds the output to the attachment, as for light or fire. */
#define GESSO_BLEND_ADDITIVE \
    {{GESSO_FACTOR_ONE, GESSO_FACTOR_ONE, GESSO_OP_ADD}, \
     {GESSO_FACTOR_ONE, GESSO_FACTOR_ONE, GESSO_OP_ADD}}
/* clang-format on */

/**
 * How one colour attachment is written. All zero replaces every channel that the shader outputs.
 */
typedef struct gesso_color_state {
    /** Zero means no blending. */
    gesso_blend blend;
    /**
     * GESSO_CHANNEL_ bits of the channels that are not written. Nor is one that the shader's output
     * lacks, such as the alpha of a `vec3`.
     */
    uint32_t masked_channels;
} gesso_color_state;

/** How depth is tested and written. All zero does neither. */
typedef struct gesso_depth_state {
    /** Compares a fragment's depth with the stored one. 0 means no test. */
    gesso_compare test;
    /** Stores the depth of each fragment that passes, or with no test of every fragment. */
    bool write;
    /**
     * Clamps depth instead of clipping at the near and far planes. It needs gesso_caps.depth_clamp.
     */
    bool clamp;
    /** Is added to a triangle's depth, in the smallest steps that the depth format resolves. */
    int32_t bias;
    /**
     * Is multiplied by the triangle's depth slope, and added too. Lines and points have no bias.
     */
    float bias_slope;
    /**
     * Limits the whole bias. 0 means no limit. Any other value needs gesso_caps.depth_bias_clamp.
     */
    float bias_clamp;
} gesso_depth_state;

/** What happens to the stored stencil value, which has 8 bits. */
typedef enum gesso_stencil_op {
    GESSO_STENCIL_KEEP = 0,           /**< It stays as it is. */
    GESSO_STENCIL_ZERO = 1,           /**< It becomes 0. */
    GESSO_STENCIL_REPLACE = 2,        /**< It becomes the value of gesso_stencil_reference_set. */
    GESSO_STENCIL_INCREMENT = 3,      /**< It goes up by 1, and stops at 255. */
    GESSO_STENCIL_DECREMENT = 4,      /**< It goes down by 1, and stops at 0. */
    GESSO_STENCIL_INVERT = 5,         /**< Its bits are flipped. */
    GESSO_STENCIL_INCREMENT_WRAP = 6, /**< It goes up by 1, and from 255 to 0. */
    GESSO_STENCIL_DECREMENT_WRAP = 7, /**< It goes down by 1, and from 0 to 255. */
    GESSO_STENCIL_OP_COUNT = 8        /**< The number of values above. */
} gesso_stencil_op;

/** The stencil test and operations for triangles that face one way. */
typedef struct gesso_stencil_face {
    /**
     * Compares the value of gesso_stencil_reference_set with the stored one. With 0, every fragment
     * passes.
     */
    gesso_compare test;
    /**
     * What happens if the stencil test fails, if it passes but the depth test fails, and if both
     * pass. 0 keeps the stored value.
     */
    gesso_stencil_op on_fail, on_depth_fail, on_pass;
} gesso_stencil_face;

/** How stencil is tested and written. All zero does neither. */
typedef struct gesso_stencil_state {
    gesso_stencil_face front; /**< For triangles that face the viewer. */
    gesso_stencil_face back;  /**< For those that face away. All zero means the same as `front`. */
    uint8_t ignored_bits;     /**< The bits that the test leaves out. 0 compares all eight. */
    uint8_t masked_bits;      /**< The bits that are not written. 0 writes all eight. */
} gesso_stencil_state;

enum {
    GESSO_MAX_CONSTANTS = 32 /**< The most specialisation constants in one shader. */
};

/** A value for one of a shader's `layout(constant_id = N)` constants. All zero sets none. */
typedef struct gesso_constant {
    /** Its name in the shader. The generated header has a macro for it, such as `LIT_LIGHTS`. */
    const char *name;
    /** It must fit the constant's type, so a `bool` takes only `true` or `false`. */
    double value;
} gesso_constant;

/**
 * How to make a pipeline. Only `shader` is needed, and a compute pipeline has no use for the
 * states.
 */
typedef struct gesso_pipeline_desc {
    /** It can be destroyed once the pipeline is made. */
    gesso_shader shader;
    /** 0 means a list of triangles. */
    gesso_topology topology;
    /** 0 draws both sides. */
    gesso_cull cull;
    /** Front faces are clockwise on screen. Otherwise they are counter-clockwise. */
    bool clockwise;
    /** Draws only the edges of triangles. It needs gesso_caps.wireframe. */
    bool wireframe;
    /**
     * The alpha of output 0 decides how many samples are covered. It has no effect on a target with
     * one sample.
     */
    bool alpha_to_coverage;
    /** For each colour attachment. Zero writes it without blending. */
    gesso_color_state color[GESSO_MAX_COLOR_TARGETS];
    /** Zero neither tests nor writes depth. */
    gesso_depth_state depth;
    /** Zero neither tests nor writes stencil. */
    gesso_stencil_state stencil;
    /** Names it in errors. NULL means the shader's name. */
    const char *label;
    /**
     * Specialisation constants, as in `{{LIT_LIGHTS, 4}, {LIT_FOG, true}}`. Those that are left out
     * keep the values that the shader gives them.
     */
    gesso_constant constants[GESSO_MAX_CONSTANTS];
} gesso_pipeline_desc;

/** One way in which a pipeline will be drawn: a vertex layout, and the attachments of a pass. */
typedef struct gesso_warm_desc {
    /** Any mesh with the layout. Zero is for draws with no mesh. */
    gesso_mesh mesh;
    /** The format of each colour attachment. 0 means none. */
    gesso_format color[GESSO_MAX_COLOR_TARGETS];
    /** The format of the depth attachment. 0 means none. */
    gesso_format depth;
    /** Of the attachments. 0 means 1. */
    uint32_t samples;
    /** Returns at once, and builds it meanwhile. This is always so off the device thread. */
    bool background;
} gesso_warm_desc;

/**
 * Makes a pipeline.
 *
 * Errors:
 * - GESSO_ERROR_ARGUMENT for a `bias_slope` or `bias_clamp` that is not finite, or a constant that
 *   is given twice.
 * - GESSO_ERROR_UNSUPPORTED for wireframe, depth clamp or bias clamp on a device that lacks it.
 * - GESSO_ERROR_MISMATCH if colour is blended by the source's alpha, and the shader's output has
 *   none, or by a second source that the shader lacks. Also if the shader has no constant of a
 *   name, or the value does not fit its type.
 * - GESSO_ERROR_RANGE if a constant is the length of an array, and is given a value below 1 or
 *   above the shader's own.
 *
 * Threads: any.
 */
GESSO_API gesso_pipeline gesso_pipeline_create(const gesso_pipeline_desc *desc);

/**
 * Destroys a pipeline. Work that already uses it still runs.
 *
 * Threads: any.
 */
GESSO_API void gesso_pipeline_destroy(gesso_pipeline pipeline);

/**
 * Builds now what the first such draw would build, so that no frame stalls on the driver's
 * compiler.
 *
 * `desc` may be NULL for a compute pipeline.
 *
 * In the background, the work runs on Gesso's threads or on the driver's, and each gesso_frame_end
 * or gesso_poll moves it on. gesso_finish waits for it. An OpenGL driver that has no such threads
 * compiles about one shader in each of those calls. An error of the driver's is then reported
 * later, perhaps on another thread. A draw that comes too early is right, but waits.
 *
 * Errors:
 * - GESSO_ERROR_ARGUMENT if `desc` has no attachment, or a gap among its colour formats.
 * - GESSO_ERROR_MISMATCH if the mesh or the formats do not fit the pipeline.
 * - GESSO_ERROR_UNSUPPORTED if the device cannot draw to those formats with that many samples, or
 *   as gesso_caps.independent_blend says.
 * - GESSO_ERROR_LIMIT for more colour formats than gesso_caps.max_color_targets.
 * - GESSO_ERROR_SHADER if the driver cannot compile the shader.
 *
 * Threads: any.
 */
GESSO_API bool gesso_pipeline_warm(gesso_pipeline pipeline, const gesso_warm_desc *desc);

/**
 * Returns true unless gesso_pipeline_warm is still at work on the pipeline in the background.
 *
 * Threads: any.
 */
GESSO_API bool gesso_pipeline_ready(gesso_pipeline pipeline);

#endif
