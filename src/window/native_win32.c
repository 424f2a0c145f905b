#include <windows.h>

#include "internal.h"

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>

/* Windows has one window system. */
void gso_native_select(void) {
}

gesso_display gso_native_display(void) {
    return (gesso_display){GESSO_DISPLAY_WIN32, NULL};
}

uintptr_t gso_native_window(GLFWwindow *window) {
    return (uintptr_t)glfwGetWin32Window(window);
}
