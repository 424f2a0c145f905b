#include "internal.h"

#include <X11/Xlib.h>

/* From glfw3native.h, which would need the headers of XRandR as well. */
GLFWAPI Display *glfwGetX11Display(void);
GLFWAPI Window glfwGetX11Window(GLFWwindow *window);

/* GLFW_PLATFORM and GLFW_PLATFORM_X11, which the header of GLFW 3.3 lacks. */
enum { PLATFORM_HINT = 0x00050003, PLATFORM_X11 = 0x00060004 };

/* From 3.4 on, GLFW would take Wayland where there is one. */
void gso_native_select(void) {
    int major = 0;
    int minor = 0;
    glfwGetVersion(&major, &minor, NULL);
    if (major > 3 || minor >= 4) {
        glfwInitHint(PLATFORM_HINT, PLATFORM_X11);
    }
}

gesso_display gso_native_display(void) {
    return (gesso_display){GESSO_DISPLAY_X11, glfwGetX11Display()};
}

uintptr_t gso_native_window(GLFWwindow *window) {
    return glfwGetX11Window(window);
}
