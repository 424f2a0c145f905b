/* Textures: making them, writing them and copying them. */
#include "internal.h"

#include "common/seam/uploads.h"

/* The least size of whole blocks that comes down to `size` in so many levels, or 0 if none does. */
static uint32_t size_above(uint32_t size, uint32_t levels, uint32_t block) {
    uint32_t above = gso_blocks(size << levels, block) * block;
    return above >> levels == size ? above : 0;
}

/*
 * WebGPU wants a compressed texture's top level in whole blocks, but not its lower ones. So one of
 * any other size lies under larger levels, which nothing ever names.
 */
static WGPUExtent3D hide_levels(gso_texture *texture) {
    const gesso_format_info *info = gesso_format_describe(texture->format);
    for (uint32_t levels = 0;; levels++) {
        const WGPUExtent3D size = {size_above(texture->width, levels, info->block_width),
                                   size_above(texture->height, levels, info->block_height),
                                   texture->kind == GESSO_TEXTURE_3D ? texture->depth << levels
                                                                     : texture->layers};
        if (size.width && size.height) {
            texture->api.hidden_levels = levels;
            return size;
        }
    }
}

static bool check_hidden_size(const gso_texture *texture, WGPUExtent3D size) {
    bool volume = texture->kind == GESSO_TEXTURE_3D;
    uint32_t limit =
        volume ? gso_wgpu.limits.maxTextureDimension3D : gso_wgpu.limits.maxTextureDimension2D;
    uint32_t side = GSO_MAX(GSO_MAX(size.width, size.height), volume ? size.depthOrArrayLayers : 1);
    return side <= limit ||
           gso_fail(
               GESSO_ERROR_LIMIT,
               "\"%s\" is %ux%u, which is not whole blocks; at such a size WebGPU's limit is %u",
               texture->label ? texture->label : "texture", texture->width, texture->height,
               limit >> texture->api.hidden_levels);
}

static WGPUTextureUsage usage_of(const gso_texture *texture) {
    return WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst | WGPUTextureUsage_TextureBinding |
           (texture->usage & GESSO_TEXTURE_TARGET ? WGPUTextureUsage_RenderAttachment : 0) |
           (texture->usage & GESSO_TEXTURE_STORAGE ? WGPUTextureUsage_StorageBinding : 0);
}

bool gso_create_api_texture(gso_texture *texture) {
    WGPUExtent3D size = hide_levels(texture);
    if (!check_hidden_size(texture, size)) {
        return false;
    }
    WGPUTextureFormat twin = gso_wgpu_format(gesso_format_describe(texture->format)->twin);
    const WGPUTextureDescriptor desc = {
        .label = gso_wgpu_text(texture->label),
        .usage = usage_of(texture),
        .dimension =
            texture->kind == GESSO_TEXTURE_3D ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
        .size = size,
        .format = gso_wgpu_format(texture->format),
        .mipLevelCount = texture->api.hidden_levels + texture->levels,
        .sampleCount = texture->samples,
        .viewFormatCount = twin && !texture->one_format,
        .viewFormats = &twin,
    };
    gso_wgpu_begin_allocation(
        (uint64_t)texture->samples *
        gesso_format_size(texture->format, size.width, size.height, size.depthOrArrayLayers));
    texture->api.handle = wgpuDeviceCreateTexture(gso_wgpu.device, &desc);
    if (!gso_wgpu_end_allocation("create texture", texture->label)) {
        wgpuTextureRelease(texture->api.handle);
        return false;
    }
    return true;
}

void gso_destroy_api_texture(gso_texture *texture) {
    wgpuTextureDestroy(texture->api.handle);
    wgpuTextureRelease(texture->api.handle);
}

/* ---- Copies ---- */

static WGPUTexelCopyTextureInfo corner_of(const gso_texture *texture, const gso_box *box) {
    return (WGPUTexelCopyTextureInfo){.texture = texture->api.handle,
                                      .mipLevel = texture->api.hidden_levels + box->level,
                                      .origin = {box->x, box->y, box->z},
                                      .aspect = WGPUTextureAspect_All};
}

/* WebGPU counts all of a block that overhangs its level. */
static WGPUExtent3D extent_of(const gso_texture *texture, const gso_box *box) {
    const gesso_format_info *info = gesso_format_describe(texture->format);
    return (WGPUExtent3D){gso_blocks(box->width, info->block_width) * info->block_width,
                          gso_blocks(box->height, info->block_height) * info->block_height,
                          box->depth};
}

void gso_copy_api_texture(gso_texture *target, const gso_box *to, gso_texture *source,
                          const gso_box *from) {
    const WGPUTexelCopyTextureInfo start = corner_of(source, from);
    const WGPUTexelCopyTextureInfo end = corner_of(target, to);
    const WGPUExtent3D size = extent_of(source, from);
    target->api.encoded = true;
    wgpuCommandEncoderCopyTextureToTexture(gso_wgpu_encoder(), &start, &end, &size);
}

typedef enum direction { TO_TEXTURE, TO_BUFFER } direction;

static void copy_at_once(direction way, const gso_texture *texture, const gso_box *box,
                         gso_wgpu_rows rows) {
    const gesso_format_info *info = gesso_format_describe(texture->format);
    const WGPUExtent3D size = extent_of(texture, box);
    const WGPUTexelCopyBufferInfo bytes = {
        {rows.offset, (uint32_t)rows.pitch, size.height / info->block_height}, rows.buffer};
    WGPUTexelCopyTextureInfo texels = corner_of(texture, box);
    texels.aspect = info->depth ? WGPUTextureAspect_DepthOnly : WGPUTextureAspect_All;
    if (way == TO_TEXTURE) {
        wgpuCommandEncoderCopyBufferToTexture(gso_wgpu_encoder(), &bytes, &texels, &size);
    } else {
        wgpuCommandEncoderCopyTextureToBuffer(gso_wgpu_encoder(), &texels, &bytes, &size);
    }
}

/* Rows at a pitch that WebGPU does not take are copied one by one. */
static void copy_rows(direction way, const gso_texture *texture, const gso_box *box,
                      gso_wgpu_rows rows) {
    if (rows.pitch % GSO_WGPU_ROW_ALIGNMENT == 0) {
        copy_at_once(way, texture, box, rows);
        return;
    }
    gso_wgpu_rows one = {rows.buffer, rows.offset, gso_align(rows.pitch, GSO_WGPU_ROW_ALIGNMENT)};
    gso_box row = *box;
    row.height = gesso_format_describe(texture->format)->block_height;
    row.depth = 1;
    for (; row.z < box->z + box->depth; row.z++) {
        for (row.y = box->y; row.y < box->y + box->height; row.y += row.height) {
            copy_at_once(way, texture, &row, one);
            one.offset += rows.pitch;
        }
    }
}

void gso_wgpu_copy_to_rows(gso_wgpu_rows target, const gso_texture *source, const gso_box *box) {
    copy_at_once(TO_BUFFER, source, box, target);
}

static void write_by_queue(const gso_texture *texture, const gso_box *box, gesso_bytes data) {
    const WGPUTexelCopyTextureInfo corner = corner_of(texture, box);
    const WGPUExtent3D size = extent_of(texture, box);
    const WGPUTexelCopyBufferLayout layout = {
        .bytesPerRow = (uint32_t)gesso_format_size(texture->format, box->width, 1, 1),
        .rowsPerImage = size.height / gesso_format_describe(texture->format)->block_height};
    wgpuQueueWriteTexture(gso_wgpu.queue, &corner, data.data, data.size, &layout, &size);
}

bool gso_write_api_texture(gso_texture *texture, const gso_box *box, gesso_bytes data) {
    static const gso_texel_alignment alignment = {.offset = 1, .row_pitch = GSO_WGPU_ROW_ALIGNMENT};
    if (!texture->api.encoded) {
        write_by_queue(texture, box, data);
        return true;
    }
    gso_staged_write write;
    if (!gso_stage_texture_write(texture, box, data, alignment, &write)) {
        return false;
    }
    copy_at_once(
        TO_TEXTURE, texture, box,
        (gso_wgpu_rows){write.source.buffer->api.handle, write.source.offset, write.row_pitch});
    return true;
}

static gso_wgpu_rows tight_rows(const gso_texture *texture, const gso_box *box,
                                gso_buffer_span span) {
    return (gso_wgpu_rows){span.buffer->api.handle, span.offset,
                           gesso_format_size(texture->format, box->width, 1, 1)};
}

bool gso_unpack_api_texture(gso_texture *target, const gso_box *box, gso_buffer_span source) {
    target->api.encoded = true;
    copy_rows(TO_TEXTURE, target, box, tight_rows(target, box, source));
    return true;
}

bool gso_pack_api_texture(gso_buffer_span target, gso_texture *source, const gso_box *box) {
    target.buffer->api.encoded = true;
    copy_rows(TO_BUFFER, source, box, tight_rows(source, box, target));
    return true;
}
