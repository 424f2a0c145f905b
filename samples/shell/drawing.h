/* The few steps that most samples share. */
#ifndef SHELL_DRAWING_H
#define SHELL_DRAWING_H

#include "shell/sample.h"

/* Makes `*target` as `desc` says if there is none yet, or it has another size. True if so. */
bool fit_target(gesso_texture *target, const gesso_texture_desc *desc);

/* Begins a pass with depth and, if the device has it, 4x multisampling into the view. */
gesso_pass begin_multisampled(const sample_view *view, gesso_color clear);

/* Draws one triangle with no geometry, for a shader that uses screen_corner. */
void draw_screen(gesso_pass pass, gesso_bytes data);

#endif
