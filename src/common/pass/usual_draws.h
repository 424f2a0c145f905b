/*
 * The two usual shapes of gesso_draw_with: a part of a mesh, and ranges of the buffers that the
 * last draw had, as an interface gives them. They need far less work than geometry.c does for any
 * draw.
 */
#ifndef GSO_USUAL_DRAWS_H
#define GSO_USUAL_DRAWS_H

#include "common/pass/pass.h"

/* False, with no error, unless the draw is valid and usual, and could continue the pass's run. */
bool gso_draw_usual(gso_pass *pass, const gesso_draw_desc *desc);

#endif
