/* What stb_image does not look at: whether a file is whole, and which way up it is. */
#ifndef SHELL_PICTURE_SCAN_H
#define SHELL_PICTURE_SCAN_H

#include "shell/picture.h"

/* Fills in all but the pixels. Returns what is wrong with the file, or NULL. */
const char *picture_scan(picture *result, const uint8_t *file, size_t size);

#endif
