/* The controller of meshes. */
#ifndef GSO_MESH_H
#define GSO_MESH_H

#include "common/buffer/arena.h"
#include "common/device/layout.h"
#include "common/device/objects.h"

typedef struct gso_stream_source {
    gso_buffer *buffer; /* NULL if there is none */
    size_t offset;
} gso_stream_source;

/* All that is bound for a draw's geometry. */
typedef struct gso_source {
    const gso_layout *layout;
    gso_buffer *indices; /* or NULL */
    gesso_index_type index_type;
    gso_stream_source streams[GESSO_MAX_VERTEX_STREAMS];
} gso_source;

/* Meshes with equal keys have equal sources, and take the same path. */
typedef struct gso_merge_key {
    const gso_layout *layout;
    const gso_arena_block *vertices;
    const gso_arena_block *indices;
    uint32_t large;
    uint32_t restarts; /* it has an index that only a strip can take */
} gso_merge_key;

/* The least and greatest index, leaving restarts out. */
typedef struct gso_index_bounds {
    uint32_t least, greatest;
    bool restarts;
} gso_index_bounds;

typedef struct gso_mesh {
    gso_object object;
    gso_merge_key key;
    gso_draw whole;
    bool complete; /* it has something to draw, and every stream of its layout */
    gso_source source;
    gso_arena_part vertices;
    gso_arena_part indices;
    gso_index_bounds bounds;
    bool exact_bounds; /* a write to some of the indices leaves bounds that may be too wide */
} gso_mesh;

static inline gso_mesh *gso_mesh_of(gesso_mesh mesh) {
    return gso_resolve(GSO_MESH, sizeof(gso_mesh), mesh.id);
}

static inline uint32_t gso_index_size(gesso_index_type type) {
    return type == GESSO_INDEX_UINT16 ? 2 : 4;
}

/* See modules.h. It notes which meshes lose their contents, before their arenas close. */
void gso_meshes_close(void);

#endif
