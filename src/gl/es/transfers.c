/* How OpenGL ES reads textures back and copies them, bit for bit. */
#include "es_internal.h"

static bool pack_mirror(size_t offset, gso_texture *source, const gso_box *box) {
    gesso_output texels = gso_es_read_mirror(source, box);
    if (!texels.data) {
        return false;
    }
    gso_gl.BufferSubData(GL_PIXEL_PACK_BUFFER, (GLintptr)offset, (GLsizeiptr)texels.size,
                         texels.data);
    gesso_free(texels.data);
    return true;
}

/* Copies the box to a whole 2D image of `format`, which has the same bits, and packs that. */
static bool pack_as_copy(GLuint buffer, size_t offset, gso_texture *source, const gso_box *box,
                         gesso_format format) {
    gso_texture copy;
    if (!gso_gl_copy_out(&copy, format, source, box)) {
        return false;
    }
    const gso_box all = {.width = copy.width, .height = copy.height, .depth = 1};
    bool packed = gso_es_exit_of(format) == GSO_ES_READ_PIXELS
                      ? gso_gl_pack_attachment(&copy, &all, offset)
                      : gso_es_pack_by_shader(buffer, offset, &copy, &all);
    gso_destroy_api_texture(&copy);
    return packed;
}

bool gso_gl_pack_layer(GLuint buffer, size_t offset, gso_texture *source, const gso_box *box) {
    const gesso_format_info *info = gesso_format_describe(source->format);
    gso_es_exit way = gso_es_exit_of(source->format);
    if (way == GSO_ES_READ_PIXELS) {
        return gso_gl_pack_attachment(source, box, offset);
    }
    if (gso_gl.CopyImageSubData && !info->depth) {
        return pack_as_copy(buffer, offset, source, box, gso_gl_integer_format(info->block_bytes));
    }
    if (way == GSO_ES_FETCH) {
        return pack_as_copy(buffer, offset, source, box, source->format);
    }
    return way == GSO_ES_IMAGE_LOAD ? gso_es_pack_by_shader(buffer, offset, source, box)
                                    : pack_mirror(offset, source, box);
}

static bool copy_mirror(gso_texture *target, const gso_box *to, gso_texture *source,
                        const gso_box *from) {
    gesso_output texels = gso_es_read_mirror(source, from);
    bool copied =
        texels.data && gso_write_api_texture(target, to, (gesso_bytes){texels.data, texels.size});
    gesso_free(texels.data);
    return copied;
}

static bool blit_layer(const gso_texture *target, const gso_box *to, const gso_texture *source,
                       const gso_box *from, uint32_t layer) {
    const gesso_format_info *info = gesso_format_describe(source->format);
    GLbitfield aspects = (info->depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT) |
                         (info->stencil ? GL_STENCIL_BUFFER_BIT : 0U);
    const GLuint framebuffers[] = {
        gso_gl_borrow_framebuffer(GL_READ_FRAMEBUFFER, source, from->level, from->z + layer),
        gso_gl_borrow_framebuffer(GL_DRAW_FRAMEBUFFER, target, to->level, to->z + layer)};
    bool bound = framebuffers[0] && framebuffers[1];
    if (bound) {
        gso_gl_box in = gso_gl_box_of(from);
        gso_gl_box out = gso_gl_box_of(to);
        gso_gl.BlitFramebuffer(in.x, in.y, in.x + in.width, in.y + in.height, out.x, out.y,
                               out.x + in.width, out.y + in.height, aspects, GL_NEAREST);
        gso_gl_await_draws();
    }
    gso_gl.DeleteFramebuffers(GSO_COUNT_OF(framebuffers), framebuffers);
    return bound;
}

/* A blit converts sRGB, and may pass floats through a shader. */
static bool blits_exactly(gesso_format format) {
    gso_es_exit way = gso_es_exit_of(format);
    return (way == GSO_ES_READ_PIXELS || way == GSO_ES_FETCH) &&
           !gesso_format_describe(format)->srgb;
}

bool gso_gl_copy_indirectly(gso_texture *target, const gso_box *to, gso_texture *source,
                            const gso_box *from) {
    if (source->api.mirror) {
        return copy_mirror(target, to, source, from);
    }
    if (!blits_exactly(source->format) || !blits_exactly(target->format)) {
        return gso_gl_copy_through_buffer(target, to, source, from);
    }
    bool copied = true;
    for (uint32_t layer = 0; copied && layer < from->depth; layer++) {
        copied = blit_layer(target, to, source, from, layer);
    }
    return copied;
}
