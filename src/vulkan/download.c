/* Reading buffers and textures back. */
#include "barriers.h"
#include "resources.h"

/* A copy gives depth as the device holds it, without stencil. */
static size_t image_size(const gso_download *download, uint32_t height, uint32_t layers) {
    gesso_format format =
        download->format == GESSO_FORMAT_DEPTH16 ? GESSO_FORMAT_R16 : download->format;
    return gesso_format_size(format, download->width, height, layers);
}

static gso_depth_encoding depth_encoding_of(gesso_format format) {
    switch (format) {
    case GESSO_FORMAT_DEPTH16:
        return GSO_DEPTH_UNORM16;
    case GESSO_FORMAT_DEPTH24_STENCIL8:
        return GSO_DEPTH_UNORM24;
    default:
        return GSO_DEPTH_FLOAT;
    }
}

bool gso_create_api_download(gso_download *download) {
    size_t size =
        download->format ? image_size(download, download->height, download->depth) : download->size;
    VkResult result = gso_vk_create_buffer(&download->api, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                           GSO_VK_MEMORY_DOWNLOAD);
    if (!gso_vk_check(result, "create a buffer to read back into", NULL)) {
        gso_vk_destroy_buffer(&download->api);
        return false;
    }
    gso_vk_name(VK_OBJECT_TYPE_BUFFER, (uint64_t)download->api.buffer, "gesso readback");
    return true;
}

void gso_destroy_api_download(gso_download *download) {
    gso_vk_destroy_buffer(&download->api);
}

void gso_read_api_buffer(gso_download *download, gso_buffer_span source) {
    const VkBufferCopy region = {source.offset, 0, source.size};
    vkCmdCopyBuffer(gso_vk_commands(), source.buffer->api.buffer, download->api.buffer, 1, &region);
    gso_vk_note_download();
}

void gso_read_api_texture(gso_download *download, gso_texture *source, const gso_box *box) {
    gso_buffer room = {.api = download->api};
    gso_pack_api_texture((gso_buffer_span){.buffer = &room}, source, box);
    gso_vk_note_download();
}

bool gso_map_api_download(gso_download *download, uint32_t layer, gso_mapping *mapping) {
    const gso_vk_memory *memory = &download->api.memory;
    size_t size = download->format ? image_size(download, download->height, 1) : download->size;
    *mapping = (gso_mapping){
        .data = memory->mapped + layer * size,
        .row_pitch = download->format ? image_size(download, 1, 1) : size,
        .depth_encoding = depth_encoding_of(download->format),
    };
    return memory->coherent || gso_vk_check(gso_vk_invalidate_memory(memory, layer * size, size),
                                            "read the device's memory", NULL);
}

/* It stays mapped for as long as it lives. */
void gso_unmap_api_download(gso_download *download, uint32_t layer) {
    (void)download;
    (void)layer;
}
