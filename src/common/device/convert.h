/* Converting texels between the user's format and the one that the device holds. */
#ifndef GSO_CONVERT_H
#define GSO_CONVERT_H

#include "common/seam/backend.h"

/* Rows of texels or blocks, with a pitch on either side. */
typedef struct gso_rows {
    uint8_t *to;
    size_t to_pitch;
    const uint8_t *from;
    size_t from_pitch;
    uint32_t width; /* in texels or blocks */
    uint32_t count;
} gso_rows;

/* Whether the format can be stored as RGBA8. */
bool gso_converts_to_rgba8(gesso_format format);

void gso_copy_rows(gesso_format format, const gso_rows *rows);
void gso_rows_to_device(gesso_format format, const gso_rows *rows);
/* `depth` only matters for a depth format. */
void gso_rows_from_device(gesso_format format, gso_depth_encoding depth, const gso_rows *rows);

/* A colour as the format holds it, with 0 for the channels that it lacks, and 1 for such an alpha.
 */
gso_clear_color gso_clear_value(gesso_format format, gesso_color color);

#endif
