/* A web page. web/glfw.c makes its canvases, and so defines gso_native_window. */
#include "internal.h"

bool gso_native_start(void) {
    return true;
}

gesso_display gso_native_display(void) {
    return (gesso_display){GESSO_DISPLAY_CANVAS, NULL};
}

void gso_native_hint_scaling(bool scaled) {
    (void)scaled;
}

bool gso_native_counts_pixels(void) {
    return true;
}

bool gso_native_is_hidden(GLFWwindow *window) {
    (void)window;
    return false;
}

void gso_native_follow_scale(GLFWwindow *window) {
    (void)window;
}
