/*
 * Desktop OpenGL will neither view nor copy ETC2 or ASTC as its sRGB twin. So such a copy goes
 * through a buffer, and such a view is of a second texture, which is given every write to the
 * first.
 */
#include "internal.h"

bool gso_gl_formats_alias(gesso_format a, gesso_format b) {
    gso_gl_family family = gso_gl_formats[a].family;
    return gesso_format_describe(a)->twin != b || (family != GSO_GL_ETC2 && family != GSO_GL_ASTC);
}

bool gso_gl_copy_through_buffer(gso_texture *target, const gso_box *to, gso_texture *source,
                                const gso_box *from) {
    size_t size = gesso_format_size(source->format, from->width, from->height, from->depth);
    GLuint buffer =
        gso_gl_make_buffer(GL_COPY_WRITE_BUFFER, GSO_GL_MEMORY_DEVICE, size, "texture copy");
    if (!buffer) {
        return false;
    }
    bool packed = gso_gl_pack_texture(buffer, source, from);
    if (packed) {
        gso_gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
        gso_gl_unpack_texture(target, to, NULL);
    }
    gso_gl.DeleteBuffers(1, &buffer); /* which also unbinds it */
    return packed;
}

static bool copy_every_image(gso_texture *target, gso_texture *source) {
    for (uint32_t level = 0; level < source->levels; level++) {
        gso_box box = {
            .level = level,
            .width = GSO_MAX(source->width >> level, 1),
            .height = GSO_MAX(source->height >> level, 1),
            .depth = 1,
        };
        for (; box.z < source->layers; box.z++) {
            if (!gso_gl_copy_through_buffer(target, &box, source, &box)) {
                return false;
            }
        }
    }
    return true;
}

bool gso_gl_make_twin(gso_texture *texture) {
    gso_texture *twin = gso_allocate(sizeof *twin);
    if (!twin) {
        return false;
    }
    *twin = *texture;
    twin->format = gesso_format_describe(texture->format)->twin;
    twin->imported = false;
    twin->api = (api_texture){0};
    if (!gso_create_api_texture(twin)) {
        gesso_free(twin);
        return false;
    }
    texture->api.twin = twin;
    if (!copy_every_image(twin, texture)) {
        gso_gl_drop_twin(texture);
        return false;
    }
    return true;
}

void gso_gl_drop_twin(gso_texture *texture) {
    if (texture->api.twin) {
        gso_destroy_api_texture(texture->api.twin);
        gesso_free(texture->api.twin);
        texture->api.twin = NULL;
    }
}
