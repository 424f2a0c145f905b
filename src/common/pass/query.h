/* The controller of queries. Each issue takes measurements that are fetched in order. */
#ifndef GSO_QUERY_H
#define GSO_QUERY_H

#include "common/device/objects.h"
#include "common/seam/backend.h"

typedef struct gso_query_object {
    gso_object object;
    gesso_query_kind kind;
    uint64_t sum; /* of the measurements so far of an issue that a split cut in parts */
    uint64_t result;
    bool has_result;
} gso_query_object;

/* The query, unless the handle is bad or it is of another kind. */
gso_query_object *gso_query_of(gesso_query query, gesso_query_kind kind);

/* Inside a render pass. `last` is false where a split cuts the issue short. */
bool gso_start_counting(gso_query_object *query);
void gso_stop_counting(bool last);

void gso_take_time(gso_query_object *query, bool in_render_pass);

/* See modules.h. Each query keeps its last result through a close. */
void gso_queries_collect(uint64_t finished);
void gso_queries_close(void);

#endif
