/* The windows of a web page, each of which is a canvas. */
#include "common/base/error.h"
#include "common/seam/pane.h"

bool gso_check_display(gesso_display display) {
    return display.kind == GESSO_DISPLAY_CANVAS ||
           gso_fail(GESSO_ERROR_DISPLAY, "in a browser the display must be GESSO_DISPLAY_CANVAS");
}

/* A canvas takes the size of what it shows, and a hidden tab holds up the present itself. */
bool gso_pane_look(gso_pane *pane) {
    (void)pane;
    return true;
}
