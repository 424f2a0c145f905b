/* Surfaces, and what their windows can do. */
#include "swapchain.h"
#include "window_system.h"

#include <inttypes.h>

enum { MAX_PRESENT_MODES = 16 };

static const VkColorSpaceKHR COLOR_SPACES[GESSO_COLOR_MODE_COUNT] = {
    [GESSO_COLOR_MODE_8_BIT] = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
    [GESSO_COLOR_MODE_10_BIT] = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
    [GESSO_COLOR_MODE_HDR10] = VK_COLOR_SPACE_HDR10_ST2084_EXT,
    [GESSO_COLOR_MODE_SCRGB] = VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT,
};

static bool has_10_bits(VkFormat format) {
    return format == VK_FORMAT_A2R10G10B10_UNORM_PACK32 ||
           format == VK_FORMAT_A2B10G10R10_UNORM_PACK32;
}

/*
 * A blit between two formats of one encoding keeps every byte. With the other encoding, each
 * picture has to be copied twice.
 */
static int worth_for_8_bits(VkFormat format, bool srgb) {
    switch (format) {
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_B8G8R8A8_UNORM:
        return srgb ? 3 : 4;
    case VK_FORMAT_R8G8B8A8_SRGB:
    case VK_FORMAT_B8G8R8A8_SRGB:
        return srgb ? 4 : 3;
    case VK_FORMAT_R5G6B5_UNORM_PACK16: /* all that a 16-bit screen can show */
        return 1;
    default:
        return has_10_bits(format) ? 2 : 0;
    }
}

/* 0 if the mode's values cannot be shown unchanged. */
static int worth_of(VkSurfaceFormatKHR offered, gesso_color_mode mode, bool srgb) {
    if (offered.colorSpace != COLOR_SPACES[mode] ||
        (offered.colorSpace != VK_COLOR_SPACE_SRGB_NONLINEAR_KHR && !gso_vk_api.color_spaces)) {
        return 0;
    }
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gso_vk.adapter.physical, offered.format, &properties);
    if (!(properties.optimalTilingFeatures & VK_FORMAT_FEATURE_BLIT_DST_BIT)) {
        return 0;
    }
    if (mode == GESSO_COLOR_MODE_8_BIT) {
        return worth_for_8_bits(offered.format, srgb);
    }
    return mode == GESSO_COLOR_MODE_SCRGB ? offered.format == VK_FORMAT_R16G16B16A16_SFLOAT
                                          : has_10_bits(offered.format);
}

VkResult gso_vk_choose_format(const gso_surface *surface, gesso_color_mode mode,
                              VkSurfaceFormatKHR *chosen) {
    VkPhysicalDevice physical = gso_vk.adapter.physical;
    VkSurfaceKHR window = surface->api.surface;
    uint32_t count = 0;
    *chosen = (VkSurfaceFormatKHR){0};
    VkResult result = vkGetPhysicalDeviceSurfaceFormatsKHR(physical, window, &count, NULL);
    if (result < VK_SUCCESS || !count) {
        return result;
    }
    VkSurfaceFormatKHR *offered = gso_allocate(count * sizeof *offered);
    if (!offered) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    result = vkGetPhysicalDeviceSurfaceFormatsKHR(physical, window, &count, offered);
    int best = 0;
    for (uint32_t i = 0; result >= VK_SUCCESS && i < count; i++) {
        int worth = worth_of(offered[i], mode, surface->srgb);
        if (worth > best) {
            best = worth;
            *chosen = offered[i];
        }
    }
    gesso_free(offered);
    return result;
}

bool gso_query_api_surface(const gso_surface *surface, gesso_surface_features *features) {
    for (gesso_color_mode mode = GESSO_COLOR_MODE_10_BIT; mode < GESSO_COLOR_MODE_COUNT; mode++) {
        VkSurfaceFormatKHR format;
        if (!gso_vk_check(gso_vk_choose_format(surface, mode, &format), "examine the window",
                          NULL)) {
            return false;
        }
        features->modes[mode] = format.format != VK_FORMAT_UNDEFINED;
    }
    return true;
}

/*
 * Without vsync a window may tear. One that only does not pace may not, so it waits if it must. On
 * Wayland that holds for all, since there every window has come here without vsync.
 */
static VkResult choose_modes(VkSurfaceKHR surface, gso_vk_swapchain *chain) {
    VkPhysicalDevice physical = gso_vk.adapter.physical;
    VkPresentModeKHR modes[MAX_PRESENT_MODES];
    uint32_t count = MAX_PRESENT_MODES;
    VkResult result = vkGetPhysicalDeviceSurfacePresentModesKHR(physical, surface, &count, modes);
    chain->fastest_mode = chain->unpaced_mode = VK_PRESENT_MODE_FIFO_KHR;
    for (uint32_t i = 0; result >= VK_SUCCESS && i < count; i++) {
        bool immediate = modes[i] == VK_PRESENT_MODE_IMMEDIATE_KHR;
        bool mailbox = modes[i] == VK_PRESENT_MODE_MAILBOX_KHR;
        if (immediate || (mailbox && chain->fastest_mode == VK_PRESENT_MODE_FIFO_KHR)) {
            chain->fastest_mode = modes[i];
        }
        if (mailbox) {
            chain->unpaced_mode = modes[i];
        }
    }
    if (gso_vk_api.display.kind == GESSO_DISPLAY_WAYLAND) {
        chain->fastest_mode = chain->unpaced_mode;
    }
    return result;
}

static bool examine_window(gso_surface *surface) {
    VkPhysicalDevice physical = gso_vk.adapter.physical;
    VkSurfaceKHR window = surface->api.surface;
    gso_vk_swapchain *chain = surface->api.swapchain;
    VkBool32 supported = VK_FALSE;
    VkSurfaceCapabilitiesKHR caps = {0};
    VkResult result = vkGetPhysicalDeviceSurfaceSupportKHR(physical, gso_vk.adapter.present_family,
                                                           window, &supported);
    if (result == VK_SUCCESS && supported) {
        result = vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, window, &caps);
        result = result < VK_SUCCESS
                     ? result
                     : gso_vk_choose_format(surface, surface->pane.mode, &chain->format);
        result = result < VK_SUCCESS ? result : choose_modes(window, chain);
    }
    if (!gso_vk_check(result, "examine the window", NULL)) {
        return false;
    }
    chain->srgb = chain->format.format == VK_FORMAT_R8G8B8A8_SRGB ||
                  chain->format.format == VK_FORMAT_B8G8R8A8_SRGB;
    return (chain->format.format && (caps.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT)) ||
           gso_fail(GESSO_ERROR_DISPLAY, "the adapter cannot draw to window 0x%" PRIxPTR,
                    surface->pane.window);
}

bool gso_create_api_surface(gso_surface *surface) {
    VkSurfaceKHR window;
    if (!gso_vk_check(gso_vk_create_window_surface(&surface->pane, &window),
                      "create a surface for the window", NULL)) {
        return false;
    }
    surface->api = (api_surface){window, gso_allocate(sizeof(gso_vk_swapchain))};
    if (!surface->api.swapchain || !examine_window(surface)) {
        gso_destroy_api_surface(surface);
        return false;
    }
    return true;
}

void gso_destroy_api_surface(gso_surface *surface) {
    gso_vk_swapchain *chain = surface->api.swapchain;
    if (chain) {
        gso_vk_destroy_swapchain(chain);
        for (size_t slot = 0; slot < GSO_VK_SLOTS; slot++) {
            vkDestroySemaphore(gso_vk.device, chain->acquired[slot], NULL);
        }
        gesso_free(chain);
    }
    vkDestroySurfaceKHR(gso_vk_api.instance, surface->api.surface, NULL);
    surface->api = (api_surface){0};
}
