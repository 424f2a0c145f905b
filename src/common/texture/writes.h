/* The writes of texels that any thread can ask for, at once or spread over frames. */
#ifndef GSO_WRITES_H
#define GSO_WRITES_H

#include "common/device/jobs.h"
#include "common/texture/region.h"

/* A job that writes the box, and that can be done a row at a time. */
gso_job gso_texel_job(gso_texture_object *texture, const gso_box *box, const gso_host_image *image);

#endif
