/* The faults of single implementations that this backend works round. A platform's folder sets
 * them. */
#ifndef GSO_WEBGPU_QUIRKS_H
#define GSO_WEBGPU_QUIRKS_H

#include <stdbool.h>

typedef struct gso_wgpu_quirk_set {
    /* Timestamps count ticks of this many nanoseconds. 0 if they count nanoseconds, as they should.
     */
    double tick_ns;
} gso_wgpu_quirk_set;

extern gso_wgpu_quirk_set gso_wgpu_quirks;

#endif
