/* OpenGL's part of each object. Names and enums are plain integers, so that this needs no glad. */
#ifndef GSO_API_TYPES_H
#define GSO_API_TYPES_H

#include <gesso/base.h>

typedef struct api_buffer {
    uint32_t name;
    uint8_t *mapping; /* of a ring buffer, where the driver can keep it mapped */
    bool in_use;      /* the GPU has been asked to read or write it */
    bool exported;    /* the program can write it unseen */
    /* For OpenGL ES, whose host has to read some buffers. */
    struct gso_es_mirror *mirror;
    size_t written_to;
} api_buffer;

typedef struct api_texture {
    uint32_t name;
    uint32_t target;
    uint64_t unseen_writes; /* those that a resident handle would miss */
    uint8_t *mirror;        /* its texels, where OpenGL ES cannot give them back; or NULL */
} api_texture;

typedef struct api_view {
    uint32_t name; /* the texture's own, unless that cannot serve as it is */
    uint32_t target;
    uint32_t level;                  /* where the view starts within `name` */
    struct gso_gl_use *framebuffers; /* those that it is attached to */
    struct gso_gl_use *handles;      /* bindless, one for each sampler that it has met */
} api_view;

typedef struct api_sampler {
    uint32_t name;
    struct gso_gl_use *handles;
} api_sampler;

typedef struct api_download {
    uint32_t buffer;
    size_t row_pitch;
    size_t layer_size;
    bool filled; /* the latest read into it succeeded */
} api_download;

typedef struct api_program {
    uint32_t name;
    uint32_t shaders[3]; /* of its stages, for their logs */
    bool from_binary;
    bool counts_levels; /* it has a uniform at GSO_ESSL_LEVELS_LOCATION */
} api_program;

/*
 * Fixed state, as the arguments of the calls that set it. Every field is a 32-bit word in which
 * all ones is no legal value, so filling a copy with ones marks it as unknown.
 */
typedef struct gso_gl_raster {
    uint32_t culled, cull_face, front_face;
    uint32_t polygon_mode;
    uint32_t restarts;
    uint32_t alpha_to_coverage;
    uint32_t clip_distances; /* how many the vertex stage writes */
    uint32_t sizes_points;   /* always 0 on ES, where the vertex stage always does */
} gso_gl_raster;

typedef struct gso_gl_depth {
    uint32_t tested, function, written, clamped;
    uint32_t biased;
    float bias_slope, bias, bias_clamp;
} gso_gl_depth;

typedef struct gso_gl_stencil_face {
    uint32_t function;
    uint32_t on_fail, on_depth_fail, on_pass;
} gso_gl_stencil_face;

typedef struct gso_gl_stencil {
    uint32_t tested, read_mask, write_mask;
    gso_gl_stencil_face front, back;
} gso_gl_stencil;

typedef struct gso_gl_blend {
    uint32_t color_source, color_target, color_op;
    uint32_t alpha_source, alpha_target, alpha_op;
} gso_gl_blend;

typedef struct gso_gl_color {
    uint32_t write_mask, blended;
    gso_gl_blend blend;
} gso_gl_color;

typedef struct gso_gl_fixed_state {
    gso_gl_raster raster;
    gso_gl_depth depth;
    gso_gl_stencil stencil;
    gso_gl_color color[GESSO_MAX_COLOR_TARGETS];
} gso_gl_fixed_state;

typedef struct api_pipeline {
    uint32_t mode;
    gso_gl_fixed_state fixed;
} api_pipeline;

typedef struct api_query {
    uint32_t name;
    uint32_t clock_jumps; /* that had been seen when a timestamp was written */
} api_query;

typedef struct api_surface {
    struct gso_gl_window *window;
} api_surface;

#endif
