/* The test's end of puppet.h. */
#ifndef DEMO_PUPPETEER_H
#define DEMO_PUPPETEER_H

#include "puppet.h"

#include <gesso/base.h>

/* Where window 0 opens. Window 1 lies to its right. */
enum { LEFT = 40, TOP = 60, WIDTH = 120, HEIGHT = 80, SECOND_LEFT = 320 };

typedef struct reply {
    long number[PUPPET_MAX_NUMBERS];
} reply;

void puppet_launch(const char *backend);

/* Launches it with a device and window 0, whose X window it returns. */
unsigned long puppet_start(const char *backend);

/* Opens a window, and takes the events that come of that. Returns its X window. */
unsigned long puppet_open(int window, int format);

/* It must then exit cleanly. */
void puppet_stop(void);

/* Sends a command, which must succeed. */
reply tell(const char *format, ...) GESSO_PRINTF(1, 2);

/* Sends a command, which must report GESSO_ERROR_`error`. */
reply expect_error(const char *error, const char *command);

/* Takes events until number `index` of the answer to `question` is `value`. */
reply await_answer(const char *question, int index, long value);

#endif
