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
    download->api.filled = true;
}

bool gso_gl_pack_attachment(const gso_texture *source, const gso_box *box, size_t offset) {
    const gso_gl_format *format = &gso_gl_formats[source->format];
    GLuint framebuffer = gso_gl_borrow_framebuffer(GL_READ_FRAMEBUFFER, source, box->level, box->z);
    if (!framebuffer) {
        return false;
    }
    gso_gl_convert_srgb(false);
    gso_gl.ReadPixels((GLint)box->x, (GLint)box->y, (GLsizei)box->width, (GLsizei)box->height,
                      format->channels, format->type, (void *)offset);
    gso_gl_convert_srgb(true);
    gso_gl.DeleteFramebuffers(1, &framebuffer);
    return true;
}

bool gso_gl_copy_out(gso_texture *copy, gesso_format format, gso_texture *source,
                     const gso_box *box) {
    const gesso_format_info *info = gesso_format_describe(source->format);
    uint32_t block_width = format == source->format ? 1 : info->block_width;
    uint32_t block_height = format == source->format ? 1 : info->block_height;
    *copy = (gso_texture){
        .kind = GESSO_TEXTURE_2D,
        .format = format,
        .width = (box->width + block_width - 1) / block_width,
        .height = (box->height + block_height - 1) / block_height,
        .depth = 1,
        .layers = 1,
        .levels = 1,
        .samples = 1,
        .label = "readback",
    };
    if (!gso_create_api_texture(copy)) {
        return false;
    }
    const gso_box all = {.width = copy->width, .height = copy->height, .depth = 1};
    if (!gso_gl_copy_texture(copy, &all, source, box)) {
        gso_destroy_api_texture(copy);
        return false;
    }
    return true;
}

/* Packs a box tightly into `buffer`, without waiting. */
static bool pack_texture(GLuint buffer, size_t offset, gso_texture *source, const gso_box *box) {
    size_t layer_size = gesso_format_size(source->format, box->width, box->height, 1);
    gso_box layer = *box;
    bool packed = true;
    layer.depth = 1;
    for (uint32_t i = 0; packed && i < box->depth; i++) {
        layer.z = box->z + i;
        gso_gl.BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
        packed = gso_gl_pack_layer(buffer, offset + i * layer_size, source, &layer);
    }
    gso_gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return packed;
}

bool gso_pack_api_texture(gso_buffer_span target, gso_texture *source, const gso_box *box) {
    target.buffer->api.in_use = true;
    gso_gl_note_write(target, NULL);
    return pack_texture(target.buffer->api.name, target.offset, source, box);
}

void gso_read_api_texture(gso_download *download, gso_texture *source, const gso_box *box) {
    download->api.filled = pack_texture(download->api.buffer, 0, source, box);
}

bool gso_map_api_download(gso_download *download, uint32_t layer, gso_mapping *mapping) {
    const api_download *api = &download->api;
    if (!api->filled) {
        return gso_fail(GESSO_ERROR_MEMORY, "OpenGL had too little memory to read the texture");
    }
    /* After a reset, a fence may be signalled for work that was not done. */
    if (!gso_gl_check_reset()) {
        return false;
    }
    *mapping = (gso_mapping){
        .data = gso_gl_map_buffer(api->buffer, layer * api->layer_size, api->layer_size,
                                  GL_MAP_READ_BIT),
        .row_pitch = api->row_pitch,
        .depth_encoding = GSO_DEPTH_FLOAT,
    };
    return mapping->data != NULL;
}

void gso_unmap_api_download(gso_download *download, uint32_t layer) {
    (void)layer;
    gso_gl_unmap_buffer(download->api.buffer);
}

bool gso_gl_copy_through_buffer(gso_texture *target, const gso_box *to, gso_texture *source,
                                const gso_box *from) {
    size_t size = gesso_format_size(source->format, from->width, from->height, from->depth);
    GLuint buffer =
        gso_gl_make_buffer(GL_COPY_WRITE_BUFFER, GSO_GL_MEMORY_DEVICE, size, "texture copy");
    if (!buffer) {
        return false;
    }
    bool packed = pack_texture(buffer, 0, source, from);
    if (packed) {
        gso_gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
        gso_gl_unpack_texture(target, to, NULL);
    }
    gso_gl.DeleteBuffers(1, &buffer); /* which also unbinds it */
    return packed;
}
