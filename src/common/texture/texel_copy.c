#include "common/texture/texel_copy.h"

#include <string.h>

static gso_host_image tight_level(const gso_texture_object *texture, uint32_t level) {
    gso_box box = gso_whole_level(&texture->info, level);
    return gso_tight_image(texture->info.format, &box, NULL);
}

static size_t level_offset(const gso_texture_object *texture, uint32_t level) {
    size_t offset = 0;
    for (uint32_t above = 0; above < level; above++) {
        offset += tight_level(texture, above).size;
    }
    return offset;
}

bool gso_make_copy(gso_texture_object *texture) {
    gso_texel_copy *copy = &texture->texels;
    if (!copy->data) {
        copy->data = gso_allocate(level_offset(texture, gso_kept_levels(texture)));
        copy->version = 0;
    }
    return copy->data != NULL;
}

void gso_drop_copy(gso_texture_object *texture) {
    gesso_free(texture->texels.data);
    texture->texels.data = NULL;
}

void gso_clear_lower_levels(gso_texture_object *texture) {
    size_t top = level_offset(texture, 1);
    memset(texture->texels.data + top, 0, level_offset(texture, gso_kept_levels(texture)) - top);
}

gso_host_image gso_copy_level(const gso_texture_object *texture, uint32_t level) {
    gso_host_image image = tight_level(texture, level);
    image.data = texture->texels.data + level_offset(texture, level);
    return image;
}

static uint8_t *corner_of(const gso_texture_object *texture, const gso_box *box) {
    gesso_format format = texture->info.format;
    gesso_pitch pitch = tight_level(texture, box->level).pitch;
    return texture->texels.data + level_offset(texture, box->level) + box->z * pitch.layer +
           box->y / gesso_format_describe(format)->block_height * pitch.row +
           gesso_format_size(format, box->x, 1, 1);
}

static void write_rows(gso_texture_object *texture, const gso_box *box,
                       const gso_host_image *image) {
    gesso_pitch pitch = tight_level(texture, box->level).pitch;
    uint8_t *corner = corner_of(texture, box);
    size_t row_size = gesso_format_size(texture->info.format, box->width, 1, 1);
    for (uint32_t layer = 0; layer < box->depth && corner != image->data; layer++) {
        for (uint32_t row = 0; row < image->rows; row++) {
            memcpy(corner + layer * pitch.layer + row * pitch.row,
                   image->data + layer * image->pitch.layer + row * image->pitch.row, row_size);
        }
    }
}

static bool is_all_that_is_kept(const gso_texture_object *texture, const gso_box *box) {
    gso_box whole = gso_whole_level(&texture->info, 0);
    return gso_kept_levels(texture) == 1 && memcmp(box, &whole, sizeof whole) == 0;
}

void gso_follow_upload(gso_texture_object *texture, const gso_box *box, const gso_host_image *image,
                       bool was_current) {
    if (texture->texels.data && box->level < gso_kept_levels(texture) &&
        (was_current || is_all_that_is_kept(texture, box))) {
        write_rows(texture, box, image);
        texture->texels.version = texture->version;
    }
}

bool gso_find_in_copy(const gso_texture_object *texture, const gso_box *box,
                      gso_host_image *image) {
    if (!gso_copy_matches_device(texture) || box->level >= gso_kept_levels(texture)) {
        return false;
    }
    *image = gso_tight_image(texture->info.format, box, corner_of(texture, box));
    image->pitch = tight_level(texture, box->level).pitch;
    return true;
}
