/* Making mips. The APIs disagree about odd sizes, so Gesso can draw them itself. */
#ifndef GSO_MIPS_H
#define GSO_MIPS_H

#include "common/texture/texture.h"

/* These do nothing for a texture with one level or manual mips. A 3D texture has one layer. */
bool gso_refresh_mips(gso_texture_object *texture);
bool gso_refresh_layer_mips(gso_texture_object *texture, uint32_t first_layer, uint32_t layers);

bool gso_check_makes_mips(const gso_texture_object *texture);

#endif
