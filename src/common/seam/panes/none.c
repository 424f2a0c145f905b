/* For a build with no window system, whose devices are all headless. */
#include "common/base/error.h"
#include "common/seam/pane.h"

bool gso_check_display(gesso_display display) {
    (void)display;
    return gso_fail(GESSO_ERROR_DISPLAY,
                    "this build of Gesso is headless: it was built without the headers of XCB");
}

bool gso_pane_look(gso_pane *pane) {
    return gso_check_display(pane->display);
}
