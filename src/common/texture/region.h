/* Regions of textures, and how their texels lie in the program's memory. */
#ifndef GSO_REGION_H
#define GSO_REGION_H

#include "common/texture/texture.h"

typedef struct gso_host_image {
    const uint8_t *data;
    size_t size; /* up to the end of its last row */
    gesso_pitch pitch;
    uint32_t columns; /* of texels or blocks */
    uint32_t rows;
} gso_host_image;

gso_box gso_whole_level(const gesso_texture_info *info, uint32_t level);

/* Only an exact region can be empty. A transfer of one does nothing. */
static inline bool gso_is_empty_box(const gso_box *box) {
    return box->width == 0 || box->height == 0 || box->depth == 0;
}

bool gso_check_not_empty(const gso_texture_object *texture, const gso_box *box);
bool gso_resolve_region(const gso_texture_object *texture, gesso_region region, gso_box *box);

/* A tightly packed image of the box. */
gso_host_image gso_tight_image(gesso_format format, const gso_box *box, const void *data);

/* Checks that `data` holds the box at that pitch. */
bool gso_resolve_host_image(const char *label, gesso_format format, const gso_box *box,
                            gesso_bytes data, gesso_pitch pitch, gso_host_image *image);

/* Up to `rows` rows of texels or blocks of one layer of a box. */
gso_box gso_band_of(gesso_format format, const gso_box *box, uint32_t layer, uint32_t first_row,
                    uint32_t rows);

#endif
