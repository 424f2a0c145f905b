/* Reading back, through staging resources. */
#include "internal.h"

/*
 * Level 10_0 cannot copy depth, and drivers disagree on which end of its word holds 24-bit depth:
 * Wine's is the high one. So it is drawn to a float target first.
 */
static bool draws_depth(const gso_download *download) {
    return gso_d3d11.level == D3D_FEATURE_LEVEL_10_0
               ? gesso_format_describe(download->format)->depth
               : download->format == GESSO_FORMAT_DEPTH24_STENCIL8;
}

/* The download as a texture, so that it is made and copied to like any other. */
static gso_texture as_texture(const gso_download *download) {
    return (gso_texture){
        .kind = download->volume ? GESSO_TEXTURE_3D : GESSO_TEXTURE_ARRAY,
        .format = draws_depth(download) ? GESSO_FORMAT_R32F : download->format,
        .width = download->width,
        .height = download->height,
        .depth = download->volume ? download->depth : 1,
        .layers = download->volume ? 1 : download->depth,
        .levels = 1,
        .samples = 1,
        .label = "gesso readback",
        .api = {.resource = download->api.staging, .hidden_levels = download->api.hidden_levels}};
}

static bool create_staging_buffer(gso_download *download) {
    D3D11_BUFFER_DESC desc = {.ByteWidth = (UINT)download->size,
                              .Usage = D3D11_USAGE_STAGING,
                              .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    HRESULT result = ID3D11Device_CreateBuffer(gso_d3d11.device, &desc, NULL,
                                               (ID3D11Buffer **)&download->api.staging);
    return gso_com_check(result, "create a buffer to read back into", NULL);
}

bool gso_create_api_download(gso_download *download) {
    if (download->format == GESSO_FORMAT_NONE) {
        return create_staging_buffer(download);
    }
    gso_texture staging = as_texture(download);
    if (!gso_d3d11_create_resource(&staging, true)) {
        return false;
    }
    download->api.staging = staging.api.resource;
    download->api.hidden_levels = staging.api.hidden_levels;
    if (draws_depth(download)) {
        download->api.drawn_depth = gso_d3d11_create_target(GESSO_TEXTURE_2D, staging.format,
                                                            staging.width, staging.height);
        if (!download->api.drawn_depth) {
            gso_destroy_api_download(download);
            return false;
        }
    }
    return true;
}

void gso_destroy_api_download(gso_download *download) {
    gso_d3d11_destroy_target(download->api.drawn_depth);
    gso_com_release(download->api.staging);
}

void gso_read_api_buffer(gso_download *download, gso_buffer_span source) {
    gso_buffer staging = {.api.buffer = (ID3D11Buffer *)download->api.staging};
    gso_copy_api_buffer(&staging, 0, source);
}

static bool draw_depth(gso_d3d11_target *target, gso_texture *source, uint32_t level,
                       uint32_t layer) {
    gso_view depth = {.texture = source,
                      .purpose = GSO_VIEW_SAMPLED,
                      .kind = GESSO_TEXTURE_ARRAY,
                      .format = source->format,
                      .range = {level, 1, layer, 1}};
    gso_d3d11_cover cover = GSO_D3D11_COVER_DEPTH;
    if (gso_d3d11_flattens_cube(&depth)) {
        cover = GSO_D3D11_COVER_FACE;
        depth.kind = GESSO_TEXTURE_CUBE;
        depth.range = (gso_subresources){level, 1, 0, GESSO_CUBE_FACES};
    }
    gso_clear_color face = {.uints = {layer, target->texture.width}};
    bool drawn =
        gso_create_api_view(&depth) && gso_d3d11_draw_cover(cover, &target->view, &depth, &face);
    gso_destroy_api_view(&depth);
    return drawn;
}

void gso_read_api_texture(gso_download *download, gso_texture *source, const gso_box *box) {
    gso_texture staging = as_texture(download);
    gso_box to = {.width = box->width, .height = box->height, .depth = box->depth};
    gso_d3d11_target *target = download->api.drawn_depth;
    if (!target) {
        gso_copy_api_texture(&staging, &to, source, box);
        return;
    }
    to.depth = 1;
    const gso_box drawn = to;
    download->api.spoilt = false;
    for (to.z = 0; to.z < box->depth && !download->api.spoilt; to.z++) {
        download->api.spoilt = !draw_depth(target, source, box->level, box->z + to.z);
        gso_copy_api_texture(&staging, &to, &target->texture, &drawn);
    }
}

static UINT subresource_of(const gso_download *download, uint32_t layer) {
    gso_texture staging = as_texture(download);
    return gso_d3d11_subresource(&staging, 0, layer);
}

static gso_depth_encoding depth_encoding(gesso_format format) {
    if (format == GESSO_FORMAT_DEPTH16) {
        return GSO_DEPTH_UNORM16;
    }
    return format == GESSO_FORMAT_DEPTH32F_STENCIL8 ? GSO_DEPTH_FLOAT_PADDED : GSO_DEPTH_FLOAT;
}

bool gso_map_api_download(gso_download *download, uint32_t layer, gso_mapping *mapping) {
    if (download->api.spoilt) {
        return gso_fail(GESSO_ERROR_DRIVER, "the depth of this readback could not be drawn");
    }
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result =
        ID3D11DeviceContext1_Map(gso_d3d11.context, download->api.staging,
                                 subresource_of(download, layer), D3D11_MAP_READ, 0, &mapped);
    if (!gso_com_check(result, "map a readback", NULL)) {
        return false;
    }
    size_t slice_offset = download->volume ? (size_t)layer * mapped.DepthPitch : 0;
    *mapping = (gso_mapping){.data = (const uint8_t *)mapped.pData + slice_offset,
                             .row_pitch = mapped.RowPitch,
                             .depth_encoding = depth_encoding(as_texture(download).format)};
    return true;
}

void gso_unmap_api_download(gso_download *download, uint32_t layer) {
    ID3D11DeviceContext1_Unmap(gso_d3d11.context, download->api.staging,
                               subresource_of(download, layer));
}
