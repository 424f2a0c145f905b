/* Reading buffers and textures back. */
#include "internal.h"

#include <inttypes.h>

/* Gesso gives every depth as a float, but WebGPU copies this one as it is. */
static size_t row_bytes(const gso_download *download) {
    return download->format == GESSO_FORMAT_DEPTH16
               ? download->width * sizeof(uint16_t)
               : gesso_format_size(download->format, download->width, 1, 1);
}

bool gso_create_api_download(gso_download *download) {
    api_download *api = &download->api;
    if (download->format == GESSO_FORMAT_NONE) {
        /* The span may start anywhere in a word. */
        return gso_wgpu_create_readable(
            &api->room,
            (size_t)GSO_MIN(gso_align(download->size + GSO_WGPU_WORD - 1, GSO_WGPU_WORD),
                            gso_wgpu.limits.maxBufferSize & ~(uint64_t)(GSO_WGPU_WORD - 1)));
    }
    uint32_t block_height = gesso_format_describe(download->format)->block_height;
    api->row_pitch = gso_align(row_bytes(download), GSO_WGPU_ROW_ALIGNMENT);
    api->layer_pitch = api->row_pitch * gso_blocks(download->height, block_height);
    uint64_t size = (uint64_t)api->layer_pitch * download->depth;
    uint64_t limit = GSO_MIN(gso_wgpu.limits.maxBufferSize, SIZE_MAX);
    if (size > limit) {
        return gso_fail(GESSO_ERROR_LIMIT,
                        "the read needs a buffer of %" PRIu64
                        " bytes, and this device's limit is %" PRIu64 "; "
                        "read the texture in parts",
                        size, limit);
    }
    return gso_wgpu_create_readable(&api->room, (size_t)size);
}

void gso_destroy_api_download(gso_download *download) {
    gso_wgpu_destroy_readable(&download->api.room);
}

void gso_read_api_buffer(gso_download *download, gso_buffer_span source) {
    api_download *api = &download->api;
    api->start = source.offset % GSO_WGPU_WORD;
    gso_wgpu_read_into(&api->room);
    wgpuCommandEncoderCopyBufferToBuffer(gso_wgpu_encoder(), source.buffer->api.handle,
                                         source.offset - api->start, api->room.handle, 0,
                                         gso_align(api->start + source.size, GSO_WGPU_WORD));
}

void gso_read_api_texture(gso_download *download, gso_texture *source, const gso_box *box) {
    api_download *api = &download->api;
    gso_wgpu_read_into(&api->room);
    gso_wgpu_copy_to_rows((gso_wgpu_rows){api->room.handle, 0, api->row_pitch}, source, box);
}

bool gso_map_api_download(gso_download *download, uint32_t layer, gso_mapping *mapping) {
    api_download *api = &download->api;
    const uint8_t *bytes = gso_wgpu_bytes_read(&api->room);
    if (!bytes) {
        return false;
    }
    *mapping =
        (gso_mapping){.data = bytes + api->start + layer * api->layer_pitch,
                      .row_pitch = api->row_pitch,
                      .depth_encoding = download->format == GESSO_FORMAT_DEPTH16 ? GSO_DEPTH_UNORM16
                                                                                 : GSO_DEPTH_FLOAT};
    return true;
}

void gso_unmap_api_download(gso_download *download, uint32_t layer) {
    if (layer + 1 >= download->depth) {
        gso_wgpu_unmap(&download->api.room);
    }
}
