/* How desktop OpenGL reads textures back, and copies them. */
#include "internal.h"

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

/* Copies the box to a whole 2D image of `format`, which has the same bits, and packs that. */
static bool pack_as_copy(gso_texture *source, const gso_box *box, gesso_format format,
                         size_t offset) {
    gso_texture copy;
    if (!gso_gl_copy_out(&copy, format, source, box)) {
        return false;
    }
    bool packed = true;
    if (gso_gl_formats[format].channels) {
        const gso_box all = {.width = box->width, .height = box->height, .depth = 1};
        packed = gso_gl_pack_attachment(&copy, &all, offset);
    } else {
        gso_gl_edit_texture(GL_TEXTURE_2D, copy.api.name);
        gso_gl.GetCompressedTexImage(GL_TEXTURE_2D, 0, (void *)offset);
    }
    gso_destroy_api_texture(&copy);
    return packed;
}

bool gso_gl_pack_layer(GLuint buffer, size_t offset, gso_texture *source, const gso_box *box) {
    (void)buffer;
    const gesso_format_info *info = gesso_format_describe(source->format);
    bool compressed = info->block_width > 1;
    /* A GPU packs through floats, which changes NaNs and the lowest SNORM value. */
    if ((info->type == GESSO_TYPE_SNORM || info->type == GESSO_TYPE_FLOAT) && !compressed &&
        !info->depth) {
        return pack_as_copy(source, box, gso_gl_integer_format(info->block_bytes), offset);
    }
    bool wrong_slice = gso_gl_quirks.packs_first_slice && source->kind == GESSO_TEXTURE_3D;
    if (gso_gl.ARB_get_texture_sub_image && !wrong_slice) {
        pack_directly(source, box, offset);
        return true;
    }
    return compressed ? pack_as_copy(source, box, source->format, offset)
                      : gso_gl_pack_attachment(source, box, offset);
}

bool gso_gl_copy_indirectly(gso_texture *target, const gso_box *to, gso_texture *source,
                            const gso_box *from) {
    return gso_gl_copy_through_buffer(target, to, source, from);
}

/* Every texture can be read back, so none has a mirror. */
bool gso_gl_add_mirror(gso_texture *texture) {
    (void)texture;
    return true;
}

void gso_gl_write_mirror(gso_texture *texture, const gso_box *box, const uint8_t *texels) {
    (void)texture;
    (void)box;
    (void)texels;
}

void gso_gl_note_write(gso_buffer_span span, const void *data) {
    (void)span;
    (void)data;
}

void gso_gl_drop_buffer_mirror(gso_buffer *buffer) {
    (void)buffer;
}

void gso_gl_free_idle_mirrors(uint64_t serial) {
    (void)serial;
}
