/* The few steps that most samples share. */
#ifndef SHELL_DRAWING_H
#define SHELL_DRAWING_H

#include "shell/sample.h"

/* Makes `*target` as `desc` says if there is none yet, or it has another size. True if so. */
bool fit_target(gesso_texture *target, const gesso_texture_desc *desc);

/* The samples in a pixel of begin_multisampled: 4 if the device has that, and otherwise 1. */
uint32_t multisample_count(void);

/* Begins a multisampled pass with depth, into the view. */
gesso_pass begin_multisampled(const sample_view *view, gesso_color clear);

/* Draws one triangle with no geometry, for a shader that uses screen_corner. */
void draw_screen(gesso_pass pass, gesso_bytes data);

#endif
