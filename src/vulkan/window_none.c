/* For a build with no window system, where every display is refused before it gets here. */
#include "window_system.h"

const char *gso_vk_surface_extension(gesso_display display) {
    (void)display;
    return NULL;
}

bool gso_vk_family_presents(VkPhysicalDevice physical, uint32_t family) {
    (void)physical;
    (void)family;
    return false;
}

VkResult gso_vk_create_window_surface(const gso_pane *pane, VkSurfaceKHR *surface) {
    (void)pane;
    *surface = VK_NULL_HANDLE;
    return VK_ERROR_EXTENSION_NOT_PRESENT;
}
