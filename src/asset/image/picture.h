/*
 * The formats that stb_image decodes. It takes a file's word for its size and reads zeros past its
 * end, so each format's decoder first checks that the file is whole.
 */
#ifndef GSO_IMAGE_PICTURE_H
#define GSO_IMAGE_PICTURE_H

#include "asset/image/orient.h"

/* Gives the image its format, RGBA8, RGBA16 or RGBA32F, and its size, if that is within limits. */
bool gso_picture_shape(const gso_reader *reader, gesso_format format, uint32_t width,
                       uint32_t height);

/* Decodes `file`, the reader's own or a plainer form of it, into that shape and upright. */
bool gso_picture_decode(const gso_reader *reader, gesso_bytes file, gso_orientation stored);

typedef struct gso_jpeg {
    size_t frame_at;
    uint32_t late_height; /* from a DNL marker, which follows the first scan */
    bool has_scan, has_exif;
    gso_orientation orientation;
} gso_jpeg;

/* All of gso_decode_jpeg that comes before stb_image: the markers, the shape and EXIF. */
bool gso_check_jpeg(gso_reader *reader, gso_jpeg *file);

#endif
