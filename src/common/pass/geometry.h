/* Works out what a draw description reads, and checks that it stays within it. */
#ifndef GSO_GEOMETRY_H
#define GSO_GEOMETRY_H

#include "common/pass/pass.h"

/* A draw as the API will see it, with what its shader must add to get the user's indices. */
typedef struct gso_draw_plan {
    const gso_source *source;
    gso_mesh *mesh; /* or NULL */
    gso_draw draw;
    uint32_t arena_vertex; /* the part of its base or first vertex that the user knows nothing of */
    bool restarts;
    gso_buffer_object *buffers[GESSO_MAX_VERTEX_STREAMS + 2]; /* streams, indices and commands */
    uint32_t buffer_count;
} gso_draw_plan;

/* These fill `source` too, and point the plan at it. */
bool gso_plan_draw(const gso_shader *shader, const gesso_draw_desc *desc, gso_source *source,
                   gso_draw_plan *plan);
bool gso_plan_indirect(const gso_shader *shader, const gesso_geometry *geometry, gso_source *source,
                       gso_draw_plan *plan);

#endif
