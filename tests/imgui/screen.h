/* What the screen shows. CMake picks the file that defines it. */
#ifndef IMGUI_SCREEN_H
#define IMGUI_SCREEN_H

#include "harness/harness.h"

/* Its alpha is always 255. */
rgba screen_pixel(gesso_display display, int x, int y);

#endif
