/* What the cases of color_modes.c need of a window system and of a driver. */
#ifndef NATIVE_COLOR_MODES_H
#define NATIVE_COLOR_MODES_H

#include "harness/harness.h"

/* Starts a device, and describes a window of SIDE by SIDE that lasts until the next call. */
gesso_surface_desc start_with_window(void);

/* The window must get the surface's picture, which is all `color` when it is rounded to 8 bits. */
void expect_shown(gesso_surface surface, rgba color);

/* Has the driver offer every mode, or else no HDR. It lasts at least until the device ends. */
void pretend_hdr(bool offered);

/* What the driver was last asked for, or GESSO_COLOR_MODE_COUNT for a mixture of modes. */
gesso_color_mode mode_of_driver(void);

/* Defined by color_modes.c. */
void show_color(gesso_surface surface, gesso_color color);
gesso_format format_of_surface(gesso_surface surface);

#endif
