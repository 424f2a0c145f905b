/* Drawing one texture's texels into another, scaled, converted or swizzled. */
#ifndef GSO_BLIT_H
#define GSO_BLIT_H

#include "common/texture/stand_ins.h"

/* For a shape that has `drawn_as`. */
gso_stand_in_filler gso_draw_swizzled;

#endif
