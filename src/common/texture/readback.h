/* The controller of reads from the device. */
#ifndef GSO_READBACK_H
#define GSO_READBACK_H

#include "common/texture/region.h"

/* Reads a box that has been checked and ordered into `output`, laid out as `image`, and waits. */
bool gso_read_texels(gso_texture_object *texture, const gso_box *box, uint8_t *output,
                     const gso_host_image *image);

/* Gives back room that no read has needed for a while. */
void gso_readbacks_trim(void);
void gso_readbacks_shutdown(void);

/* See recovery.c. The reads that were not taken are lost. */
void gso_readbacks_release(void);

#endif
