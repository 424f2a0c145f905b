/* The choice between X11 and Wayland. wayland.c defines the rest of pane.h. */
#include "common/base/error.h"
#include "common/seam/panes/wayland.h"
#include "common/seam/panes/x11.h"

bool gso_check_display(gesso_display display) {
    switch (display.kind) {
    case GESSO_DISPLAY_X11:
    case GESSO_DISPLAY_XCB:
        return gso_x11_load(display);
    case GESSO_DISPLAY_WAYLAND:
        return gso_wayland_load();
    default:
        return gso_fail(GESSO_ERROR_DISPLAY, "the display must be of X11 or Wayland, not Win32");
    }
}

bool gso_pane_look(gso_pane *pane) {
    return pane->display.kind == GESSO_DISPLAY_WAYLAND ? gso_wayland_look(pane)
                                                       : gso_x11_look(pane);
}
