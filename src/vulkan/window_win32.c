/* Windows of Win32. */
#include "window_system.h"

#include <inttypes.h>
#include <windows.h>

#include <vulkan/vulkan_win32.h>

const char *gso_vk_surface_extension(gesso_display display) {
    if (display.kind != GESSO_DISPLAY_WIN32) {
        gso_report(GESSO_ERROR_DISPLAY, "on Windows, the Vulkan backend shows only Win32 windows");
        return NULL;
    }
    return VK_KHR_WIN32_SURFACE_EXTENSION_NAME;
}

bool gso_vk_family_presents(VkPhysicalDevice physical, uint32_t family) {
    PFN_vkGetPhysicalDeviceWin32PresentationSupportKHR presents =
        (PFN_vkGetPhysicalDeviceWin32PresentationSupportKHR)vkGetInstanceProcAddr(
            gso_vk_api.instance, "vkGetPhysicalDeviceWin32PresentationSupportKHR");
    return presents(physical, family);
}

bool gso_vk_create_window_surface(uintptr_t window, VkSurfaceKHR *surface) {
    if (!IsWindow((HWND)window)) {
        return gso_fail(GESSO_ERROR_DISPLAY, "0x%" PRIxPTR " is not a window", window);
    }
    PFN_vkCreateWin32SurfaceKHR create = (PFN_vkCreateWin32SurfaceKHR)vkGetInstanceProcAddr(
        gso_vk_api.instance, "vkCreateWin32SurfaceKHR");
    const VkWin32SurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_WIN32_SURFACE_CREATE_INFO_KHR,
        .hinstance = (HINSTANCE)GetWindowLongPtrW((HWND)window, GWLP_HINSTANCE),
        .hwnd = (HWND)window,
    };
    return gso_vk_check(create(gso_vk_api.instance, &info, NULL, surface),
                        "create a surface for the window", NULL);
}
