#include "common/seam/panes/x11.h"

#include "common/base/error.h"
#include "common/base/imports.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xcb/xcb.h>

static struct {
    xcb_connection_t *(*connection_of)(void *display);
    int (*default_screen)(void *display);
    const xcb_setup_t *(*setup)(xcb_connection_t *);
    xcb_screen_iterator_t (*screens)(const xcb_setup_t *);
    xcb_get_geometry_cookie_t (*ask_geometry)(xcb_connection_t *, xcb_drawable_t);
    xcb_get_window_attributes_cookie_t (*ask_attributes)(xcb_connection_t *, xcb_window_t);
    void *(*await_reply)(xcb_connection_t *, unsigned request, xcb_generic_error_t **);
} xcb;

bool gso_x11_load(gesso_display display) {
    static const gso_import bridge[] = {{"XGetXCBConnection", &xcb.connection_of}, {0}};
    static const gso_import xlib[] = {{"XDefaultScreen", &xcb.default_screen}, {0}};
    static const gso_import requests[] = {
        {"xcb_get_setup", &xcb.setup},
        {"xcb_setup_roots_iterator", &xcb.screens},
        {"xcb_get_geometry", &xcb.ask_geometry},
        {"xcb_get_window_attributes", &xcb.ask_attributes},
        {"xcb_wait_for_reply", &xcb.await_reply},
        {0},
    };
    return (display.kind == GESSO_DISPLAY_XCB ||
            (gso_import_library("libX11-xcb.so.1", bridge, GESSO_ERROR_DISPLAY) &&
             gso_import_library("libX11.so.6", xlib, GESSO_ERROR_DISPLAY))) &&
           gso_import_library("libxcb.so.1", requests, GESSO_ERROR_DISPLAY);
}

void *gso_x11_connection(gesso_display display) {
    return display.kind == GESSO_DISPLAY_XCB ? display.connection
                                             : xcb.connection_of(display.connection);
}

uint32_t gso_x11_root_visual(gesso_display display) {
    const xcb_setup_t *setup = xcb.setup(gso_x11_connection(display));
    return setup ? xcb.screens(setup).data->root_visual : 0;
}

int gso_x11_default_screen(void *display) {
    return xcb.default_screen(display);
}

/* NULL on an error, which is taken here so that it never joins the program's events. */
static void *await_reply(xcb_connection_t *connection, unsigned request) {
    xcb_generic_error_t *error = NULL;
    void *reply = xcb.await_reply(connection, request, &error);
    free(error);
    return reply;
}

static bool find_window(gso_pane *pane, xcb_window_t window) {
    xcb_connection_t *connection = gso_x11_connection(pane->display);
    unsigned first = xcb.ask_attributes(connection, window).sequence;
    unsigned second = xcb.ask_geometry(connection, window).sequence;
    xcb_get_window_attributes_reply_t *attributes = await_reply(connection, first);
    xcb_get_geometry_reply_t *geometry = await_reply(connection, second);
    bool found = attributes && geometry;
    if (found) {
        pane->hidden = attributes->map_state != XCB_MAP_STATE_VIEWABLE;
        pane->visual = attributes->visual;
        pane->width = geometry->width;
        pane->height = geometry->height;
        pane->depth = geometry->depth;
    }
    free(attributes);
    free(geometry);
    return found;
}

bool gso_x11_look(gso_pane *pane) {
    xcb_window_t window = (xcb_window_t)pane->window;
    if (window != pane->window || !find_window(pane, window)) {
        return gso_fail(GESSO_ERROR_DISPLAY,
                        "X11 window 0x%" PRIxPTR " does not exist on this display", pane->window);
    }
    return pane->depth > 0 ||
           gso_fail(GESSO_ERROR_DISPLAY, "X11 window 0x%" PRIxPTR " has no depth: it is input-only",
                    pane->window);
}
