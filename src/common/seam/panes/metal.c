/* Windows of macOS, each of which is a CAMetalLayer. */
#include "common/base/error.h"
#include "common/seam/pane.h"

bool gso_check_display(gesso_display display) {
    return display.kind == GESSO_DISPLAY_METAL ||
           gso_fail(GESSO_ERROR_DISPLAY, "on macOS the display must be GESSO_DISPLAY_METAL");
}

/* A layer does not know whether it is in sight, and the driver reports its size. */
bool gso_pane_look(gso_pane *pane) {
    (void)pane;
    return true;
}
