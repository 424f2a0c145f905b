/* What each texel format is, whatever the device. The rest is in gesso/format.h. */
#ifndef GSO_FORMATS_H
#define GSO_FORMATS_H

#include "common/seam/shader_blob.h"

/* These take values within the enum. Formats are alike if they are equal, or sRGB twins. */
const char *gso_format_name(gesso_format format);
gso_scalar gso_format_scalar(gesso_format format);
bool gso_formats_alike(gesso_format one, gesso_format other);

static inline bool gso_is_integer(gesso_format format) {
    return gso_format_scalar(format) != GSO_SCALAR_FLOAT;
}

static inline uint32_t gso_blocks(uint32_t texels, uint32_t block_size) {
    return texels / block_size + (texels % block_size != 0);
}

#endif
