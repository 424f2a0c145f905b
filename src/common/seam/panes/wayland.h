/* Wayland's frame callbacks, on a queue of Gesso's own so that the program never sees them. */
#ifndef GSO_WAYLAND_H
#define GSO_WAYLAND_H

#include "common/seam/pane.h"

bool gso_wayland_load(void);
bool gso_wayland_look(gso_pane *pane);

#endif
