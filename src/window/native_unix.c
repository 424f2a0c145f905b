/* X11 and Wayland. One program serves whichever of them its GLFW was built for. */
#include "internal.h"

#include "os/os.h"

#include <stdlib.h>

/* From glfw3native.h. They are weak, since a GLFW has only those of its own window systems. */
__attribute__((weak)) int glfwGetPlatform(void); /* NOLINT(readability-redundant-declaration) */
__attribute__((weak)) void *glfwGetX11Display(void);
__attribute__((weak)) unsigned long glfwGetX11Window(GLFWwindow *window);
__attribute__((weak)) void *glfwGetWaylandDisplay(void);
__attribute__((weak)) void *glfwGetWaylandWindow(GLFWwindow *window);

/* GLFW_PLATFORM and the like, which the header of GLFW 3.3 lacks. */
enum {
    PLATFORM_HINT = 0x00050003,
    PLATFORM_WAYLAND = 0x00060003,
    PLATFORM_X11 = 0x00060004,
    SCALE_FRAMEBUFFER_HINT = 0x0002200D
};

static bool on_wayland;

/* Only from GLFW 3.4 on can it have both. */
static bool can_choose(void) {
    return glfwGetX11Display && glfwGetWaylandDisplay;
}

static bool start_on(int platform) {
    glfwInitHint(PLATFORM_HINT, platform);
    return glfwInit();
}

/* GLFW's own choice would take a compositor that the environment does not name, as under Xvfb. */
bool gso_native_start(void) {
    bool offered = getenv("WAYLAND_DISPLAY") || getenv("WAYLAND_SOCKET");
    bool started = can_choose() ? (offered && start_on(PLATFORM_WAYLAND)) || start_on(PLATFORM_X11)
                                : glfwInit();
    /* The program may have started GLFW itself, with its own choice. */
    on_wayland =
        started && (can_choose() ? glfwGetPlatform() == PLATFORM_WAYLAND : !glfwGetX11Display);
    /* glfwTerminate would unload it, and then crash on any of its events that are still queued. */
    if (on_wayland) {
        gso_library_open("libdecor-0.so.0");
    }
    return started;
}

gesso_display gso_native_display(void) {
    return on_wayland ? (gesso_display){GESSO_DISPLAY_WAYLAND, glfwGetWaylandDisplay()}
                      : (gesso_display){GESSO_DISPLAY_X11, glfwGetX11Display()};
}

void gso_native_hint_scaling(bool scaled) {
    if (on_wayland && can_choose()) {
        glfwWindowHint(SCALE_FRAMEBUFFER_HINT, scaled);
    }
}

bool gso_native_counts_pixels(void) {
    return !on_wayland;
}

bool gso_native_is_hidden(GLFWwindow *window) {
    return on_wayland && !glfwGetWindowAttrib(window, GLFW_VISIBLE);
}

/* GLFW sets the scale of a Wayland surface itself. */
void gso_native_follow_scale(GLFWwindow *window) {
    (void)window;
}

uintptr_t gso_native_window(GLFWwindow *window) {
    return on_wayland ? (uintptr_t)glfwGetWaylandWindow(window) : glfwGetX11Window(window);
}
