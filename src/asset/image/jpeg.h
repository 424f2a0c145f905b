/* JPEG: what its markers (jpeg_markers.c) tell its decoder (jpeg.c). */
#ifndef GSO_IMAGE_JPEG_H
#define GSO_IMAGE_JPEG_H

#include "asset/image/orient.h"

/* Offsets in a frame's segment. */
enum { GSO_JPEG_BITS = 0, GSO_JPEG_HEIGHT = 1, GSO_JPEG_WIDTH = 3 };

typedef struct gso_jpeg {
    size_t frame_at;
    uint32_t late_height; /* from a DNL marker, which follows the first scan */
    uint32_t scans;
    bool has_exif, lacks_end;
    gso_orientation orientation;
} gso_jpeg;

/* Checks the file's segments, gives the image its shape, and reads EXIF. */
bool gso_check_jpeg(gso_reader *reader, gso_jpeg *file);

#endif
