/**
 * @file
 * Drawing.
 *
 * Call gesso_draw once for each object. Consecutive draws under the same state merge into a batch,
 * which reaches the API as one instanced draw or multi-draw. They stay in order, and the picture
 * does not change. gesso_batch_end lists what ends a batch.
 *
 * What differs between objects goes in the per-draw data, which is the shader's `push_constant`
 * block. Each draw copies it. Its size must be the block's, or padded up to the next multiple
 * of 16. For a shader with no such block, pass GESSO_NO_BYTES.
 *
 * A draw that fails is left out, and the pass goes on. Every draw can report these errors:
 * - GESSO_ERROR_BINDING if no pipeline is active, or the shader reads a slot or a vertex stream
 *   that is empty.
 * - GESSO_ERROR_SIZE if the per-draw data or a uniform block has the wrong size, or a storage range
 *   is too short.
 * - GESSO_ERROR_MISMATCH if the mesh, a binding or an attachment does not fit the pipeline, the
 *   pass is for compute, or a bundle is given a shader that has a storage image or writes a buffer.
 * - GESSO_ERROR_FEEDBACK if it samples a level and layer that the pass draws to, or makes a second
 *   use of a storage image or of a buffer that it writes.
 * - GESSO_ERROR_LIMIT if its colour attachments, storage images and written buffers are over 8.
 * - GESSO_ERROR_UNSUPPORTED if it samples the pass's read-only depth without
 *   gesso_caps.read_only_depth_sampling.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_DRAW_H
#define GESSO_DRAW_H

#include <gesso/buffer.h>
#include <gesso/mesh.h>

/**
 * Where the vertices of a draw come from. All zero is none, for a shader that uses
 * `gl_VertexIndex`.
 */
typedef struct gesso_geometry {
    /** Gives the layout, and whatever vertices and indices it holds. */
    gesso_mesh mesh;
    /**
     * The data of each stream that the shader reads and the mesh does not hold. Each offset is a
     * multiple of 4.
     */
    gesso_buffer_range streams[GESSO_MAX_VERTEX_STREAMS];
    /**
     * Indices to use in place of the mesh's. Zero means the mesh's, if it has any. The offset is a
     * multiple of the size of an index. Gesso does not check their values.
     */
    gesso_buffer_range indices;
    /** The type of `indices`. 0 means 16-bit. */
    gesso_index_type index_type;
} gesso_geometry;

/** What gesso_draw_with draws. */
typedef struct gesso_draw_desc {
    /** Zero means no vertex data, and `count` must then be set. */
    gesso_geometry geometry;
    /** The first index to draw, or the first vertex if there are no indices. */
    uint32_t first;
    /** How many indices or vertices to draw. Unset, it is all from `first` on. */
    gesso_optional_count count;
    /** Is added to each index. Without indices it must be 0. */
    int32_t base_vertex;
    /** How many instances to draw. Unset, it is 1. A draw of several is not merged. */
    gesso_optional_count instances;
    /**
     * The first `gl_InstanceIndex`, and the first element of each per-instance stream. A draw is
     * merged only if this is 0.
     */
    uint32_t first_instance;
    /** The per-draw data. Zero is for a shader that has none. */
    gesso_bytes data;
} gesso_draw_desc;

/** What an indirect buffer holds for each draw without indices. */
typedef struct gesso_draw_command {
    /** As in gesso_draw_desc, but with no defaults: 0 vertices or 0 instances draw nothing. */
    uint32_t count, instances, first, first_instance;
} gesso_draw_command;

/** What an indirect buffer holds for each draw with indices. */
typedef struct gesso_indexed_draw_command {
    /** As in gesso_draw_desc, but with no defaults: 0 indices or 0 instances draw nothing. */
    uint32_t count, instances, first;
    /** Is added to each index. */
    int32_t base_vertex;
    /** The first `gl_InstanceIndex`. */
    uint32_t first_instance;
} gesso_indexed_draw_command;

/** What gesso_draw_indirect draws. */
typedef struct gesso_indirect_desc {
    /**
     * Its mesh, if it has one, is from gesso_mesh_group or holds no data. Its indices, if it has
     * any, start at offset 0 of a buffer that is not from gesso_transient. A group has its own.
     */
    gesso_geometry geometry;
    /**
     * Tightly packed commands, from an offset that is a multiple of 4. Each is a
     * gesso_indexed_draw_command if there are indices, and otherwise a gesso_draw_command.
     */
    gesso_buffer_range commands;
    /** How many commands to draw. Unset, it is as many as the range holds. */
    gesso_optional_count count;
    /** The per-draw data, which is the same for every command. */
    gesso_bytes data;
    /**
     * Starts with a `uint32_t` that says how many of the `count` commands to draw, and that can be
     * larger than that. It is in a buffer with GESSO_BUFFER_INDIRECT, at an offset that is a
     * multiple of 4. Zero means that all are drawn.
     */
    gesso_buffer_range counter;
} gesso_indirect_desc;

/**
 * Draws a whole mesh once, with the active pipeline and with `data` as its per-draw data.
 *
 * Errors: those that draw.h lists for every draw.
 */
GESSO_API void gesso_draw(gesso_pass pass, gesso_mesh mesh, gesso_bytes data);

/**
 * Draws part of a mesh, several instances, geometry from buffers, or no geometry at all.
 *
 * A count of 0 vertices or 0 instances draws nothing, and is no error.
 *
 * Errors: those that draw.h lists for every draw, and these:
 * - GESSO_ERROR_RANGE if it reaches past the vertices, indices or instances that there are.
 * - GESSO_ERROR_USAGE for a buffer that was made without GESSO_BUFFER_VERTEX or GESSO_BUFFER_INDEX,
 *   whichever it is used as.
 * - GESSO_ERROR_ARGUMENT for a misaligned offset, a stream that the mesh holds itself or has no
 *   attribute in, a `base_vertex` without indices, or neither geometry nor a `count`.
 */
GESSO_API void gesso_draw_with(gesso_pass pass, const gesso_draw_desc *desc);

/**
 * Draws the commands in a buffer, which a compute shader may have written.
 *
 * Gesso does not check the commands, and does not merge them with other draws. An empty range draws
 * nothing, and is no error.
 *
 * Errors: those of gesso_draw_with, and these:
 * - GESSO_ERROR_RANGE if the range holds fewer than `count` commands, or only a part of one, or
 *   the counter has fewer than 4 bytes.
 * - GESSO_ERROR_USAGE if the buffer of the commands or the counter was made without
 *   GESSO_BUFFER_INDIRECT, the mesh holds data, or the indices are from gesso_transient or are
 *   given with a group.
 * - GESSO_ERROR_ARGUMENT if the indices do not start at offset 0.
 */
GESSO_API void gesso_draw_indirect(gesso_pass pass, const gesso_indirect_desc *desc);

#endif
