/* Textures: immutable storage, writes and copies. Row 0 in memory is the top of the picture. */
#include "internal.h"

gso_gl_box gso_gl_box_of(const gso_box *box) {
    return (gso_gl_box){(GLint)box->level,  (GLint)box->x,       (GLint)box->y,
                        (GLint)box->z,      (GLsizei)box->width, (GLsizei)box->height,
                        (GLsizei)box->depth};
}

GLenum gso_gl_texture_target(gesso_texture_kind kind, uint32_t samples) {
    static const GLenum targets[GESSO_TEXTURE_KIND_COUNT] = {
        [GESSO_TEXTURE_2D] = GL_TEXTURE_2D,
        [GESSO_TEXTURE_ARRAY] = GL_TEXTURE_2D_ARRAY,
        [GESSO_TEXTURE_CUBE] = GL_TEXTURE_CUBE_MAP,
        [GESSO_TEXTURE_CUBE_ARRAY] = GL_TEXTURE_CUBE_MAP_ARRAY,
        [GESSO_TEXTURE_3D] = GL_TEXTURE_3D,
    };
    return samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : targets[kind];
}

GLenum gso_gl_image_target(GLenum target, uint32_t layer) {
    switch (target) {
    case GL_TEXTURE_2D:
    case GL_TEXTURE_2D_MULTISAMPLE:
        return target;
    case GL_TEXTURE_CUBE_MAP:
        return GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer;
    default:
        return 0;
    }
}

void gso_gl_complete_texture(GLenum target) {
    /* Copies and storage images ignore sampler objects, and the default filters blend texels. */
    if (target != GL_TEXTURE_2D_MULTISAMPLE) {
        gso_gl.TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
        gso_gl.TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
}

static void allocate_storage(const gso_texture *texture) {
    GLenum target = texture->api.target;
    GLenum internal = gso_gl_formats[texture->format].internal;
    GLsizei levels = (GLsizei)texture->levels;
    GLsizei width = (GLsizei)texture->width;
    GLsizei height = (GLsizei)texture->height;
    if (texture->samples > 1) {
        gso_gl.TexStorage2DMultisample(target, (GLsizei)texture->samples, internal, width, height,
                                       GL_TRUE);
    } else if (gso_gl_image_target(target, 0)) {
        gso_gl.TexStorage2D(target, levels, internal, width, height);
    } else {
        gso_gl.TexStorage3D(target, levels, internal, width, height,
                            (GLsizei)(texture->depth * texture->layers));
    }
}

bool gso_create_api_texture(gso_texture *texture) {
    api_texture *api = &texture->api;
    api->target = gso_gl_texture_target(texture->kind, texture->samples);
    if (texture->imported) {
        return gso_gl_adopt_texture(texture) && gso_gl_add_mirror(texture);
    }
    gso_gl_begin_attempt();
    gso_gl.GenTextures(1, &api->name);
    gso_gl_edit_texture(api->target, api->name);
    allocate_storage(texture);
    if (!gso_gl_attempt_succeeded("texture", texture->label) || !gso_gl_add_mirror(texture)) {
        gso_gl.DeleteTextures(1, &api->name);
        return false;
    }
    gso_gl_complete_texture(api->target);
    gso_gl_label(GL_TEXTURE, api->name, texture->label);
    return true;
}

void gso_destroy_api_texture(gso_texture *texture) {
    gesso_free(texture->api.mirror);
    if (!texture->imported) {
        gso_gl.DeleteTextures(1, &texture->api.name);
    }
}

void gso_gl_unpack_texture(const gso_texture *texture, const gso_box *box, const void *texels) {
    const gso_gl_format *format = &gso_gl_formats[texture->format];
    GLenum target = texture->api.target;
    GLenum image = gso_gl_image_target(target, box->z);
    gso_gl_box at = gso_gl_box_of(box);

    gso_gl_edit_texture(target, texture->api.name);
    if (format->channels && image) {
        gso_gl.TexSubImage2D(image, at.level, at.x, at.y, at.width, at.height, format->channels,
                             format->type, texels);
    } else if (format->channels) {
        gso_gl.TexSubImage3D(target, at.level, at.x, at.y, at.z, at.width, at.height, at.depth,
                             format->channels, format->type, texels);
    } else {
        GLsizei size =
            (GLsizei)gesso_format_size(texture->format, box->width, box->height, box->depth);
        if (image) {
            gso_gl.CompressedTexSubImage2D(image, at.level, at.x, at.y, at.width, at.height,
                                           format->internal, size, texels);
        } else {
            gso_gl.CompressedTexSubImage3D(target, at.level, at.x, at.y, at.z, at.width, at.height,
                                           at.depth, format->internal, size, texels);
        }
    }
}

/* `texels` is an address, or an offset if an unpack buffer is bound. */
static void unpack_layers(gso_texture *texture, const gso_box *box, uintptr_t texels, size_t size) {
    /* A call takes one face of a cube, and counts its bytes in 31 bits. */
    bool by_layer = texture->kind == GESSO_TEXTURE_CUBE || size > INT32_MAX;
    size_t layer_size = gesso_format_size(texture->format, box->width, box->height, 1);
    gso_box part = *box;
    part.depth = by_layer ? 1 : box->depth;
    gso_gl_note_texel_write(texture);

    for (uint32_t layer = 0; layer < box->depth; layer += part.depth) {
        part.z = box->z + layer;
        gso_gl_unpack_texture(texture, &part, (const void *)(texels + layer * layer_size));
    }
}

bool gso_write_api_texture(gso_texture *texture, const gso_box *box, gesso_bytes data) {
    unpack_layers(texture, box, (uintptr_t)data.data, data.size);
    if (texture->api.mirror) {
        gso_gl_write_mirror(texture, box, data.data);
    }
    return true;
}

/* A mirror has to see the texels, which waits for the GPU. */
bool gso_unpack_api_texture(gso_texture *target, const gso_box *box, gso_buffer_span source) {
    GLuint buffer = source.buffer->api.name;
    if (target->api.mirror) {
        const void *texels = gso_gl_map_buffer(buffer, source.offset, source.size, GL_MAP_READ_BIT);
        return texels && gso_write_api_texture(target, box, (gesso_bytes){texels, source.size}) &&
               gso_gl_unmap_buffer(buffer);
    }
    gso_gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    unpack_layers(target, box, source.offset, source.size);
    gso_gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return true;
}

bool gso_gl_copy_texture(gso_texture *target, const gso_box *to, gso_texture *source,
                         const gso_box *from) {
    if (!gso_gl.CopyImageSubData || !gso_gl_formats_alias(source->format, target->format)) {
        return gso_gl_copy_indirectly(target, to, source, from);
    }
    gso_gl_box in = gso_gl_box_of(from);
    gso_gl_box out = gso_gl_box_of(to);
    gso_gl.CopyImageSubData(source->api.name, source->api.target, in.level, in.x, in.y, in.z,
                            target->api.name, target->api.target, out.level, out.x, out.y, out.z,
                            in.width, in.height, in.depth);
    return true;
}

void gso_copy_api_texture(gso_texture *target, const gso_box *to, gso_texture *source,
                          const gso_box *from) {
    gso_gl_note_texel_write(target);
    gso_gl_copy_texture(target, to, source, from);
}
