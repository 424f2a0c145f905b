/* The connection to the window system, and its events. */
#include "internal.h"

#include <math.h>
#include <stdatomic.h>

/* Longer waits are cut to this, because GLFW counts milliseconds in 32 bits. */
static const double LONGEST_TIMEOUT = 86400;
/* How soon a window that missed its picture is to be drawn again. */
static const double RETRY_TIMEOUT = 0.02;

gso_desktop gso_the_desktop;

static atomic_bool is_open;
static _Thread_local bool opened_here;

bool gso_display_check(const char *call) {
    if (!is_open) {
        return gesso_report(GESSO_ERROR_STATE, call,
                            "the display is not open: call gesso_display_open first");
    }
    if (!opened_here) {
        return gesso_report(GESSO_ERROR_THREAD, call,
                            "windows belong to the thread that opened the display");
    }
    return true;
}

bool gso_display_check_idle(const char *call) {
    if (!gso_display_check(call)) {
        return false;
    }
    if (gso_the_desktop.in_events) {
        return gesso_report(GESSO_ERROR_STATE, call, "it cannot be called from a GLFW callback");
    }
    return true;
}

bool gso_device_exists(void) {
    return gesso_get_caps()->max_texture_size != 0;
}

const char *gso_glfw_failure(void) {
    const char *text = NULL;
    glfwGetError(&text);
    return text ? text : "GLFW gave no reason";
}

bool gesso_display_open(gesso_display *display) {
    if (!display) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "display is NULL");
    }
    if (!is_open) {
        if (!gso_native_start()) {
            return gesso_report(GESSO_ERROR_DISPLAY, __func__,
                                "there is no display to open a window on (%s)", gso_glfw_failure());
        }
        opened_here = true;
        is_open = true;
    }
    if (!gso_display_check(__func__)) {
        return false;
    }
    *display = gso_native_display();
    return true;
}

void gesso_display_close(void) {
    if (!is_open || !gso_display_check_idle(__func__)) {
        return;
    }
    if (gso_device_exists()) {
        gesso_report(GESSO_ERROR_STATE, __func__,
                     "the device still uses the display: call gesso_shutdown first");
        return;
    }
    while (gso_the_desktop.windows) {
        gso_window_free(gso_the_desktop.windows);
    }
    is_open = false;
    opened_here = false;
    glfwTerminate();
}

static bool take_events(double seconds) {
    for (gso_window *window = gso_the_desktop.windows; window; window = window->next) {
        if (!gso_window_is_hidden(window) && window->redraw_pending && window->info.width > 0) {
            seconds = 0;
        }
        if (gso_device_exists() && gesso_surface_is_behind(window->surface)) {
            window->redraw_pending = true;
            seconds = seconds < RETRY_TIMEOUT ? seconds : RETRY_TIMEOUT;
        }
        gso_input_begin(window);
    }

    gso_the_desktop.in_events = true;
    if (seconds == 0) {
        glfwPollEvents();
    } else if (seconds == INFINITY) {
        glfwWaitEvents();
    } else {
        glfwWaitEventsTimeout(seconds < LONGEST_TIMEOUT ? seconds : LONGEST_TIMEOUT);
    }
    gso_the_desktop.in_events = false;

    bool refreshed = true;
    for (gso_window *window = gso_the_desktop.windows; window; window = window->next) {
        gso_input_end(window);
        refreshed = gso_window_refresh(window) && refreshed;
    }
    return refreshed;
}

bool gesso_events_poll(void) {
    return gso_display_check_idle(__func__) && take_events(0);
}

bool gesso_events_wait(double seconds) {
    if (!(seconds >= 0)) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "seconds is %g; it must be 0 or more",
                            seconds);
    }
    return gso_display_check_idle(__func__) && take_events(seconds);
}

void gesso_events_wake(void) {
    if (is_open || gso_display_check(__func__)) {
        glfwPostEmptyEvent();
    }
}
