/* The files in the folder `specimens`, and the picture that they show. */
#ifndef IMAGES_SPECIMENS_H
#define IMAGES_SPECIMENS_H

#include "files.h"

enum { SPECIMEN_WIDTH = 10, SPECIMEN_HEIGHT = 6 };

#define SPECIMEN_PATH(name) OWN_FOLDER "/specimens/" name
#define SPECIMEN(name) file_at(SPECIMEN_PATH(name))

picture specimen_picture(bool with_alpha);

/* One layer of one level of an RGBA8 image. */
picture picture_in(const gesso_image *image, uint32_t level, uint32_t layer);

#endif
