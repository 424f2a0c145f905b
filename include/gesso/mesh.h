/**
 * @file
 * Meshes: vertices and indices, with their layout.
 *
 * Gesso keeps meshes together in shared buffers, so that draws of different meshes with the same
 * layout and index type can merge. A stream is one array of vertex data, like a vertex buffer
 * binding. Most meshes interleave all their attributes in stream 0.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_MESH_H
#define GESSO_MESH_H

#include <gesso/base.h>

/** How an attribute is stored, and what a shader receives. */
typedef enum gesso_vertex_format {
    GESSO_VERTEX_NONE = 0,       /**< There is no attribute at this location. */
    GESSO_VERTEX_FLOAT = 1,      /**< One 32-bit float. */
    GESSO_VERTEX_FLOAT2 = 2,     /**< Two 32-bit floats, as a `vec2`. */
    GESSO_VERTEX_FLOAT3 = 3,     /**< Three 32-bit floats, as a `vec3`. */
    GESSO_VERTEX_FLOAT4 = 4,     /**< Four 32-bit floats, as a `vec4`. */
    GESSO_VERTEX_UINT = 5,       /**< One `uint32_t`, as a `uint`. */
    GESSO_VERTEX_UINT2 = 6,      /**< Two `uint32_t`, as a `uvec2`. */
    GESSO_VERTEX_UINT3 = 7,      /**< Three `uint32_t`, as a `uvec3`. */
    GESSO_VERTEX_UINT4 = 8,      /**< Four `uint32_t`, as a `uvec4`. */
    GESSO_VERTEX_SINT = 9,       /**< One `int32_t`, as an `int`. */
    GESSO_VERTEX_SINT2 = 10,     /**< Two `int32_t`, as an `ivec2`. */
    GESSO_VERTEX_SINT3 = 11,     /**< Three `int32_t`, as an `ivec3`. */
    GESSO_VERTEX_SINT4 = 12,     /**< Four `int32_t`, as an `ivec4`. */
    GESSO_VERTEX_HALF2 = 13,     /**< Two 16-bit floats, as a `vec2`. */
    GESSO_VERTEX_HALF4 = 14,     /**< Four 16-bit floats, as a `vec4`. */
    GESSO_VERTEX_UNORM8X4 = 15,  /**< Four `uint8_t`, as a `vec4` from 0 to 1. */
    GESSO_VERTEX_SNORM8X4 = 16,  /**< Four `int8_t`, as a `vec4` from -1 to 1. */
    GESSO_VERTEX_UINT8X4 = 17,   /**< Four `uint8_t`, as a `uvec4`. */
    GESSO_VERTEX_SINT8X4 = 18,   /**< Four `int8_t`, as an `ivec4`. */
    GESSO_VERTEX_UNORM16X2 = 19, /**< Two `uint16_t`, as a `vec2` from 0 to 1. */
    GESSO_VERTEX_UNORM16X4 = 20, /**< Four `uint16_t`, as a `vec4` from 0 to 1. */
    GESSO_VERTEX_SNORM16X2 = 21, /**< Two `int16_t`, as a `vec2` from -1 to 1. */
    GESSO_VERTEX_SNORM16X4 = 22, /**< Four `int16_t`, as a `vec4` from -1 to 1. */
    GESSO_VERTEX_UINT16X2 = 23,  /**< Two `uint16_t`, as a `uvec2`. */
    GESSO_VERTEX_UINT16X4 = 24,  /**< Four `uint16_t`, as a `uvec4`. */
    GESSO_VERTEX_SINT16X2 = 25,  /**< Two `int16_t`, as an `ivec2`. */
    GESSO_VERTEX_SINT16X4 = 26,  /**< Four `int16_t`, as an `ivec4`. */
    /** 10, 10, 10 and 2 bits, with x lowest, as a `vec4` from 0 to 1. */
    GESSO_VERTEX_UNORM10X3_2 = 27,
    GESSO_VERTEX_FORMAT_COUNT = 28 /**< The number of values above. */
} gesso_vertex_format;

/** Where one input of a vertex shader comes from. */
typedef struct gesso_vertex_attribute {
    /** 0 means that there is no attribute. */
    gesso_vertex_format format;
    /**
     * In bytes from the start of the vertex, and a multiple of 4. If every offset in a stream is 0,
     * its attributes are packed in the order of their locations.
     */
    uint32_t offset;
    /** The stream that holds it, from 0 to 3. */
    uint32_t stream;
} gesso_vertex_attribute;

/** How one stream is stepped through. */
typedef struct gesso_vertex_stream {
    /**
     * Bytes from one element to the next: a multiple of 4, up to 2048. 0 means up to the end of the
     * stream's last attribute.
     */
    uint32_t stride;
    /**
     * It has an element for each instance, not each vertex. Its data then comes with each draw, in
     * gesso_geometry.streams.
     */
    bool per_instance;
} gesso_vertex_stream;

/** How vertices lie in memory. A shader can read any subset of the attributes. */
typedef struct gesso_vertex_layout {
    /** Element n feeds the shader's `layout(location = n)` input. */
    gesso_vertex_attribute attributes[GESSO_MAX_VERTEX_ATTRIBUTES];
    /** One that no attribute names is ignored. */
    gesso_vertex_stream streams[GESSO_MAX_VERTEX_STREAMS];
} gesso_vertex_layout;

/** The size of an index. In a strip, an index with every bit set starts a new strip. */
typedef enum gesso_index_type {
    GESSO_INDEX_UINT16 = 0,    /**< Each is a `uint16_t`. */
    GESSO_INDEX_UINT32 = 1,    /**< Each is a `uint32_t`. */
    GESSO_INDEX_TYPE_COUNT = 2 /**< The number of values above. */
} gesso_index_type;

/**
 * How to make a mesh.
 *
 * A stream that is given no vertices here is supplied by each draw, in gesso_geometry.streams. So a
 * mesh with no data at all is just a layout, for drawing from buffers.
 */
typedef struct gesso_mesh_desc {
    /** The header that is generated for lit.glsl has one that fits that shader, `lit_layout`. */
    gesso_vertex_layout layout;
    /** The data of stream 0. Its size gives the number of vertices. */
    gesso_bytes vertices;
    /** The data of streams 1, 2 and 3. */
    gesso_bytes more_vertices[GESSO_MAX_VERTEX_STREAMS - 1];
    /** With none, the vertices are drawn in order. */
    gesso_bytes indices;
    /** 0 means 16-bit indices. */
    gesso_index_type index_type;
    /** Names it in errors. NULL means none. */
    const char *label;
    /**
     * Room for so many vertices in every stream that is not per instance, as in
     * `.vertex_count = GESSO_SET(n)`. The data is the first of them, and the rest are zero until
     * they are written or streamed. With a count of 0 the mesh draws nothing.
     */
    gesso_optional_count vertex_count;
    /** The same for indices. Set it if their number can work out as 0, so that 0 draws nothing. */
    gesso_optional_count index_count;
} gesso_mesh_desc;

/** The fields of an indirect command that draws all of one mesh of a group. */
typedef struct gesso_mesh_range {
    uint32_t count;      /**< Of its indices, or of its vertices if it has no indices. */
    uint32_t first;      /**< The first of those. */
    int32_t base_vertex; /**< For a gesso_indexed_draw_command. It is 0 without indices. */
} gesso_mesh_range;

/** How to make a group of meshes. */
typedef struct gesso_mesh_group_desc {
    /** They have one layout, and hold vertices. All have indices of one type, or none has any. */
    const gesso_mesh *meshes;
    /** How many there are: at least 1. */
    size_t count;
    /** Receives the range of each mesh in turn. */
    gesso_mesh_range *ranges;
    /** Names it in errors. NULL means none. */
    const char *label;
} gesso_mesh_group_desc;

/**
 * Makes a mesh. Its numbers of vertices and indices cannot change later.
 *
 * Errors:
 * - GESSO_ERROR_ARGUMENT for an offset or stride that is not a multiple of 4, a stride too short
 *   for its attributes, or data for a stream that is per instance or has no attribute.
 * - GESSO_ERROR_LIMIT for a stream past 3, a vertex of more than 2048 bytes, or more data than
 *   gesso_caps.max_buffer_size.
 * - GESSO_ERROR_SIZE unless the data is whole indices, and the same number of whole vertices in
 *   each stream.
 * - GESSO_ERROR_RANGE for an index past the last vertex.
 *
 * Threads: any.
 */
GESSO_API gesso_mesh gesso_mesh_create(const gesso_mesh_desc *desc);

/**
 * Makes a group: a mesh that stands for several others in gesso_draw_indirect, and in no other
 * draw.
 *
 * Nothing is copied. The group keeps its meshes alive and in their places, so their ranges hold
 * until it is destroyed, also after gesso_recover. The meshes can still be written, and drawn on
 * their own.
 *
 * Errors:
 * - GESSO_ERROR_ARGUMENT if there are no meshes.
 * - GESSO_ERROR_USAGE for a mesh that holds no vertices, or has nothing to draw.
 * - GESSO_ERROR_MISMATCH if the meshes differ in layout or in their type of index, or do not share
 *   their buffers. Vertices or indices of 8 MiB or more have a buffer to themselves.
 */
GESSO_API gesso_mesh gesso_mesh_group(const gesso_mesh_group_desc *desc);

/**
 * Destroys a mesh or a group. Work that already uses it still runs.
 *
 * Threads: any.
 */
GESSO_API void gesso_mesh_destroy(gesso_mesh mesh);

/**
 * Replaces vertices of one stream, from vertex number `first` on. Earlier draws see the old ones.
 *
 * Errors:
 * - GESSO_ERROR_SIZE unless the data is whole vertices.
 * - GESSO_ERROR_RANGE if they reach past the last vertex, or the mesh holds no data for that
 *   stream.
 *
 * Threads: any.
 */
GESSO_API bool gesso_mesh_write_vertices(gesso_mesh mesh, uint32_t stream, uint32_t first,
                                         gesso_bytes vertices);

/**
 * Replaces indices, from index number `first` on. Earlier draws see the old ones.
 *
 * Errors:
 * - GESSO_ERROR_SIZE unless the data is whole indices of the mesh's type.
 * - GESSO_ERROR_RANGE if they reach past the last index, or one names a vertex that the mesh lacks.
 *
 * Threads: any.
 */
GESSO_API bool gesso_mesh_write_indices(gesso_mesh mesh, uint32_t first, gesso_bytes indices);

#endif
