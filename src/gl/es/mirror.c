/*
 * Mirrors. Without glCopyImageSubData, OpenGL ES never gives back the bits of a compressed format
 * or of most signed and floating ones. The GPU cannot write those either, so the host keeps a copy.
 */
#include "es_internal.h"

#include <string.h>

/* Rows of blocks: those of one box, or of a whole level. */
typedef struct extent {
    size_t row_size;
    size_t layer_size;
} extent;

static extent extent_of(gesso_format format, uint32_t width, uint32_t height) {
    return (extent){gesso_format_size(format, width, 1, 1),
                    gesso_format_size(format, width, height, 1)};
}

static extent extent_of_level(const gso_texture *texture, uint32_t level) {
    return extent_of(texture->format, GSO_MAX(texture->width >> level, 1),
                     GSO_MAX(texture->height >> level, 1));
}

static size_t bytes_above(const gso_texture *texture, uint32_t level) {
    size_t size = 0;
    for (uint32_t above = 0; above < level; above++) {
        size += extent_of_level(texture, above).layer_size * texture->layers *
                GSO_MAX(texture->depth >> above, 1);
    }
    return size;
}

bool gso_gl_add_mirror(gso_texture *texture) {
    if (gso_gl.CopyImageSubData || gso_es_exit_of(texture->format) != GSO_ES_NO_EXIT) {
        return true;
    }
    if (texture->imported) {
        return gso_fail(GESSO_ERROR_UNSUPPORTED, "this device cannot read a native texture of %s",
                        gesso_format_describe(texture->format)->name);
    }
    texture->api.mirror = gso_allocate(bytes_above(texture, texture->levels));
    return texture->api.mirror != NULL;
}

static uint8_t *corner_of(const gso_texture *texture, const gso_box *box, extent level) {
    const gesso_format_info *info = gesso_format_describe(texture->format);
    return texture->api.mirror + bytes_above(texture, box->level) + box->z * level.layer_size +
           box->y / info->block_height * level.row_size +
           (size_t)(box->x / info->block_width) * info->block_bytes;
}

static void copy_rows(uint8_t *target, extent to, const uint8_t *source, extent from, extent box,
                      uint32_t layers) {
    for (size_t layer = 0; layer < layers; layer++) {
        for (size_t row = 0; row < box.layer_size / box.row_size; row++) {
            memcpy(target + layer * to.layer_size + row * to.row_size,
                   source + layer * from.layer_size + row * from.row_size, box.row_size);
        }
    }
}

void gso_gl_write_mirror(gso_texture *texture, const gso_box *box, const uint8_t *texels) {
    extent level = extent_of_level(texture, box->level);
    extent tight = extent_of(texture->format, box->width, box->height);
    copy_rows(corner_of(texture, box, level), level, texels, tight, tight, box->depth);
}

gesso_output gso_es_read_mirror(gso_texture *texture, const gso_box *box) {
    extent level = extent_of_level(texture, box->level);
    extent tight = extent_of(texture->format, box->width, box->height);
    size_t size = tight.layer_size * box->depth;
    uint8_t *texels = gso_allocate(size);
    if (texels) {
        copy_rows(texels, tight, corner_of(texture, box, level), level, tight, box->depth);
    }
    return (gesso_output){texels, size};
}
