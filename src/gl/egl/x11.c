/* Asking about X11 windows. Through XCB a bad window is an answer; through Xlib it is an exit. */
#include "egl_internal.h"

#include <stdlib.h>
#include <xcb/xcb.h>

static struct {
    xcb_connection_t *(*connection_of)(void *display);
    xcb_get_geometry_cookie_t (*ask_geometry)(xcb_connection_t *, xcb_drawable_t);
    xcb_get_window_attributes_cookie_t (*ask_attributes)(xcb_connection_t *, xcb_window_t);
    void *(*await_reply)(xcb_connection_t *, unsigned request, xcb_generic_error_t **);
} xcb;

bool gso_x11_load(void) {
    static const gso_egl_import bridge[] = {{"XGetXCBConnection", &xcb.connection_of}};
    static const gso_egl_import requests[] = {
        {"xcb_get_geometry", &xcb.ask_geometry},
        {"xcb_get_window_attributes", &xcb.ask_attributes},
        {"xcb_wait_for_reply", &xcb.await_reply},
    };
    return gso_egl_load_library("libX11-xcb.so.1", bridge, GSO_COUNT_OF(bridge),
                                GESSO_ERROR_DISPLAY) &&
           gso_egl_load_library("libxcb.so.1", requests, GSO_COUNT_OF(requests),
                                GESSO_ERROR_DISPLAY);
}

/* NULL on an error, which is taken here so that it never joins the program's events. */
static void *await_reply(xcb_connection_t *connection, unsigned request) {
    xcb_generic_error_t *error = NULL;
    void *reply = xcb.await_reply(connection, request, &error);
    free(error);
    return reply;
}

bool gso_x11_find_visual(void *display, uint32_t window, uint32_t *visual) {
    xcb_connection_t *connection = xcb.connection_of(display);
    xcb_get_window_attributes_reply_t *reply =
        await_reply(connection, xcb.ask_attributes(connection, window).sequence);
    if (!reply) {
        return false;
    }
    *visual = reply->visual;
    free(reply);
    return true;
}

bool gso_x11_find_geometry(void *display, uint32_t window, gso_x11_geometry *geometry) {
    xcb_connection_t *connection = xcb.connection_of(display);
    xcb_get_geometry_reply_t *reply =
        await_reply(connection, xcb.ask_geometry(connection, window).sequence);
    if (!reply) {
        return false;
    }
    *geometry = (gso_x11_geometry){reply->width, reply->height, reply->depth};
    free(reply);
    return true;
}
