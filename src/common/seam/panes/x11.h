/* Asking about X11 windows. Through XCB a bad window is an answer; through Xlib it is an exit. */
#ifndef GSO_X11_H
#define GSO_X11_H

#include "common/seam/pane.h"

bool gso_x11_load(gesso_display display);
bool gso_x11_look(gso_pane *pane);

#endif
