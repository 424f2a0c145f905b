#include "common/seam/panes/wayland.h"

#include "common/base/error.h"
#include "common/base/imports.h"
#include "common/base/memory.h"
#include "os/os.h"

#include <poll.h>

/* No display is slower than this limit, so a turn that misses it is that of a hidden window. */
enum { TURN_LIMIT_MS = 100, NS_IN_MS = 1000000, SURFACE_FRAME_REQUEST = 3 };

typedef struct gso_turns {
    void *queue;
    void *surface;  /* a wrapper of the program's, whose new objects go to that queue */
    void *callback; /* until the turn comes */
    uint64_t asked_at;
    bool overdue;
} gso_turns;

typedef void turn_listener(void *turns, void *callback, uint32_t time);

/* Declared here, so that building needs no Wayland header. */
static struct {
    const void *callback_interface;
    void *(*create_queue)(void *display);
    void (*destroy_queue)(void *queue);
    void *(*wrap)(void *proxy);
    void (*unwrap)(void *wrapper);
    void (*set_queue)(void *proxy, void *queue);
    void *(*construct)(void *proxy, uint32_t request, const void *interface, ...);
    int (*listen)(void *proxy, turn_listener *const *listeners, void *data);
    void (*destroy)(void *proxy);
    int (*error)(void *display);
    int (*descriptor)(void *display);
    int (*flush)(void *display);
    int (*prepare_read)(void *display, void *queue);
    int (*read)(void *display);
    void (*cancel_read)(void *display);
    int (*dispatch)(void *display, void *queue);
} wl;

bool gso_wayland_load(void) {
    static const gso_import imports[] = {
        {"wl_callback_interface", &wl.callback_interface},
        {"wl_display_create_queue", &wl.create_queue},
        {"wl_event_queue_destroy", &wl.destroy_queue},
        {"wl_proxy_create_wrapper", &wl.wrap},
        {"wl_proxy_wrapper_destroy", &wl.unwrap},
        {"wl_proxy_set_queue", &wl.set_queue},
        {"wl_proxy_marshal_constructor", &wl.construct},
        {"wl_proxy_add_listener", &wl.listen},
        {"wl_proxy_destroy", &wl.destroy},
        {"wl_display_get_error", &wl.error},
        {"wl_display_get_fd", &wl.descriptor},
        {"wl_display_flush", &wl.flush},
        {"wl_display_prepare_read_queue", &wl.prepare_read},
        {"wl_display_read_events", &wl.read},
        {"wl_display_cancel_read", &wl.cancel_read},
        {"wl_display_dispatch_queue_pending", &wl.dispatch},
        {0},
    };
    return gso_import_library("libwayland-client.so.0", imports, GESSO_ERROR_DISPLAY);
}

static bool open_turns(gso_pane *pane) {
    gso_turns *turns = pane->turns = gso_allocate(sizeof *turns);
    if (!turns) {
        return false;
    }
    turns->queue = wl.create_queue(pane->display.connection);
    turns->surface = wl.wrap((void *)pane->window);
    if (!turns->queue || !turns->surface) {
        return gso_fail(GESSO_ERROR_MEMORY, "Wayland has no memory for a queue of events");
    }
    wl.set_queue(turns->surface, turns->queue);
    return true;
}

bool gso_wayland_look(gso_pane *pane) {
    if (wl.error(pane->display.connection)) {
        return gso_fail(GESSO_ERROR_DISPLAY, "the connection to the Wayland compositor is broken");
    }
    return pane->turns || open_turns(pane);
}

void gso_pane_close(gso_pane *pane) {
    gso_turns *turns = pane->turns;
    if (turns && turns->callback) {
        wl.destroy(turns->callback);
    }
    if (turns && turns->surface) {
        wl.unwrap(turns->surface);
    }
    if (turns && turns->queue) {
        wl.destroy_queue(turns->queue);
    }
    gesso_free(turns);
    pane->turns = NULL;
}

static void take_turn(void *data, void *callback, uint32_t time) {
    (void)time;
    gso_turns *turns = data;
    wl.destroy(callback);
    turns->callback = NULL;
    turns->overdue = false;
}

void gso_pane_ask_for_turn(gso_pane *pane) {
    static turn_listener *const listeners[] = {take_turn};
    gso_turns *turns = pane->turns;
    if (turns->callback) {
        return;
    }
    turns->asked_at = gso_clock_ns();
    turns->callback =
        wl.construct(turns->surface, SURFACE_FRAME_REQUEST, wl.callback_interface, NULL);
    if (turns->callback) {
        wl.listen(turns->callback, listeners, turns);
    }
}

/* Other threads may read the same connection, so it goes by the library's rules for that. */
static bool take_events(void *display, void *queue, int milliseconds) {
    if (wl.prepare_read(display, queue) == 0) {
        wl.flush(display);
        struct pollfd connection = {.fd = wl.descriptor(display), .events = POLLIN};
        if (poll(&connection, 1, milliseconds) > 0) {
            wl.read(display);
        } else {
            wl.cancel_read(display);
        }
    }
    return wl.dispatch(display, queue) >= 0;
}

bool gso_pane_await_turn(gso_pane *pane) {
    gso_turns *turns = pane->turns;
    int limit = turns->overdue ? 0 : TURN_LIMIT_MS;
    uint64_t start = gso_clock_ns();
    int left = limit;
    while (turns->callback && take_events(pane->display.connection, turns->queue, left) &&
           left > 0) {
        left = limit - (int)GSO_MIN((gso_clock_ns() - start) / NS_IN_MS, (uint64_t)limit);
    }
    turns->overdue = turns->callback != NULL;
    return !turns->overdue;
}

bool gso_pane_gets_turns(gso_pane *pane) {
    gso_turns *turns = pane->turns;
    take_events(pane->display.connection, turns->queue, 0);
    return !turns->callback || (gso_clock_ns() - turns->asked_at) / NS_IN_MS < TURN_LIMIT_MS;
}
