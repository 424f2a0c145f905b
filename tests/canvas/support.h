/* A canvas with a target of its own. */
#ifndef CANVAS_SUPPORT_H
#define CANVAS_SUPPORT_H

#include "harness/harness.h"

#include <gesso/canvas.h>

#define UNITS(x, y, width, height) ((gesso_area){x, y, width, height})

/* Begins a picture of the whole target, which is RGBA8. */
gesso_canvas *start_canvas(uint32_t width, uint32_t height);

/* Begins the next picture. A view with no size gets the target's. */
void begin_picture(gesso_canvas_view view);

/* Draws the picture over NOTHING. */
picture shown(void);

/* The same, and then destroys the canvas. */
picture finish_canvas(void);

/* The next picture, of only this text, in white at the top left. */
picture text_picture(gesso_font *font, float size, const char *text);

/* The sum of the alphas, in pixels. */
double ink_of(picture image);

/* The box around the pixels that are not NOTHING. */
gesso_rect bounds_of(picture image);

#endif
