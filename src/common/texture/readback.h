/* The controller of reads from the device. */
#ifndef GSO_READBACK_H
#define GSO_READBACK_H

#include "common/buffer/buffer.h"
#include "common/texture/region.h"

/* Reads a box that has been checked and ordered into `output`, laid out as `image`, and waits. */
bool gso_read_texels(gso_texture_object *texture, const gso_box *box, uint8_t *output,
                     const gso_host_image *image);
/* The same for a part of a buffer, which is not empty. */
bool gso_read_bytes(gso_buffer_part source, uint8_t *output);

/* See modules.h. Room that has long been idle is given back, and a close loses the reads not taken.
 */
void gso_readbacks_collect(uint64_t finished);
void gso_readbacks_close(void);

#endif
