/* Textures: making them, writing them and copying between them. */
#include "internal.h"

/*
 * Direct3D wants a compressed texture's top level in whole blocks, but not its lower ones. So one
 * of any other size lies under one or two larger levels, which nothing ever names.
 */
static uint32_t hidden_levels(const gso_texture *texture) {
    const gesso_format_info *info = gesso_format_describe(texture->format);
    uint32_t levels = 0;
    while ((texture->width << levels) % info->block_width ||
           (texture->height << levels) % info->block_height) {
        levels++;
    }
    return levels;
}

static bool check_hidden_size(const gso_texture *texture) {
    uint32_t limit = texture->kind == GESSO_TEXTURE_3D ? D3D11_REQ_TEXTURE3D_U_V_OR_W_DIMENSION
                                                       : gso_d3d11_largest_side();
    uint32_t side = GSO_MAX(GSO_MAX(texture->width, texture->height), texture->depth);
    limit >>= texture->api.hidden_levels;
    return side <= limit ||
           gso_fail(
               GESSO_ERROR_LIMIT,
               "\"%s\" is %ux%u, which is not whole blocks; at such a size Direct3D's limit is %u",
               texture->label, texture->width, texture->height, limit);
}

UINT gso_d3d11_bind_flags(const gso_texture *texture) {
    bool depth = gesso_format_describe(texture->format)->depth;
    if (depth && texture->samples > 1 && gso_d3d11.level == D3D_FEATURE_LEVEL_10_0) {
        return D3D11_BIND_DEPTH_STENCIL; /* no shader at that level could read it */
    }
    UINT flags = D3D11_BIND_SHADER_RESOURCE;
    if (depth) {
        flags |= D3D11_BIND_DEPTH_STENCIL;
    } else if (texture->usage & GESSO_TEXTURE_TARGET) {
        flags |= D3D11_BIND_RENDER_TARGET;
    }
    return flags | (texture->usage & GESSO_TEXTURE_STORAGE ? D3D11_BIND_UNORDERED_ACCESS : 0);
}

DXGI_FORMAT gso_d3d11_resource_format(const gso_texture *texture) {
    bool typed = texture->one_format && !gesso_format_describe(texture->format)->depth;
    return typed ? gso_dxgi_format(texture->format) : gso_dxgi_resource_format(texture->format);
}

static HRESULT create_volume(gso_texture *texture, const D3D11_TEXTURE2D_DESC *slice) {
    D3D11_TEXTURE3D_DESC desc = {.Width = slice->Width,
                                 .Height = slice->Height,
                                 .Depth = texture->depth << texture->api.hidden_levels,
                                 .MipLevels = slice->MipLevels,
                                 .Format = slice->Format,
                                 .Usage = slice->Usage,
                                 .BindFlags = slice->BindFlags,
                                 .CPUAccessFlags = slice->CPUAccessFlags};
    return ID3D11Device_CreateTexture3D(gso_d3d11.device, &desc, NULL,
                                        (ID3D11Texture3D **)&texture->api.resource);
}

bool gso_d3d11_create_resource(gso_texture *texture, bool staging) {
    uint32_t hidden = hidden_levels(texture);
    texture->api.hidden_levels = hidden;
    if (!check_hidden_size(texture)) {
        return false;
    }
    bool cube = texture->kind == GESSO_TEXTURE_CUBE || texture->kind == GESSO_TEXTURE_CUBE_ARRAY;
    D3D11_TEXTURE2D_DESC desc = {.Width = texture->width << hidden,
                                 .Height = texture->height << hidden,
                                 .MipLevels = texture->levels + hidden,
                                 .ArraySize = texture->layers,
                                 .Format = gso_d3d11_resource_format(texture),
                                 .SampleDesc.Count = texture->samples,
                                 .Usage = staging ? D3D11_USAGE_STAGING : D3D11_USAGE_DEFAULT,
                                 .BindFlags = staging ? 0 : gso_d3d11_bind_flags(texture),
                                 .CPUAccessFlags = staging ? D3D11_CPU_ACCESS_READ : 0,
                                 .MiscFlags = cube ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0};
    HRESULT result = texture->kind == GESSO_TEXTURE_3D
                         ? create_volume(texture, &desc)
                         : ID3D11Device_CreateTexture2D(gso_d3d11.device, &desc, NULL,
                                                        (ID3D11Texture2D **)&texture->api.resource);
    if (!gso_com_check(result, "create texture", texture->label)) {
        return false;
    }
    gso_d3d11_name(texture->api.resource, texture->label);
    return true;
}

bool gso_create_api_texture(gso_texture *texture) {
    return texture->imported ? gso_d3d11_adopt_texture(texture)
                             : gso_d3d11_create_resource(texture, false);
}

void gso_destroy_api_texture(gso_texture *texture) {
    gso_com_release(texture->api.resource);
}

gso_box gso_d3d11_level_box(const gso_texture *texture, uint32_t level) {
    return (gso_box){.level = level,
                     .width = GSO_MAX(texture->width >> level, 1),
                     .height = GSO_MAX(texture->height >> level, 1),
                     .depth = GSO_MAX(texture->depth >> level, 1)};
}

UINT gso_d3d11_subresource(const gso_texture *texture, uint32_t level, uint32_t layer) {
    uint32_t hidden = texture->api.hidden_levels;
    uint32_t layers_before = texture->kind == GESSO_TEXTURE_3D ? 0 : layer;
    return layers_before * (hidden + texture->levels) + hidden + level;
}

/*
 * The part of `box` that lies in one subresource, kept in `room`. NULL stands for all of it, which
 * is the only way in which depth can be copied.
 */
static const D3D11_BOX *native_box(const gso_texture *texture, const gso_box *box,
                                   D3D11_BOX *room) {
    bool volume = texture->kind == GESSO_TEXTURE_3D;
    gso_box whole = gso_d3d11_level_box(texture, box->level);
    if (box->width == whole.width && box->height == whole.height &&
        (!volume || box->depth == whole.depth)) {
        return NULL;
    }
    /* A box runs to the end of its last block. */
    bool to_edge = gso_d3d11_quirks.boxes_end_at_edge;
    const gesso_format_info *info = gesso_format_describe(texture->format);
    uint32_t width = (uint32_t)gso_align(box->width, to_edge ? 1 : info->block_width);
    uint32_t height = (uint32_t)gso_align(box->height, to_edge ? 1 : info->block_height);
    *room = (D3D11_BOX){.left = box->x,
                        .top = box->y,
                        .front = volume ? box->z : 0,
                        .right = box->x + width,
                        .bottom = box->y + height,
                        .back = volume ? box->z + box->depth : 1};
    return room;
}

static uint32_t subresource_count(const gso_texture *texture, const gso_box *box) {
    return texture->kind == GESSO_TEXTURE_3D ? 1 : box->depth;
}

static void update(gso_texture *texture, const gso_box *box, const uint8_t *data) {
    size_t row_pitch = gesso_format_size(texture->format, box->width, 1, 1);
    size_t layer_pitch = gesso_format_size(texture->format, box->width, box->height, 1);
    D3D11_BOX room;
    const D3D11_BOX *part = native_box(texture, box, &room);
    for (uint32_t i = 0; i < subresource_count(texture, box); i++) {
        ID3D11DeviceContext1_UpdateSubresource(
            gso_d3d11.context, texture->api.resource,
            gso_d3d11_subresource(texture, box->level, box->z + i), part, data + i * layer_pitch,
            (UINT)row_pitch, (UINT)layer_pitch);
    }
}

/* With mips, a partial write costs a driver that copies updates aside more than bands save. */
bool gso_write_api_texture(gso_texture *texture, const gso_box *box, gesso_bytes data) {
    enum { BAND_BYTES = 480 << 10 };
    if (!gso_d3d11_quirks.copies_updates_aside || data.size <= BAND_BYTES || box->depth > 1 ||
        texture->levels > 1) {
        update(texture, box, data.data);
        return true;
    }
    size_t row_pitch = gesso_format_size(texture->format, box->width, 1, 1);
    uint32_t block_height = gesso_format_describe(texture->format)->block_height;
    uint32_t band_height = (uint32_t)GSO_MAX(BAND_BYTES / row_pitch, 1) * block_height;
    for (uint32_t y = 0; y < box->height; y += band_height) {
        gso_box band = *box;
        band.y += y;
        band.height = GSO_MIN(band_height, box->height - y);
        update(texture, &band, (const uint8_t *)data.data + y / block_height * row_pitch);
    }
    return true;
}

/* Direct3D copies only between resources of one dimension. This way round waits for the GPU. */
static void copy_through_host(gso_texture *target, const gso_box *to, gso_texture *source,
                              const gso_box *from) {
    gso_download download = {.format = source->format,
                             .volume = source->kind == GESSO_TEXTURE_3D,
                             .width = from->width,
                             .height = from->height,
                             .depth = 1};
    if (!gso_create_api_download(&download)) {
        return;
    }
    gso_read_api_texture(&download, source, from);
    gso_mapping mapping;
    if (gso_map_api_download(&download, 0, &mapping)) {
        D3D11_BOX room;
        UINT pitch = (UINT)mapping.row_pitch;
        ID3D11DeviceContext1_UpdateSubresource(gso_d3d11.context, target->api.resource,
                                               gso_d3d11_subresource(target, to->level, to->z),
                                               native_box(target, to, &room), mapping.data, pitch,
                                               pitch * to->height);
        gso_unmap_api_download(&download, 0);
    }
    gso_destroy_api_download(&download);
}

void gso_copy_api_texture(gso_texture *target, const gso_box *to, gso_texture *source,
                          const gso_box *from) {
    if ((target->kind == GESSO_TEXTURE_3D) != (source->kind == GESSO_TEXTURE_3D)) {
        copy_through_host(target, to, source, from);
        return;
    }
    D3D11_BOX room;
    const D3D11_BOX *part = native_box(source, from, &room);
    for (uint32_t i = 0; i < subresource_count(source, from); i++) {
        ID3D11DeviceContext1_CopySubresourceRegion(
            gso_d3d11.context, target->api.resource,
            gso_d3d11_subresource(target, to->level, to->z + i), to->x, to->y,
            target->kind == GESSO_TEXTURE_3D ? to->z : 0, source->api.resource,
            gso_d3d11_subresource(source, from->level, from->z + i), part);
    }
}

/* Direct3D 11 has no copies between buffers and textures, so these two are never called. */
bool gso_unpack_api_texture(gso_texture *target, const gso_box *box, gso_buffer_span source) {
    (void)target;
    (void)box;
    (void)source;
    return false;
}

bool gso_pack_api_texture(gso_buffer_span target, gso_texture *source, const gso_box *box) {
    (void)target;
    (void)source;
    (void)box;
    return false;
}
