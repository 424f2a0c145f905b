/* Reading back, through staging resources. */
#include "internal.h"

/* The download as a texture, so that it is made and copied to like any other. */
static gso_texture as_texture(const gso_download *download) {
    return (gso_texture){
        .kind = download->volume ? GESSO_TEXTURE_3D : GESSO_TEXTURE_ARRAY,
        .format = download->format,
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
    return true;
}

void gso_destroy_api_download(gso_download *download) {
    gso_com_release(download->api.staging);
}

void gso_read_api_buffer(gso_download *download, gso_buffer_span source) {
    gso_buffer staging = {.api.buffer = (ID3D11Buffer *)download->api.staging};
    gso_copy_api_buffer(&staging, 0, source);
}

void gso_read_api_texture(gso_download *download, gso_texture *source, const gso_box *box) {
    gso_texture staging = as_texture(download);
    gso_box to = {.width = box->width, .height = box->height, .depth = box->depth};
    gso_copy_api_texture(&staging, &to, source, box);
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
                             .depth_encoding = depth_encoding(download->format)};
    return true;
}

void gso_unmap_api_download(gso_download *download, uint32_t layer) {
    ID3D11DeviceContext1_Unmap(gso_d3d11.context, download->api.staging,
                               subresource_of(download, layer));
}
