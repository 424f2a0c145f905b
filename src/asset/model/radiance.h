/* The light that comes from each direction: a panorama's, or the built-in studio's. */
#ifndef GSO_MODEL_RADIANCE_H
#define GSO_MODEL_RADIANCE_H

#include <gesso/image.h>

typedef struct gso_panorama gso_panorama;

/* Averages a picture down until a cube's texels miss none of it. To be freed; NULL for no memory.
 */
gso_panorama *gso_reduce_panorama(const gesso_image *image);

/* `direction` has a length of 1. A NULL panorama is the studio. */
void gso_radiance(const gso_panorama *panorama, const float direction[3], float light[3]);

#endif
