/* Reading back, through pack buffers, so that nothing waits before the buffer is mapped. */
#include "internal.h"

bool gso_create_api_download(gso_download *download) {
    api_download *api = &download->api;
    size_t size = download->size;
    api->row_pitch = size;
    api->layer_size = size;
    if (download->format != GESSO_FORMAT_NONE) {
        api->row_pitch = gesso_format_size(download->format, download->width, 1, 1);
        api->layer_size = gesso_format_size(download->format, download->width, download->height, 1);
        size = api->layer_size * download->depth;
    }
    api->buffer =
        gso_gl_make_buffer(GL_COPY_WRITE_BUFFER, GSO_GL_MEMORY_DOWNLOAD, size, "readback");
    return api->buffer != 0;
}

void gso_destroy_api_download(gso_download *download) {
    gso_gl.DeleteBuffers(1, &download->api.buffer);
}

void gso_read_api_buffer(gso_download *download, gso_buffer_span source) {
    gso_gl_copy_buffer(download->api.buffer, 0, source);
}

static void pack_directly(const gso_texture *source, const gso_box *box, size_t offset) {
    const gso_gl_format *format = &gso_gl_formats[source->format];
    GLuint name = source->api.name;
    gso_gl_box at = gso_gl_box_of(box);
    /* The size of the bound buffer is the real limit. */
    GLsizei room = INT32_MAX;
    if (format->channels) {
        gso_gl.GetTextureSubImage(name, at.level, at.x, at.y, at.z, at.width, at.height, 1,
                                  format->channels, format->type, room, (void *)offset);
    } else {
        gso_gl.GetCompressedTextureSubImage(name, at.level, at.x, at.y, at.z, at.width, at.height,
                                            1, room, (void *)offset);
    }
}

static void pack_as_attachment(const gso_texture *source, const gso_box *box, size_t offset) {
    const gso_gl_format *format = &gso_gl_formats[source->format];
    bool depth = format->channels == GL_DEPTH_COMPONENT;
    GLuint framebuffer = 0;
    gso_gl.GenFramebuffers(1, &framebuffer);
    gso_gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gso_gl_attach(depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, source->api, box->level,
                  box->z);
    /* Some drivers decode sRGB here while this is on. */
    gso_gl.Disable(GL_FRAMEBUFFER_SRGB);
    gso_gl.ReadPixels((GLint)box->x, (GLint)box->y, (GLsizei)box->width, (GLsizei)box->height,
                      format->channels, format->type, (void *)offset);
    gso_gl.Enable(GL_FRAMEBUFFER_SRGB);
    gso_gl.DeleteFramebuffers(1, &framebuffer);
}

static gesso_format integer_format(uint32_t texel_bytes) {
    switch (texel_bytes) {
    case 1:
        return GESSO_FORMAT_R8_UINT;
    case 2:
        return GESSO_FORMAT_R16_UINT;
    case 4:
        return GESSO_FORMAT_R32_UINT;
    case 8:
        return GESSO_FORMAT_RG32_UINT;
    default:
        return GESSO_FORMAT_RGBA32_UINT;
    }
}

/* Copies the box to a whole 2D image of `format`, which has the same bits, and packs that. */
static void pack_as_copy(gso_texture *source, const gso_box *box, gesso_format format,
                         size_t offset) {
    const gso_box all = {.width = box->width, .height = box->height, .depth = 1};
    gso_texture copy = {
        .kind = GESSO_TEXTURE_2D,
        .format = format,
        .width = box->width,
        .height = box->height,
        .depth = 1,
        .layers = 1,
        .levels = 1,
        .samples = 1,
        .label = "readback",
    };
    if (!gso_create_api_texture(&copy)) {
        return;
    }
    gso_copy_api_texture(&copy, &all, source, box);
    if (gso_gl_formats[format].channels) {
        pack_as_attachment(&copy, &all, offset);
    } else {
        gso_gl_edit_texture(GL_TEXTURE_2D, copy.api.name);
        gso_gl.GetCompressedTexImage(GL_TEXTURE_2D, 0, (void *)offset);
    }
    gso_destroy_api_texture(&copy);
}

static void pack_layer(gso_texture *source, const gso_box *box, size_t offset) {
    const gesso_format_info *info = gesso_format_describe(source->format);
    bool compressed = info->block_width > 1;
    /* A GPU packs through floats, which changes NaNs and the lowest SNORM value. */
    bool fragile = (info->type == GESSO_TYPE_SNORM || info->type == GESSO_TYPE_FLOAT) &&
                   !compressed && !info->depth;
    /* Asked for one slice of a 3D texture, Mesa's drivers for GPUs pack the first. */
    bool direct = gso_gl.ARB_get_texture_sub_image && source->kind != GESSO_TEXTURE_3D;
    if (fragile) {
        pack_as_copy(source, box, integer_format(info->block_bytes), offset);
    } else if (direct) {
        pack_directly(source, box, offset);
    } else if (compressed) {
        pack_as_copy(source, box, source->format, offset);
    } else {
        pack_as_attachment(source, box, offset);
    }
}

void gso_gl_pack_texture(GLuint buffer, gso_texture *source, const gso_box *box) {
    size_t layer_size = gesso_format_size(source->format, box->width, box->height, 1);
    gso_box layer = *box;
    layer.depth = 1;
    gso_gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    for (uint32_t i = 0; i < box->depth; i++) {
        layer.z = box->z + i;
        pack_layer(source, &layer, i * layer_size);
    }
    gso_gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void gso_read_api_texture(gso_download *download, gso_texture *source, const gso_box *box) {
    gso_gl_pack_texture(download->api.buffer, source, box);
}

bool gso_map_api_download(gso_download *download, uint32_t layer, gso_mapping *mapping) {
    const api_download *api = &download->api;
    gso_gl.BindBuffer(GL_COPY_READ_BUFFER, api->buffer);
    *mapping = (gso_mapping){
        .data = gso_gl.MapBufferRange(GL_COPY_READ_BUFFER, (GLintptr)(layer * api->layer_size),
                                      (GLsizeiptr)api->layer_size, GL_MAP_READ_BIT),
        .row_pitch = api->row_pitch,
        .depth_encoding = GSO_DEPTH_FLOAT,
    };
    return mapping->data || gso_fail(GESSO_ERROR_MEMORY,
                                     "OpenGL cannot map %zu bytes of a readback", api->layer_size);
}

void gso_unmap_api_download(gso_download *download, uint32_t layer) {
    (void)layer;
    gso_gl.BindBuffer(GL_COPY_READ_BUFFER, download->api.buffer);
    gso_gl.UnmapBuffer(GL_COPY_READ_BUFFER);
}
