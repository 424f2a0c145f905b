/* Windows of Win32. */
#include "common/base/error.h"
#include "common/seam/pane.h"

#include <inttypes.h>
#include <windows.h>

bool gso_check_display(gesso_display display) {
    return display.kind == GESSO_DISPLAY_WIN32 ||
           gso_fail(GESSO_ERROR_DISPLAY, "the display must be of Win32, not X11 or Wayland");
}

bool gso_pane_look(gso_pane *pane) {
    HWND window = (HWND)pane->window;
    RECT area;
    if (!IsWindow(window) || !GetClientRect(window, &area)) {
        return gso_fail(GESSO_ERROR_DISPLAY, "window 0x%" PRIxPTR " does not exist", pane->window);
    }
    pane->hidden = !IsWindowVisible(window) || IsIconic(GetAncestor(window, GA_ROOT));
    pane->width = area.right;
    pane->height = area.bottom;
    return true;
}
