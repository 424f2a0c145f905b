/* Works out what a draw reads, and checks that it stays within it. */
#ifndef GSO_GEOMETRY_H
#define GSO_GEOMETRY_H

#include "common/pass/pass.h"

/* After the numbers of the vertex streams. */
enum {
    GSO_SUPPLIED_INDICES = GESSO_MAX_VERTEX_STREAMS,
    GSO_SUPPLIED_COMMANDS,
    GSO_SUPPLIED_COUNTER,
    GSO_SUPPLIED_PARTS
};

/* The ranges of buffers that a draw brings beside its mesh. */
typedef struct gso_supply {
    uint32_t given; /* a bit for each of `parts` */
    gesso_index_type index_type;
    gso_buffer_part parts[GSO_SUPPLIED_PARTS];
} gso_supply;

extern const gso_supply gso_no_supply;

/* A draw as the program asked for it, with its handles looked up. */
typedef struct gso_request {
    gso_mesh *mesh; /* or NULL */
    const gso_supply *supply;
    uint32_t first;
    gesso_optional_count count; /* of commands, if they are supplied */
    int32_t base_vertex;
    gesso_optional_count instances;
    uint32_t first_instance;
    bool indices_checked; /* against the mesh as it was then, which a later write must not undo */
} gso_request;

/* A draw as the API will see it, with what its shader must add to get the user's indices. */
typedef struct gso_draw_plan {
    const gso_source *source; /* the mesh's own, if nothing is supplied */
    gso_mesh *mesh;           /* or NULL */
    const gso_supply *supply;
    gso_draw draw;         /* an indirect one has only its count, of commands, and one instance */
    uint32_t arena_vertex; /* the part of its base or first vertex that the user knows nothing of */
    bool restarts;
} gso_draw_plan;

static inline bool gso_is_indirect(const gso_supply *supply) {
    return supply->given >> GSO_SUPPLIED_COMMANDS & 1;
}

/* These fill `supply` too, and point the request at it. */
bool gso_request_draw(const gesso_draw_desc *desc, gso_supply *supply, gso_request *request);
bool gso_request_indirect(const gesso_indirect_desc *desc, gso_supply *supply,
                          gso_request *request);

/* It may fill `source`, and point the plan at it. */
bool gso_plan_draw(const gso_shader *shader, const gso_request *request, gso_source *source,
                   gso_draw_plan *plan);

/* For all of a complete mesh, which needs only its layout checked. */
static inline gso_draw_plan gso_plan_mesh(gso_mesh *mesh) {
    return (gso_draw_plan){.source = &mesh->source,
                           .mesh = mesh,
                           .supply = &gso_no_supply,
                           .draw = mesh->whole,
                           .arena_vertex = mesh->vertices.first,
                           .restarts = gso_has_restarts(mesh)};
}

#endif
