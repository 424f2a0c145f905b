/*
 * The puppet is a program on gesso::window that does as it is told, so that a native test can
 * watch the screen whichever backend, or system, draws. It reads a verb and whole numbers from
 * each line, and answers with a line: the name of the first error or GESSO_OK, then numbers.
 */
#ifndef DEMO_PUPPET_H
#define DEMO_PUPPET_H

#include <stdint.h>

enum { PUPPET_MAX_NUMBERS = 12, PUPPET_LINE_BYTES = 1024 };

/*
 * The bytes of the test picture, as 0xRRGGBB. Its quarters run top left, top right, bottom left,
 * bottom right. A mark of 4 by 4 pixels lies where gl_FragCoord is least.
 */
static const uint32_t PUPPET_QUARTERS[4] = {0xC8285A, 0x1EB446, 0x3246DC, 0xBC800A};
static const uint32_t PUPPET_MARK = 0x60E0E8;

/* The numbers that answer `describe`, `key` and `mouse`. */
enum {
    INFO_WIDTH,
    INFO_HEIGHT,
    INFO_PERCENT,
    INFO_FOCUSED,
    INFO_CLOSING,
    INFO_RESIZED,
    INFO_REDRAW,
    INFO_TEXTURE_WIDTH,
    INFO_TEXTURE_HEIGHT
};
enum { KEY_HELD, KEY_PRESSED, KEY_RELEASED, KEY_CALLBACKS };
enum {
    MOUSE_X,
    MOUSE_Y,
    MOUSE_MOTION_X,
    MOUSE_MOTION_Y,
    MOUSE_WHEEL,
    MOUSE_HELD,
    MOUSE_PRESSED,
    MOUSE_RELEASED,
    MOUSE_INSIDE
};

#endif
