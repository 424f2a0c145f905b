/* A Vulkan driver that offers HDR. Its swap chains have 8 bits, whatever they are asked for. */
#include "color_modes.h"
#include "vulkan/context.h"

/* One for each mode in turn, and two that suit none. */
static const VkSurfaceFormatKHR FORMATS[] = {
    {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT},
    {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT},
    {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_HDR10_ST2084_EXT},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_HLG_EXT},
};

static PFN_vkCreateSwapchainKHR real_create;
static PFN_vkAcquireNextImageKHR real_acquire;
static bool offers, out_of_date;
static gesso_color_mode asked;

/* Backwards, so that the first that is offered is never the right one. */
static VKAPI_ATTR VkResult VKAPI_CALL list_formats(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                   uint32_t *count, VkSurfaceFormatKHR *formats) {
    (void)physical;
    (void)surface;
    *count = offers ? COUNT_OF(FORMATS) : 1;
    for (uint32_t i = 0; formats && i < *count; i++) {
        formats[i] = FORMATS[*count - 1 - i];
    }
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_swapchain(VkDevice device,
                                                       const VkSwapchainCreateInfoKHR *info,
                                                       const VkAllocationCallbacks *callbacks,
                                                       VkSwapchainKHR *swapchain) {
    for (asked = 0; asked < GESSO_COLOR_MODE_COUNT; asked++) {
        if (FORMATS[asked].format == info->imageFormat &&
            FORMATS[asked].colorSpace == info->imageColorSpace) {
            break;
        }
    }
    EXPECT(offers || asked == GESSO_COLOR_MODE_8_BIT);
    VkSwapchainCreateInfoKHR plain = *info;
    plain.imageFormat = FORMATS[0].format;
    plain.imageColorSpace = FORMATS[0].colorSpace;
    out_of_date = false;
    return real_create(device, &plain, callbacks, swapchain);
}

static VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice device, VkSwapchainKHR swapchain,
                                              uint64_t timeout, VkSemaphore semaphore,
                                              VkFence fence, uint32_t *index) {
    return out_of_date ? VK_ERROR_OUT_OF_DATE_KHR
                       : real_acquire(device, swapchain, timeout, semaphore, fence, index);
}

void pretend_hdr(bool offered) {
    offers = offered;
    out_of_date = true;
    gso_vk_api.color_spaces = true;
    if (vkCreateSwapchainKHR != create_swapchain) {
        real_create = vkCreateSwapchainKHR;
        real_acquire = vkAcquireNextImageKHR;
        vkGetPhysicalDeviceSurfaceFormatsKHR = list_formats;
        vkCreateSwapchainKHR = create_swapchain;
        vkAcquireNextImageKHR = acquire;
    }
}

gesso_color_mode mode_of_driver(void) {
    return asked;
}

CASE_WITHOUT_DEVICE(color_modes, one_that_the_window_loses_gives_way_to_8_bits) {
    gesso_surface_desc desc = start_with_window();
    pretend_hdr(true);
    desc.color_mode = GESSO_COLOR_MODE_HDR10;
    gesso_surface surface = gesso_surface_create(&desc);
    show_color(surface, color_of(RED));
    pretend_hdr(false);
    show_color(surface, color_of(BLUE));
    EXPECT(gesso_surface_is_behind(surface));
    EXPECT_EQ(gesso_surface_color_mode(surface), GESSO_COLOR_MODE_8_BIT);
    EXPECT_EQ(format_of_surface(surface), GESSO_FORMAT_RGBA8_SRGB);
    show_color(surface, color_of(GREEN));
    expect_shown(surface, GREEN);
}

CASE_WITHOUT_DEVICE(color_modes, hdr_needs_the_extension_of_the_instance) {
    gesso_surface_desc desc = start_with_window();
    pretend_hdr(true);
    gso_vk_api.color_spaces = false;
    gesso_surface_features features = gesso_surface_query(gesso_surface_create(&desc));
    EXPECT(features.modes[GESSO_COLOR_MODE_10_BIT]);
    EXPECT(!features.modes[GESSO_COLOR_MODE_HDR10] && !features.modes[GESSO_COLOR_MODE_SCRGB]);
}
