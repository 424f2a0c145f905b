/* Vertex layouts, with their defaults filled in. */
#ifndef GSO_LAYOUT_H
#define GSO_LAYOUT_H

#include "common/seam/backend.h"

/* Interned, so equal layouts have one address. */
typedef struct gso_layout {
    gesso_vertex_attribute attributes[GESSO_MAX_VERTEX_ATTRIBUTES];
    uint32_t strides[GESSO_MAX_VERTEX_STREAMS]; /* 0 for a stream with no attribute */
    uint32_t extents[GESSO_MAX_VERTEX_STREAMS]; /* where the last attribute of a vertex ends */
    uint64_t ports[GESSO_MAX_VERTEX_STREAMS];   /* what each stream feeds: gso_port bits */
    uint32_t instance_streams;                  /* a bit for each */
    uint32_t vertex_streams;
} gso_layout;

/* One bit for a location and type, so that one mask tests all of a shader's inputs or outputs. */
static inline uint64_t gso_port(uint32_t location, uint32_t scalar) {
    return (uint64_t)1 << (scalar * GESSO_MAX_VERTEX_ATTRIBUTES + location);
}

/* For draws without geometry. */
extern const gso_layout gso_no_layout;

const gso_layout *gso_resolve_layout(const char *label, const gesso_vertex_layout *given);

gso_scalar gso_vertex_scalar(gesso_vertex_format format);

#endif
