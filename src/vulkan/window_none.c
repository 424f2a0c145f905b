/* For a build with no window system, whose devices are all headless. */
#include "window_system.h"

static bool refuse(void) {
    return gso_fail(GESSO_ERROR_DISPLAY,
                    "this build of the Vulkan backend is headless: it shows windows only on X11, "
                    "and was built without the Xlib headers");
}

const char *gso_vk_surface_extension(gesso_display display) {
    (void)display;
    refuse();
    return NULL;
}

bool gso_vk_family_presents(VkPhysicalDevice physical, uint32_t family) {
    (void)physical;
    (void)family;
    return false;
}

bool gso_vk_create_window_surface(uintptr_t window, VkSurfaceKHR *surface) {
    (void)window;
    *surface = VK_NULL_HANDLE;
    return refuse();
}
