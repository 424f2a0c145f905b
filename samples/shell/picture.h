/* Picture files. Each call reports its own error, with the file's name and the cause. */
#ifndef SHELL_PICTURE_H
#define SHELL_PICTURE_H

#include <gesso/gesso.h>

enum { PICTURE_PIXEL_BYTES = 4, PICTURE_MAX_PIXELS = 1 << 27 };

typedef struct picture {
    uint32_t width, height;
    uint8_t *pixels; /* RGBA from the top row down, to be freed */
    /* How it is stored, as EXIF counts from 1, upright, to 8. From 5 on, rows are columns. */
    uint32_t orientation;
} picture;

/* Reads a PNG or JPEG file. Values stay as stored, and 16 bits are cut to 8. */
bool picture_read(picture *result, const char *path);

/* Writes a PNG file. If that fails, what was at `path` is as it was. */
bool picture_write(const picture *source, const char *path);

/* Whether the device and the shell can hold such a picture, to `verb` it at `path`. */
bool picture_check_size(const char *verb, const char *path, uint32_t width, uint32_t height);

#endif
