/* The faults of single implementations and drivers that this backend works round. */
#ifndef GSO_WEBGPU_QUIRKS_H
#define GSO_WEBGPU_QUIRKS_H

#include "webgpu_functions.h"

#include <stdbool.h>

typedef struct gso_wgpu_quirk_set {
    /* A resolve goes to a texture's first image, in its own format, whatever the views say. */
    bool resolves_ignore_views;
    /* A compressed texture is sampled as sRGB or not by its own format, whatever the view says. */
    bool decodes_before_views;
    bool misreads_signed_eac; /* by about two steps of eight bits, so those formats are withheld */
    bool misgathers_ones;     /* a gather of a channel that is swizzled to one gives zero */

    /* The rest are wgpu-native's, and native/ sets them. */

    /* It ends the process if it is given commands that it has just found fault with. */
    bool aborts_on_faulty_commands;
    /* Timestamps count ticks of this many nanoseconds, if it is not 0. */
    double tick_ns;
} gso_wgpu_quirk_set;

extern gso_wgpu_quirk_set gso_wgpu_quirks;

void gso_wgpu_find_driver_quirks(WGPUAdapter adapter);

#endif
