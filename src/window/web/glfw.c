/*
 * The part of GLFW that gesso::window calls, and a little more for programs, on canvases.
 * Emscripten's own GLFW has one window, cannot wait, and calls back at any time.
 */
#include "canvas.h"
#include "os/os.h"
#include "window/internal.h"

#include <math.h>
#include <stdlib.h>

struct GLFWwindow {
    GLFWwindow *next;
    int canvas;
    char selector[sizeof "#gesso-window-2147483647"];
    bool closing;
    void *user;
    gso_callbacks callbacks;
    GLFWcharfun character;
    bool keys[GLFW_KEY_LAST + 1];
    bool buttons[GLFW_MOUSE_BUTTON_LAST + 1];
};

static GLFWwindow *windows;
static int last_canvas;
static bool resizable, scaled;

void glfwTerminate(void) {
    while (windows) {
        glfwDestroyWindow(windows);
    }
}

int glfwGetError(const char **description) {
    if (description) {
        *description = NULL;
    }
    return GLFW_NO_ERROR;
}

uint64_t glfwGetTimerValue(void) {
    return gso_clock_ns();
}

uint64_t glfwGetTimerFrequency(void) {
    return 1000000000;
}

void glfwWindowHint(int hint, int value) {
    resizable = hint == GLFW_RESIZABLE ? value : resizable;
    scaled = hint == GLFW_SCALE_TO_MONITOR ? value : scaled;
}

GLFWwindow *glfwCreateWindow(int width, int height, const char *title, GLFWmonitor *monitor,
                             GLFWwindow *share) {
    (void)monitor;
    (void)share;
    GLFWwindow *window = malloc(sizeof *window);
    if (window) {
        *window = (GLFWwindow){.next = windows, .canvas = ++last_canvas};
        snprintf(window->selector, sizeof window->selector, "#gesso-window-%d", window->canvas);
        gso_canvas_open(window->canvas, width, height, scaled, scaled && resizable);
        gso_canvas_set_title(window->canvas, title);
        windows = window;
    }
    return window;
}

void glfwDestroyWindow(GLFWwindow *window) {
    GLFWwindow **link = &windows;
    while (*link != window) {
        link = &(*link)->next;
    }
    *link = window->next;
    gso_canvas_close(window->canvas);
    free(window);
}

uintptr_t gso_native_window(GLFWwindow *window) {
    return (uintptr_t)window->selector;
}

void glfwSetWindowTitle(GLFWwindow *window, const char *title) {
    gso_canvas_set_title(window->canvas, title);
}

int glfwWindowShouldClose(GLFWwindow *window) {
    return window->closing;
}

void glfwSetWindowShouldClose(GLFWwindow *window, int value) {
    window->closing = value;
}

void *glfwGetWindowUserPointer(GLFWwindow *window) {
    return window->user;
}

void glfwSetWindowUserPointer(GLFWwindow *window, void *pointer) {
    window->user = pointer;
}

static gso_canvas_state measure(const GLFWwindow *window) {
    gso_canvas_state state;
    gso_canvas_measure(window->canvas, &state);
    return state;
}

/* It has no client API, and is never minimised. */
int glfwGetWindowAttrib(GLFWwindow *window, int attrib) {
    return attrib == GLFW_VISIBLE || (attrib == GLFW_FOCUSED && measure(window).focused != 0);
}

void glfwGetFramebufferSize(GLFWwindow *window, int *width, int *height) {
    gso_canvas_state state = measure(window);
    if (width) {
        *width = (int)state.width;
    }
    if (height) {
        *height = (int)state.height;
    }
}

void glfwGetWindowSize(GLFWwindow *window, int *width, int *height) {
    glfwGetFramebufferSize(window, width, height);
}

void glfwGetWindowContentScale(GLFWwindow *window, float *xscale, float *yscale) {
    float scale = (float)measure(window).scale;
    if (xscale) {
        *xscale = scale;
    }
    if (yscale) {
        *yscale = scale;
    }
}

int glfwGetKey(GLFWwindow *window, int key) {
    return key >= 0 && key <= GLFW_KEY_LAST && window->keys[key];
}

int glfwGetMouseButton(GLFWwindow *window, int button) {
    return button >= 0 && button <= GLFW_MOUSE_BUTTON_LAST && window->buttons[button];
}

#define DEFINE_SETTER(name, type, member) \
    type name(GLFWwindow *window, type callback) { \
        type before = window->member; \
        window->member = callback; \
        return before; \
    }

DEFINE_SETTER(glfwSetKeyCallback, GLFWkeyfun, callbacks.key)
DEFINE_SETTER(glfwSetCharCallback, GLFWcharfun, character)
DEFINE_SETTER(glfwSetMouseButtonCallback, GLFWmousebuttonfun, callbacks.button)
DEFINE_SETTER(glfwSetCursorPosCallback, GLFWcursorposfun, callbacks.motion)
DEFINE_SETTER(glfwSetCursorEnterCallback, GLFWcursorenterfun, callbacks.enter)
DEFINE_SETTER(glfwSetScrollCallback, GLFWscrollfun, callbacks.wheel)
DEFINE_SETTER(glfwSetWindowRefreshCallback, GLFWwindowrefreshfun, callbacks.refresh)

static void deliver(GLFWwindow *window, const gso_canvas_event *event) {
    const gso_callbacks *callbacks = &window->callbacks;
    gso_canvas_event_kind kind = (gso_canvas_event_kind)event->kind;
    int code = (int)event->first;
    int action = (int)event->second;
    if (kind == GSO_CANVAS_KEY && code != GLFW_KEY_UNKNOWN) {
        window->keys[code] = action != GLFW_RELEASE;
    } else if (kind == GSO_CANVAS_BUTTON) {
        window->buttons[code] = action != GLFW_RELEASE;
    }

    if (kind == GSO_CANVAS_KEY && callbacks->key) {
        callbacks->key(window, code, 0, action, (int)event->modifiers);
    } else if (kind == GSO_CANVAS_CHARACTER && window->character) {
        window->character(window, (unsigned)code);
    } else if (kind == GSO_CANVAS_BUTTON && callbacks->button) {
        callbacks->button(window, code, action, (int)event->modifiers);
    } else if (kind == GSO_CANVAS_MOTION && callbacks->motion) {
        callbacks->motion(window, event->first, event->second);
    } else if (kind == GSO_CANVAS_ENTER && callbacks->enter) {
        callbacks->enter(window, code);
    } else if (kind == GSO_CANVAS_WHEEL && callbacks->wheel) {
        callbacks->wheel(window, event->first, event->second);
    }
}

void glfwWaitEventsTimeout(double timeout) {
    gso_canvas_wait(timeout);
    for (GLFWwindow *window = windows; window; window = window->next) {
        for (gso_canvas_event event; gso_canvas_next_event(window->canvas, &event);) {
            deliver(window, &event);
        }
    }
}

void glfwWaitEvents(void) {
    glfwWaitEventsTimeout(INFINITY);
}

void glfwPollEvents(void) {
    glfwWaitEventsTimeout(0);
}

void glfwPostEmptyEvent(void) {
    gso_canvas_wake();
}
