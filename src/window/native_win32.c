#include <windows.h>

#include "internal.h"

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>

bool gso_native_start(void) {
    return glfwInit();
}

/* GLFW_SCALE_TO_MONITOR does all that is needed. */
void gso_native_hint_scaling(bool scaled) {
    (void)scaled;
}

bool gso_native_is_hidden(GLFWwindow *window) {
    (void)window;
    return false;
}

bool gso_native_counts_pixels(void) {
    return true;
}

void gso_native_follow_scale(GLFWwindow *window) {
    (void)window;
}

gesso_display gso_native_display(void) {
    return (gesso_display){GESSO_DISPLAY_WIN32, NULL};
}

uintptr_t gso_native_window(GLFWwindow *window) {
    return (uintptr_t)glfwGetWin32Window(window);
}
