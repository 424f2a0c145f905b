/*
 * What the window system, and not the graphics API, tells of a program's window. CMake picks the
 * files in panes/ that define these.
 */
#ifndef GSO_PANE_H
#define GSO_PANE_H

#include <gesso/device.h>
#include <gesso/surface.h>

typedef struct gso_pane {
    gesso_display display;
    uintptr_t window;
    gesso_color_mode mode; /* it changes only while the backend has no surface on the window */
    bool lost_mode;        /* the backend sets this if it missed a picture for lack of that mode */

    /* As gso_pane_look last found it. */
    bool hidden;
    int32_t width, height; /* 0 where the window takes the size of what is shown */
    int32_t depth;         /* on X11, in bits a pixel */
    uint32_t visual;       /* on X11 */

    struct gso_turns *turns; /* on Wayland */
} gso_pane;

/* Refuses a display of a kind that this system lacks, and loads what the others need. */
bool gso_check_display(gesso_display display);

/* False, with an error, if the window is gone or cannot be drawn to. */
bool gso_pane_look(gso_pane *pane);
void gso_pane_close(gso_pane *pane);

/*
 * On Wayland a driver that waits for vsync waits for as long as the window is out of sight. So
 * there the backend never waits, and Gesso takes turns with the compositor, up to a time limit.
 */
static inline bool gso_pane_takes_turns(const gso_pane *pane) {
    return pane->display.kind == GESSO_DISPLAY_WAYLAND;
}

/* Before a present: asks to be told when the compositor wants the frame after that one. */
void gso_pane_ask_for_turn(gso_pane *pane);
/* False if that turn has not come in time. It waits only once for each. */
bool gso_pane_await_turn(gso_pane *pane);
/* The same for a window that waits for no turn: false if one is past its time. */
bool gso_pane_gets_turns(gso_pane *pane);

/* Only where there is X11, for both kinds of display that it has. The first is an xcb_connection_t.
 */
void *gso_x11_connection(gesso_display display);
uint32_t gso_x11_root_visual(gesso_display display);
/* Of an Xlib Display. */
int gso_x11_default_screen(void *display);

#endif
