/* Where there is no Wayland, no window takes turns. */
#include "common/seam/pane.h"

void gso_pane_close(gso_pane *pane) {
    (void)pane;
}

void gso_pane_ask_for_turn(gso_pane *pane) {
    (void)pane;
}

bool gso_pane_await_turn(gso_pane *pane) {
    (void)pane;
    return true;
}

bool gso_pane_gets_turns(gso_pane *pane) {
    (void)pane;
    return true;
}
