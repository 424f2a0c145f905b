/* Putting an image upright. */
#ifndef GSO_IMAGE_ORIENT_H
#define GSO_IMAGE_ORIENT_H

#include "asset/image/reader.h"

/* How the texels are stored. The flips are of the stored axes, before those are exchanged. */
typedef struct gso_orientation {
    bool right_to_left, bottom_up, back_to_front;
    bool sideways; /* rows are columns; only for a single uncompressed picture */
} gso_orientation;

/* Turns the reader's image upright. Blocks stay as they are, and set the image's flags. */
bool gso_orient(const gso_reader *reader, gso_orientation stored);

/* Some rows of a picture as it is stored. */
typedef struct gso_strip {
    const uint8_t *rows;
    size_t first, count;
    size_t pitch;
} gso_strip;

/* Copies them to their places in `upright`, which for a sideways picture has its sides exchanged.
 */
void gso_place_strip(const gesso_image *image, uint8_t *upright, gso_strip strip,
                     gso_orientation stored);
void gso_exchange_sides(gesso_image *image);

/* What the TIFF structure of an EXIF segment says. One that makes no sense is taken as upright. */
gso_orientation gso_exif_orientation(const uint8_t *tiff, size_t size);

#endif
