/* The controller of meshes. */
#ifndef GSO_MESH_H
#define GSO_MESH_H

#include "common/buffer/arena.h"
#include "common/device/holds.h"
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

/* Meshes with equal keys have equal sources, and take the same path. One that joins no run has 0.
 */
typedef struct gso_merge_key {
    const gso_layout *layout;
    uint32_t vertices, indices; /* the numbers of their blocks, or 0 */
} gso_merge_key;

/* The least and greatest index, leaving restarts out. */
typedef struct gso_index_bounds {
    uint32_t least, greatest;
    bool restarts; /* there is an index that only a strip can take */
} gso_index_bounds;

/* A draw marks only the group as used, so it holds its meshes as a bundle does. */
typedef struct gso_group {
    gso_holder holder;
    gso_arena_block *vertices, *indices; /* the second may be NULL */
} gso_group;

typedef struct gso_mesh {
    gso_object object;
    gso_merge_key key;
    gso_draw whole;
    bool complete; /* it has something to draw, and every stream of its layout */
    bool empty;    /* it was given a count of 0 */

    /* Its gso_index_bounds, which are set under gso_lock while other threads draw. */
    atomic_bool restarts;
    atomic_bool
        exact_bounds; /* a write to some of the indices leaves bounds that may be too wide */
    _Atomic uint32_t least, greatest;
    bool bundle_checks_bounds; /* whether one of its draws is valid depends on them */

    gso_source source;
    gso_arena_part vertices;
    gso_arena_part indices;
    bool sent;        /* the device has had some of its data */
    gso_group *group; /* if it is one. It then has its meshes' source, and no parts. */
} gso_mesh;

extern const gso_class gso_mesh_class;

/* In place of a vertex stream's number. */
enum { GSO_INDEX_STREAM = GESSO_MAX_VERTEX_STREAMS };

static inline gso_mesh *gso_mesh_of(gesso_mesh mesh) {
    return gso_resolve(GSO_MESH, sizeof(gso_mesh), mesh.id);
}

/* The first of a group's holds on its meshes, or NULL for any other mesh. */
static inline const gso_hold *gso_group_holds(const gso_mesh *mesh) {
    return mesh->group ? mesh->group->holder.holds : NULL;
}

static inline bool gso_has_restarts(const gso_mesh *mesh) {
    return atomic_load_explicit(&mesh->restarts, memory_order_relaxed);
}

static inline uint32_t gso_index_size(gesso_index_type type) {
    return type == GESSO_INDEX_UINT16 ? 2 : 4;
}

/* mesh.c: gives back some of the memory that meshes no longer need. No pass is open. */
void gso_repack_meshes(void);
/* See modules.h. It notes which meshes lose their contents, before their arenas close. */
void gso_meshes_close(void);

/* mesh_writes.c: how many `what` of `size` bytes the data is. */
bool gso_count_elements(const char *label, const char *what, gesso_bytes data, uint32_t size,
                        uint32_t *count);
/* A mesh that holds no vertices has a `vertex_count` of 0, and any index will do. */
bool gso_check_indices(const char *label, gesso_bytes indices, gesso_index_type type,
                       uint32_t vertex_count, uint32_t *count, gso_index_bounds *bounds);
void gso_set_bounds(gso_mesh *mesh, gso_index_bounds bounds, bool exact);
/* Gives one stream of a new mesh its place on the device, with `data` first and then zeros. */
bool gso_fill_stream(gso_mesh *mesh, uint32_t stream, gesso_bytes data);

#endif
