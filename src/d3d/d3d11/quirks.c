#include "quirks.h"

gso_d3d11_quirk_set gso_d3d11_quirks;

/* Wine's own Direct3D, as of Wine 8. It tells neither its version nor the driver under it. */
static const gso_d3d11_quirk_set wined3d = {
    .lacks_primitive_id = true,
    .coarsens_depth = true,
    .misreads_shaders = true,
    .may_count_indirect_base = true,
    .lacks_three_signed = true,
    .keeps_alpha_in_red = true,
    .garbles_compressed_volumes = true,
    .hides_resolves = true,
    .encodes_by_first_target = true,
    .widens_depth_ranges = true,
    .draws_to_first_slice = true,
    .attaches_whole_arrays = true,
    .drops_sampled_layers = true,
    .may_overlook_draws = true,
    .boxes_end_at_edge = true,
    .copies_updates_aside = true,
    .heeds_last_target = true,
};

void gso_d3d11_find_quirks(IDXGIAdapter1 *adapter) {
    if (gso_library_imports(GetModuleHandleW(L"d3d11.dll"), "wined3d.dll")) {
        gso_d3d11_quirks = wined3d;
    } else {
        /* Only DXVK shows lavapipe as an adapter. */
        gso_d3d11_quirks = (gso_d3d11_quirk_set){.resolves_wrongly = gso_dxgi_is_lavapipe(adapter)};
    }
}
