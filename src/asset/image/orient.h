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

/* What the TIFF structure of an EXIF segment says. One that makes no sense is taken as upright. */
gso_orientation gso_exif_orientation(const uint8_t *tiff, size_t size);

#endif
