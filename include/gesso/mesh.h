/* Meshes: geometry with its layout, kept where draws of different meshes can merge. */
#ifndef GESSO_MESH_H
#define GESSO_MESH_H

#include <gesso/base.h>

/* NORM formats reach the shader as floats; UINT and SINT ones as uint and int. */
typedef enum gesso_vertex_format {
    GESSO_VERTEX_NONE,
    GESSO_VERTEX_FLOAT,
    GESSO_VERTEX_FLOAT2,
    GESSO_VERTEX_FLOAT3,
    GESSO_VERTEX_FLOAT4,
    GESSO_VERTEX_UINT,
    GESSO_VERTEX_UINT2,
    GESSO_VERTEX_UINT3,
    GESSO_VERTEX_UINT4,
    GESSO_VERTEX_SINT,
    GESSO_VERTEX_SINT2,
    GESSO_VERTEX_SINT3,
    GESSO_VERTEX_SINT4,
    GESSO_VERTEX_HALF2,
    GESSO_VERTEX_HALF4,
    GESSO_VERTEX_UNORM8X4,
    GESSO_VERTEX_SNORM8X4,
    GESSO_VERTEX_UINT8X4,
    GESSO_VERTEX_SINT8X4,
    GESSO_VERTEX_UNORM16X2,
    GESSO_VERTEX_UNORM16X4,
    GESSO_VERTEX_SNORM16X2,
    GESSO_VERTEX_SNORM16X4,
    GESSO_VERTEX_UINT16X2,
    GESSO_VERTEX_UINT16X4,
    GESSO_VERTEX_SINT16X2,
    GESSO_VERTEX_SINT16X4,
    GESSO_VERTEX_UNORM10X3_2, /* x in the lowest bits */
    GESSO_VERTEX_FORMAT_COUNT
} gesso_vertex_format;

typedef struct gesso_vertex_attribute {
    gesso_vertex_format format;
    /* A multiple of 4. If every offset in a stream is 0, its attributes are packed in order. */
    uint32_t offset;
    uint32_t stream;
} gesso_vertex_attribute;

typedef struct gesso_vertex_stream {
    uint32_t stride;   /* a multiple of 4; default: up to the end of its last attribute */
    bool per_instance; /* its data always comes with the draw */
} gesso_vertex_stream;

/* A shader reads any subset of the attributes, by location. */
typedef struct gesso_vertex_layout {
    gesso_vertex_attribute attributes[GESSO_MAX_VERTEX_ATTRIBUTES];
    gesso_vertex_stream streams[GESSO_MAX_VERTEX_STREAMS];
} gesso_vertex_layout;

/* In a strip, an index with every bit set starts a new strip. */
typedef enum gesso_index_type {
    GESSO_INDEX_UINT16,
    GESSO_INDEX_UINT32,
    GESSO_INDEX_TYPE_COUNT
} gesso_index_type;

/*
 * A stream that is given no vertices here is supplied by each draw (gesso_draw_desc), so a mesh
 * with no data at all is the layout for plain, transient or compute-written buffers.
 */
typedef struct gesso_mesh_desc {
    gesso_vertex_layout layout;
    gesso_bytes vertices;                                    /* stream 0 */
    gesso_bytes more_vertices[GESSO_MAX_VERTEX_STREAMS - 1]; /* streams 1, 2 and 3 */
    gesso_bytes indices;                                     /* optional */
    gesso_index_type index_type;                             /* default UINT16 */
    const char *label;
} gesso_mesh_desc;

/*
 * Errors: ARGUMENT or LIMIT for a bad layout, SIZE unless the data is whole indices and the same
 * number of whole vertices in each stream, RANGE for an index past the last vertex.
 */
GESSO_API gesso_mesh gesso_mesh_create(const gesso_mesh_desc *desc);

/* Work that already uses it still runs. Errors: THREAD while other threads record. */
GESSO_API void gesso_mesh_destroy(gesso_mesh mesh);

/* Replaces whole vertices from `first` on, ordered as buffer.h says. Errors: SIZE, RANGE. */
GESSO_API bool gesso_mesh_write_vertices(gesso_mesh mesh, uint32_t stream, uint32_t first,
                                         gesso_bytes vertices);

/* Replaces whole indices from `first` on, ordered as buffer.h says. Errors: SIZE, RANGE. */
GESSO_API bool gesso_mesh_write_indices(gesso_mesh mesh, uint32_t first, gesso_bytes indices);

#endif
