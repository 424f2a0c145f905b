/*
 * The formats that stb_image decodes. It takes a file's word for its size and reads zeros past its
 * end, so each format's decoder first checks that the file is whole.
 */
#ifndef GSO_IMAGE_PICTURE_H
#define GSO_IMAGE_PICTURE_H

#include "asset/image/orient.h"

/* Decodes `file`, the reader's own or a plainer form of it, into that shape and upright. */
bool gso_picture_decode(const gso_reader *reader, gesso_bytes file, gso_orientation stored);

#endif
