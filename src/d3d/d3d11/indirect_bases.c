/*
 * A vertex id never counts the draw's first or base vertex, but over OpenGL Wine's does in an
 * indirect draw. One such draw tells whether this Wine is like that. If so, the shader must not add
 * the base again.
 */
#include "internal.h"

static bool probed;
static gso_buffer corrected_bases; /* made only if it is needed; its x stays 0 */

void gso_d3d11_stop_indirect_bases(void) {
    gso_destroy_api_buffer(&corrected_bases);
    probed = false;
}

/* Draws a cover from vertex 3 on, which has an area only if its ids still start at 0. */
static bool count_samples(const gso_view *target, UINT64 *samples) {
    static const gesso_draw_command command = {.count = 3, .instances = 1, .first = 3};
    gso_buffer commands = {
        .size = sizeof command, .usage = GESSO_BUFFER_INDIRECT, .label = "gesso probe"};
    gso_query query = {.kind = GESSO_QUERY_OCCLUSION};
    bool drawn = gso_create_api_buffer(&commands) && gso_create_api_query(&query) &&
                 gso_write_api_buffer(&commands, 0, GESSO_BYTES(command)) &&
                 gso_d3d11_begin_cover(GSO_D3D11_COVER_UINT, target, NULL, &(gso_clear_color){0});
    if (drawn) {
        gso_begin_occlusion(&query);
        gso_draw_indirect(&commands, 0, 1, sizeof command, false);
        gso_end_occlusion(&query);
        gso_d3d11_end_cover();
        drawn = gso_com_check(gso_d3d11_wait_for_query(query.api.query, samples, sizeof *samples),
                              "try an indirect draw", NULL);
    }
    gso_destroy_api_query(&query);
    gso_destroy_api_buffer(&commands);
    return drawn;
}

bool gso_d3d11_probe_indirect_draws(void) {
    if (probed || !gso_d3d11.wined3d) {
        return true;
    }
    probed = true; /* already, since the probe makes an indirect buffer too */
    gso_d3d11_target *target =
        gso_d3d11_create_target(GESSO_TEXTURE_2D, GESSO_FORMAT_R32_UINT, 1, 1);
    UINT64 samples = 0;
    probed = target && count_samples(&target->view, &samples) &&
             (samples > 0 || gso_d3d11_create_constants(&corrected_bases, "gesso bases"));
    gso_d3d11_destroy_target(target);
    return probed;
}

gso_buffer *gso_d3d11_indirect_bases(gso_buffer_span bases) {
    if (!corrected_bases.api.buffer) {
        return NULL;
    }
    gso_buffer_span first_instance = {bases.buffer, bases.offset + sizeof(int32_t),
                                      sizeof(int32_t)};
    gso_copy_api_buffer(&corrected_bases, sizeof(int32_t), first_instance);
    return &corrected_bases;
}
