/* Chooses the locations that carry per-draw data on the merged path. */
#include "shader.h"

/* Gives each row the lowest free location, or none at all if they do not fit. */
static bool place_rows(uint32_t rows, const gso_port *ports, uint32_t limit,
                       uint32_t locations[GSO_MAX_ROWS]) {
    uint32_t next = 0;
    for (uint32_t row = 0; row < GSO_MAX_ROWS; row++) {
        locations[row] = GSO_NO_LOCATION;
        if (!(rows & (1U << row))) {
            continue;
        }
        while (next < limit && ports[next].used) {
            next++;
        }
        if (next == limit) {
            place_rows(0, ports, limit, locations);
            return false;
        }
        locations[row] = next++;
    }
    return true;
}

void gso_plan_merging(gso_variant *variant) {
    enum { INDEX_ONLY = 1 };
    const gso_unit *vertex = &variant->units[GSO_STAGE_VERTEX];
    const gso_unit *fragment = &variant->units[GSO_STAGE_FRAGMENT];
    gso_merge_plan *plan = &variant->plan;
    plan->possible = vertex->module && !(fragment->module &&
                                         gso_find_builtin(fragment->module, SpvBuiltInPrimitiveId));

    /* Even with a table, varyings are cheaper than a lookup for each fragment. */
    plan->fragment_reads_table =
        !place_rows(fragment->rows.read, vertex->outputs, GSO_MAX_VARYINGS, plan->varyings);
    if (plan->fragment_reads_table) {
        plan->possible &= place_rows(INDEX_ONLY, vertex->outputs, GSO_MAX_VARYINGS, plan->varyings);
    }
    if (plan->fragment_reads_table ||
        !place_rows(vertex->rows.read | fragment->rows.read, vertex->inputs,
                    GESSO_MAX_VERTEX_ATTRIBUTES, plan->attributes)) {
        plan->merging = GSO_MERGE_TABLE;
        plan->possible &=
            place_rows(INDEX_ONLY, vertex->inputs, GESSO_MAX_VERTEX_ATTRIBUTES, plan->attributes);
    }
    if (!plan->possible) {
        plan->merging = GSO_MERGE_ATTRIBUTES;
        place_rows(0, vertex->inputs, 0, plan->attributes);
    }
}
