/* The format table, and which format the device really holds for each. */
#ifndef GSO_FORMATS_H
#define GSO_FORMATS_H

#include "common/seam/shader_blob.h"

/* Chooses stand-ins, from what the API has. */
void gso_formats_init(const gesso_format_features native[GESSO_FORMAT_COUNT]);

/* Whether another device, which has `native`, can do all that was offered with these stand-ins. */
bool gso_formats_fit(const gesso_format_features native[GESSO_FORMAT_COUNT]);

/* These take a value within the enum. */
const gesso_format_features *gso_format_features(gesso_format format);
gesso_format gso_stored_format(gesso_format format);
const char *gso_format_name(gesso_format format);
gso_scalar gso_format_scalar(gesso_format format);
bool gso_formats_alike(gesso_format one, gesso_format other);

static inline uint32_t gso_blocks(uint32_t texels, uint32_t block_size) {
    return texels / block_size + (texels % block_size != 0);
}

#endif
