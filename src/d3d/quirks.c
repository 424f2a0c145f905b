/*
 * Two places where Wine's Direct3D differs from Microsoft's, and no one call suits both. Each is
 * found by trying a call that is right by the documentation, once, when it first matters.
 */
#include "internal.h"

#include <string.h>

typedef enum finding { UNTRIED, ABSENT, PRESENT } finding;

/* The vertex id of an indirect draw counts its first or base vertex, as a direct one's does not. */
static finding indirect_id_has_base;
static gso_buffer corrected_bases; /* its x stays 0 */

/* A box is refused if it reaches past a compressed level's edge, to the end of the last block. */
static finding boxes_stop_at_edge;

void gso_d3d11_stop_quirks(void) {
    gso_destroy_api_buffer(&corrected_bases);
    indirect_id_has_base = UNTRIED;
    boxes_stop_at_edge = UNTRIED;
}

/* Draws a cover from vertex 3 on, which has an area only if its ids still start at 0. */
static bool count_samples(const gso_view *target, UINT64 *samples) {
    static const gesso_draw_command command = {.count = 3, .instances = 1, .first = 3};
    gso_buffer commands = {
        .size = sizeof command, .usage = GESSO_BUFFER_INDIRECT, .label = "probe"};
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
    if (indirect_id_has_base != UNTRIED) {
        return true;
    }
    indirect_id_has_base = ABSENT; /* for the probe's own buffer and draw */
    gso_texture texture = {0};
    gso_view view = {0};
    UINT64 samples = 0;
    bool tried = gso_d3d11_create_target(&texture, &view, GESSO_FORMAT_R32_UINT, 1, 1) &&
                 count_samples(&view, &samples) &&
                 (samples > 0 || gso_d3d11_create_constants(&corrected_bases, "indirect bases"));
    gso_destroy_api_view(&view);
    gso_destroy_api_texture(&texture);
    if (!tried) {
        indirect_id_has_base = UNTRIED;
    } else if (samples == 0) {
        indirect_id_has_base = PRESENT;
    }
    return tried;
}

gso_buffer *gso_d3d11_indirect_bases(gso_buffer_span bases) {
    if (indirect_id_has_base != PRESENT) {
        return NULL;
    }
    gso_buffer_span first_instance = {bases.buffer, bases.offset + sizeof(int32_t),
                                      sizeof(int32_t)};
    gso_copy_api_buffer(&corrected_bases, sizeof(int32_t), first_instance);
    return &corrected_bases;
}

/* Copies the one block of a 2x2 level by a 4x4 box, and sees if it arrives. */
static bool refuses_whole_block(gso_texture *source, gso_download *download) {
    static const uint8_t marked[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    static const D3D11_BOX block = {.right = 4, .bottom = 4, .back = 1};
    gso_write_api_texture(source, &(gso_box){.width = 2, .height = 2, .depth = 1},
                          GESSO_BYTES(marked));
    UINT subresource = gso_d3d11_subresource(source, 0, 0);
    ID3D11DeviceContext1_CopySubresourceRegion(gso_d3d11.context, download->api.staging,
                                               subresource, 0, 0, 0, source->api.resource,
                                               subresource, &block);
    gso_mapping mapping;
    if (!gso_map_api_download(download, 0, &mapping)) {
        return false;
    }
    bool refused = memcmp(mapping.data, marked, sizeof marked) != 0;
    gso_unmap_api_download(download, 0);
    return refused;
}

bool gso_d3d11_boxes_stop_at_edge(void) {
    if (boxes_stop_at_edge == UNTRIED) {
        gso_texture source = {.kind = GESSO_TEXTURE_2D,
                              .format = GESSO_FORMAT_BC1,
                              .width = 2,
                              .height = 2,
                              .depth = 1,
                              .layers = 1,
                              .levels = 1,
                              .samples = 1,
                              .label = "probe"};
        gso_download download = {.format = GESSO_FORMAT_BC1, .width = 2, .height = 2, .depth = 1};
        if (gso_create_api_texture(&source) && gso_create_api_download(&download)) {
            boxes_stop_at_edge = refuses_whole_block(&source, &download) ? PRESENT : ABSENT;
            gso_destroy_api_download(&download);
        }
        gso_destroy_api_texture(&source);
    }
    return boxes_stop_at_edge == PRESENT;
}
