/* The faults of single drivers that this backend works round. quirks.c says whose they are. */
#ifndef GSO_D3D11_QUIRKS_H
#define GSO_D3D11_QUIRKS_H

#include "d3d/dxgi/adapters.h"

typedef struct gso_d3d11_quirk_set {
    /* gl_PrimitiveID stays 0. */
    bool lacks_primitive_id;
    /* On some drivers, depth goes through the range from -1 to 1. */
    bool coarsens_depth;
    /* A few instructions are wrong, which the fallback code of a shader avoids. */
    bool misreads_shaders;
    /* A vertex id may count an indirect draw's base vertex, as it does over OpenGL. */
    bool may_count_indirect_base;
    /* There is no vertex format of three signed integers. */
    bool lacks_three_signed;
    /* A8 is held in red, which a target does not allow for. */
    bool keeps_alpha_in_red;
    /* A compressed 3D texture comes out wrong. */
    bool garbles_compressed_volumes;
    /* Every format can be resolved, and none says so. */
    bool hides_resolves;
    /* sRGB encoding is on for all targets or for none, as the first has it. */
    bool encodes_by_first_target;
    /* A viewport's depth range is made at least 0.001 long, and then clamped. */
    bool widens_depth_ranges;
    /* Whichever slice of a 3D texture a view names, a pass draws to the first. */
    bool draws_to_first_slice;
    /* A layer of a typeless array is attached as an array, which no plain image can be beside. */
    bool attaches_whole_arrays;
    /* While a pass draws to one layer of colour, a view of another can sample as zero. */
    bool drops_sampled_layers;
    /* A copy or a dispatch may not wait for a pass that draws to what an earlier one sampled. */
    bool may_overlook_draws;
    /* A box of a compressed level must end at the level's edge, and not at the last block's. */
    bool boxes_end_at_edge;
    /* Each update is copied aside, into fresh pages if it has half a mebibyte or more. */
    bool copies_updates_aside;
    /* A present is encoded if the last target was sRGB, and only the last swap chain drawn to can
     * go. */
    bool heeds_last_target;
    /* A resolve heeds neither sRGB nor the target's level and layer. */
    bool resolves_wrongly;
} gso_d3d11_quirk_set;

extern gso_d3d11_quirk_set gso_d3d11_quirks;

void gso_d3d11_find_quirks(IDXGIAdapter1 *adapter);

#endif
