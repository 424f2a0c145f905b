#include "screen.h"

#include "programs.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A window can go between two questions about it. */
static int ignore_error(Display *connection, XErrorEvent *error) {
    (void)connection;
    (void)error;
    return 0;
}

static Display *display(void) {
    static Display *connection;
    if (!connection) {
        connection = XOpenDisplay(NULL);
        cr_assert(connection,
                  "there is no X display; run this under xvfb-run or scripts/with-wine");
        XSetErrorHandler(ignore_error);
        XSynchronize(connection, True);
    }
    return connection;
}

void screen_pause(void) {
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

uint32_t screen_pixel(int x, int y) {
    XImage *image =
        XGetImage(display(), XDefaultRootWindow(display()), x, y, 1, 1, AllPlanes, ZPixmap);
    if (!image) {
        cr_assert_fail("the screen has no pixel at %d, %d", x, y);
        return 0;
    }
    uint32_t pixel = XGetPixel(image, 0, 0) & 0xFFFFFF;
    XDestroyImage(image);
    return pixel;
}

bool colors_match(uint32_t a, uint32_t b) {
    for (int shift = 0; shift < 24; shift += 8) {
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 1) {
            return false;
        }
    }
    return true;
}

uint32_t screen_await(int x, int y, uint32_t color) {
    uint32_t found = 0;
    PATIENTLY {
        found = screen_pixel(x, y);
        if (colors_match(found, color)) {
            break;
        }
    }
    return found;
}

static bool is_shown_as(Window window, const char *title) {
    char *name = NULL;
    XWindowAttributes attributes;
    bool shown = XFetchName(display(), window, &name) && name && strcmp(name, title) == 0 &&
                 XGetWindowAttributes(display(), window, &attributes) &&
                 attributes.map_state == IsViewable;
    XFree(name);
    return shown;
}

unsigned long screen_find(const char *title) {
    Window found = None;
    PATIENTLY {
        Window ignored = None;
        Window *children = NULL;
        unsigned count = 0;
        XQueryTree(display(), XDefaultRootWindow(display()), &ignored, &ignored, &children, &count);
        for (unsigned i = 0; i < count; i++) {
            found = is_shown_as(children[i], title) ? children[i] : found;
        }
        XFree(children);
        if (found) {
            break;
        }
    }
    cr_assert(found, "no window is called '%s'", title);
    return found;
}

void screen_set_resources(const char *text) {
    XChangeProperty(display(), XDefaultRootWindow(display()), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, (const unsigned char *)text, (int)strlen(text));
}

void screen_place(unsigned long window, int x, int y, int width, int height) {
    XMoveResizeWindow(display(), window, x, y, (unsigned)width, (unsigned)height);
}

void screen_focus(unsigned long window) {
    XSetInputFocus(display(), window, RevertToPointerRoot, CurrentTime);
}

void screen_minimise(unsigned long window, bool minimised) {
    Atom property = XInternAtom(display(), "WM_STATE", False);
    long state[2] = {minimised ? IconicState : NormalState, None};
    XChangeProperty(display(), window, property, property, 32, PropModeReplace,
                    (unsigned char *)state, 2);
    (minimised ? XUnmapWindow : XMapWindow)(display(), window);
}

void screen_ask_to_close(unsigned long window) {
    XEvent event = {.xclient = {
                        .type = ClientMessage,
                        .window = window,
                        .message_type = XInternAtom(display(), "WM_PROTOCOLS", False),
                        .format = 32,
                        .data.l = {(long)XInternAtom(display(), "WM_DELETE_WINDOW", False)},
                    }};
    XSendEvent(display(), window, False, NoEventMask, &event);
}

void screen_deface(unsigned long window, uint32_t color) {
    XGCValues values = {.foreground = color, .subwindow_mode = IncludeInferiors};
    GC brush = XCreateGC(display(), window, GCForeground | GCSubwindowMode, &values);
    XFillRectangle(display(), window, brush, 0, 0, INT16_MAX, INT16_MAX);
    XFreeGC(display(), brush);
}

void screen_cover_briefly(int x, int y, int width, int height) {
    Window cover = XCreateSimpleWindow(display(), XDefaultRootWindow(display()), x, y,
                                       (unsigned)width, (unsigned)height, 0, 0, 0);
    XMapRaised(display(), cover);
    XDestroyWindow(display(), cover);
}

void xdotool(const char *const *arguments) {
    enum { MAX_WORDS = 16 };
    const char *words[MAX_WORDS] = {"xdotool"};
    for (int i = 0; arguments[i] && i < MAX_WORDS - 2; i++) {
        words[i + 1] = arguments[i];
    }
    outcome run = program_run(&(launch){.arguments = words});
    cr_assert(run.status == 0, "xdotool %s: %s", arguments[0], run.err);
}
