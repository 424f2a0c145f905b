/*
 * Drawing. Call gesso_draw once for each object: consecutive draws under the same state merge,
 * in order, and the picture does not change.
 *
 * `data` is the shader's push_constant block, and is copied. Every draw can fail with BINDING
 * (no pipeline, or an empty slot), SIZE (per-draw data or uniforms of the wrong size), MISMATCH
 * (a mesh, binding or target that does not fit the pipeline) and FEEDBACK (it samples a level and
 * layer that the pass draws to).
 */
#ifndef GESSO_DRAW_H
#define GESSO_DRAW_H

#include <gesso/buffer.h>
#include <gesso/mesh.h>

/* Where the vertices of a draw come from. All zero is none: the shader uses gl_VertexIndex. */
typedef struct gesso_geometry {
    gesso_mesh mesh;
    /* Each stream that the shader reads and the mesh does not hold. Offsets are multiples of 4. */
    gesso_buffer_range streams[GESSO_MAX_VERTEX_STREAMS];
    gesso_buffer_range indices;  /* in place of the mesh's own; the offset is whole indices */
    gesso_index_type index_type; /* of `indices`; default UINT16 */
} gesso_geometry;

typedef struct gesso_draw_desc {
    gesso_geometry geometry;
    uint32_t first;                 /* index, or vertex if there are no indices */
    gesso_optional_count count;     /* default: the rest */
    int32_t base_vertex;            /* added to each index */
    gesso_optional_count instances; /* default 1. A draw with instances of its own is not merged. */
    uint32_t first_instance;
    gesso_bytes data;
} gesso_draw_desc;

/* What an indirect buffer holds for a draw without indices. */
typedef struct gesso_draw_command {
    uint32_t count, instances, first, first_instance;
} gesso_draw_command;

/* What an indirect buffer holds for a draw with indices. */
typedef struct gesso_indexed_draw_command {
    uint32_t count, instances, first;
    int32_t base_vertex;
    uint32_t first_instance;
} gesso_indexed_draw_command;

typedef struct gesso_indirect_desc {
    gesso_geometry geometry;     /* a mesh with no data; indices from offset 0 of a plain buffer */
    gesso_buffer_range commands; /* tightly packed, from an offset that is a multiple of 4 */
    gesso_optional_count count;  /* default: as many as the range holds */
    gesso_bytes data;            /* the same for each command */
} gesso_indirect_desc;

/* Draws the whole mesh. */
GESSO_API void gesso_draw(gesso_pass pass, gesso_mesh mesh, gesso_bytes data);

/* The long form. More errors: RANGE, USAGE, ARGUMENT. */
GESSO_API void gesso_draw_with(gesso_pass pass, const gesso_draw_desc *desc);

/* Draws what a buffer says. More errors: RANGE, USAGE, ARGUMENT. */
GESSO_API void gesso_draw_indirect(gesso_pass pass, const gesso_indirect_desc *desc);

#endif
