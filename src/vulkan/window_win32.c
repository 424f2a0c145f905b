/* Windows of Win32. */
#include "window_system.h"

#include <windows.h>

#include <vulkan/vulkan_win32.h>

const char *gso_vk_surface_extension(gesso_display display) {
    (void)display;
    return VK_KHR_WIN32_SURFACE_EXTENSION_NAME;
}

bool gso_vk_family_presents(VkPhysicalDevice physical, uint32_t family) {
    PFN_vkGetPhysicalDeviceWin32PresentationSupportKHR presents =
        (PFN_vkGetPhysicalDeviceWin32PresentationSupportKHR)vkGetInstanceProcAddr(
            gso_vk_api.instance, "vkGetPhysicalDeviceWin32PresentationSupportKHR");
    return presents(physical, family);
}

VkResult gso_vk_create_window_surface(const gso_pane *pane, VkSurfaceKHR *surface) {
    PFN_vkCreateWin32SurfaceKHR create = (PFN_vkCreateWin32SurfaceKHR)vkGetInstanceProcAddr(
        gso_vk_api.instance, "vkCreateWin32SurfaceKHR");
    const VkWin32SurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_WIN32_SURFACE_CREATE_INFO_KHR,
        .hinstance = (HINSTANCE)GetWindowLongPtrW((HWND)pane->window, GWLP_HINSTANCE),
        .hwnd = (HWND)pane->window,
    };
    return create(gso_vk_api.instance, &info, NULL, surface);
}
