/*
 * Start-up, shutdown and recovery all follow one list, in modules.c, of the modules that keep
 * state. A module has up to four functions there:
 *
 *   open     A device was made, at start-up or in place of a lost one. Makes the API's part of
 *            each object that the module has.
 *   collect  Submissions have finished. Takes back what they used.
 *   close    The device is about to go, and is idle or lost. Destroys all that the module has of
 *            the API's, and keeps the rest. It may follow an open that failed or never came.
 *   stop     Shutdown, after the close. Frees the rest, and leaves the module as it first was.
 *
 * Before a close, the objects that were dying have been freed, and at shutdown every object has.
 */
#ifndef GSO_MODULES_H
#define GSO_MODULES_H

#include <stdbool.h>

bool gso_modules_open(void);
void gso_modules_close(void);
void gso_modules_stop(void);

#endif
