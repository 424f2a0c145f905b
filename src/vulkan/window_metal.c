/* Windows of macOS, each of which is a CAMetalLayer. */
#include "window_system.h"

#include <vulkan/vulkan_metal.h>

const char *gso_vk_surface_extension(gesso_display display) {
    (void)display;
    return VK_EXT_METAL_SURFACE_EXTENSION_NAME;
}

/* The extension promises that every family can present to every layer. */
bool gso_vk_family_presents(VkPhysicalDevice physical, uint32_t family) {
    (void)physical;
    (void)family;
    return true;
}

VkResult gso_vk_create_window_surface(const gso_pane *pane, VkSurfaceKHR *surface) {
    PFN_vkCreateMetalSurfaceEXT create = (PFN_vkCreateMetalSurfaceEXT)vkGetInstanceProcAddr(
        gso_vk_api.instance, "vkCreateMetalSurfaceEXT");
    const VkMetalSurfaceCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_METAL_SURFACE_CREATE_INFO_EXT,
        .pLayer = (const CAMetalLayer *)pane->window,
    };
    return create(gso_vk_api.instance, &info, NULL, surface);
}
