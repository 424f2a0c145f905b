/* Windows of X11 and Wayland. Every driver for X11 has XCB's surfaces, and some have no others. */
#include "window_system.h"

#include <xcb/xcb.h>

#include <vulkan/vulkan_wayland.h>
#include <vulkan/vulkan_xcb.h>

#define FUNCTION(name) ((PFN_##name)vkGetInstanceProcAddr(gso_vk_api.instance, #name))

const char *gso_vk_surface_extension(gesso_display display) {
    return display.kind == GESSO_DISPLAY_WAYLAND ? VK_KHR_WAYLAND_SURFACE_EXTENSION_NAME
                                                 : VK_KHR_XCB_SURFACE_EXTENSION_NAME;
}

bool gso_vk_family_presents(VkPhysicalDevice physical, uint32_t family) {
    gesso_display display = gso_vk_api.display;
    if (display.kind == GESSO_DISPLAY_WAYLAND) {
        return FUNCTION(vkGetPhysicalDeviceWaylandPresentationSupportKHR)(physical, family,
                                                                          display.connection);
    }
    return FUNCTION(vkGetPhysicalDeviceXcbPresentationSupportKHR)(
        physical, family, gso_x11_connection(display), gso_x11_root_visual(display));
}

VkResult gso_vk_create_window_surface(const gso_pane *pane, VkSurfaceKHR *surface) {
    if (pane->display.kind == GESSO_DISPLAY_WAYLAND) {
        const VkWaylandSurfaceCreateInfoKHR info = {
            .sType = VK_STRUCTURE_TYPE_WAYLAND_SURFACE_CREATE_INFO_KHR,
            .display = pane->display.connection,
            .surface = (struct wl_surface *)pane->window,
        };
        return FUNCTION(vkCreateWaylandSurfaceKHR)(gso_vk_api.instance, &info, NULL, surface);
    }
    const VkXcbSurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR,
        .connection = gso_x11_connection(pane->display),
        .window = (xcb_window_t)pane->window,
    };
    return FUNCTION(vkCreateXcbSurfaceKHR)(gso_vk_api.instance, &info, NULL, surface);
}
