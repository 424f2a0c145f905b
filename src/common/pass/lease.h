/*
 * Recording rows straight into memory that the GPU reads, which spares a copy of each. A segment
 * starts in host memory, and moves once it has enough rows to be worth a lease from the ring.
 */
#ifndef GSO_LEASE_H
#define GSO_LEASE_H

#include "common/device/device.h"
#include "common/pass/pass.h"

enum { GSO_ROWS_BEFORE_LEASE = 8 << 10 };

/* Leased memory is far too slow to read, which choosing sheets has to do. */
static inline bool gso_reads_rows_back(const gso_shader *shader) {
    return shader->per_draw_slots && !gso_device.traits.indexes_textures;
}

/* Decides, once, where the rows of the pass's segment will be. Its run is closed. */
void gso_place_rows(gso_pass *pass);

/* On the device thread, once a leased segment takes no more draws. */
void gso_end_lease(const gso_segment *segment);

#endif
