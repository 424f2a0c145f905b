#include "swapchain.h"

#include "submit.h"

/* A hidden window may give no image at all. It is waited for once, and then only asked. */
#define ACQUIRE_TIMEOUT_NS UINT64_C(1000000000)

/*
 * Windows that are redrawn on demand take turns at pacing. A change of mode costs a swap chain, so
 * it waits for this many presents in a row, which the queue of images absorbs.
 */
enum { PATIENCE = 3, WANTED_IMAGES = 3 };

static VkResult create_semaphore(VkSemaphore *semaphore) {
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore created = VK_NULL_HANDLE;
    VkResult result = vkCreateSemaphore(gso_vk.device, &info, NULL, &created);
    *semaphore = result == VK_SUCCESS ? created : VK_NULL_HANDLE;
    return result;
}

static bool same_extent(VkExtent2D one, VkExtent2D other) {
    return one.width == other.width && one.height == other.height;
}

static VkExtent2D source_extent_of(const gso_surface *surface) {
    return (VkExtent2D){surface->view->texture->width, surface->view->texture->height};
}

static VkPresentModeKHR mode_of(const gso_surface *surface) {
    if (!surface->vsync) {
        return surface->api.swapchain->fastest_mode;
    }
    return surface->paces ? VK_PRESENT_MODE_FIFO_KHR : surface->api.swapchain->unpaced_mode;
}

/* Most window systems dictate the size; the others take that of what is shown. */
static VkExtent2D extent_for(const VkSurfaceCapabilitiesKHR *caps, VkExtent2D source) {
    if (caps->currentExtent.width != UINT32_MAX) {
        return caps->currentExtent;
    }
    VkExtent2D least = caps->minImageExtent;
    VkExtent2D most = caps->maxImageExtent;
    return (VkExtent2D){GSO_MIN(GSO_MAX(source.width, least.width), most.width),
                        GSO_MIN(GSO_MAX(source.height, least.height), most.height)};
}

static VkResult ask_window(const gso_surface *surface, VkSurfaceCapabilitiesKHR *caps) {
    return vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gso_vk.adapter.physical, surface->api.surface,
                                                     caps);
}

void gso_vk_destroy_swapchain(gso_vk_swapchain *chain) {
    if (!chain->swapchain) {
        return;
    }
    vkDeviceWaitIdle(gso_vk.device);
    vkDestroySwapchainKHR(gso_vk.device, chain->swapchain, NULL);
    for (uint32_t i = 0; i < chain->image_count; i++) {
        vkDestroySemaphore(gso_vk.device, chain->images[i].drawn, NULL);
    }
    gesso_free(chain->images);
    gso_destroy_api_texture(&chain->relay);
    chain->swapchain = VK_NULL_HANDLE;
    chain->images = NULL;
    chain->image_count = 0;
}

static VkResult fetch_images(gso_vk_swapchain *chain) {
    uint32_t count = 0;
    VkResult result = vkGetSwapchainImagesKHR(gso_vk.device, chain->swapchain, &count, NULL);
    if (result < VK_SUCCESS) {
        return result;
    }
    chain->image_count = 0;
    VkImage *images = gso_allocate(count * sizeof(VkImage));
    chain->images = images ? gso_allocate(count * sizeof *chain->images) : NULL;
    result = chain->images
                 ? vkGetSwapchainImagesKHR(gso_vk.device, chain->swapchain, &count, images)
                 : VK_ERROR_OUT_OF_HOST_MEMORY;
    while (result == VK_SUCCESS && chain->image_count < count) {
        gso_vk_window_image *added = &chain->images[chain->image_count];
        added->image = images[chain->image_count++];
        result = create_semaphore(&added->drawn);
    }
    gesso_free(images);
    return result;
}

static VkCompositeAlphaFlagBitsKHR alpha_mode_of(const VkSurfaceCapabilitiesKHR *caps) {
    VkCompositeAlphaFlagsKHR modes = caps->supportedCompositeAlpha;
    return (VkCompositeAlphaFlagBitsKHR)(modes &
                                         (~modes + 1)); /* the lowest, and OPAQUE is first */
}

static VkSwapchainCreateInfoKHR describe(const gso_surface *surface,
                                         const VkSurfaceCapabilitiesKHR *caps) {
    const gso_vk_swapchain *chain = surface->api.swapchain;
    uint32_t images = GSO_MAX(caps->minImageCount, WANTED_IMAGES - (uint32_t)surface->low_latency);
    bool upright = caps->supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    return (VkSwapchainCreateInfoKHR){
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface->api.surface,
        .minImageCount = caps->maxImageCount ? GSO_MIN(images, caps->maxImageCount) : images,
        .imageFormat = chain->format.format,
        .imageColorSpace = chain->format.colorSpace,
        .imageExtent = extent_for(caps, source_extent_of(surface)),
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : caps->currentTransform,
        .compositeAlpha = alpha_mode_of(caps),
        .presentMode = mode_of(surface),
        .clipped = VK_TRUE,
        .oldSwapchain = chain->swapchain,
    };
}

/* A window loses the formats of HDR when the user turns that off. */
static VkResult renew_format(gso_surface *surface) {
    if (surface->pane.mode == GESSO_COLOR_MODE_8_BIT) {
        return VK_SUCCESS;
    }
    VkSurfaceFormatKHR *format = &surface->api.swapchain->format;
    VkResult result = gso_vk_choose_format(surface, surface->pane.mode, format);
    if (result < VK_SUCCESS) {
        return result;
    }
    surface->pane.lost_mode = format->format == VK_FORMAT_UNDEFINED;
    return surface->pane.lost_mode ? VK_NOT_READY : VK_SUCCESS;
}

/* VK_NOT_READY for a window with no area, or without its colour mode. */
static VkResult remake(gso_surface *surface) {
    gso_vk_swapchain *chain = surface->api.swapchain;
    VkSurfaceCapabilitiesKHR caps;
    VkResult result = ask_window(surface, &caps);
    result = result == VK_SUCCESS ? renew_format(surface) : result;
    if (result != VK_SUCCESS) {
        return result;
    }
    VkSwapchainCreateInfoKHR info = describe(surface, &caps);
    if (!info.imageExtent.width || !info.imageExtent.height) {
        return VK_NOT_READY;
    }
    const uint32_t families[] = {gso_vk.adapter.family, gso_vk.adapter.present_family};
    if (families[0] != families[1]) {
        info.imageSharingMode = VK_SHARING_MODE_CONCURRENT;
        info.queueFamilyIndexCount = GSO_COUNT_OF(families);
        info.pQueueFamilyIndices = families;
    }
    VkSwapchainKHR created;
    result = vkCreateSwapchainKHR(gso_vk.device, &info, NULL, &created);
    gso_vk_destroy_swapchain(chain); /* which is retired even by a failure */
    if (result != VK_SUCCESS) {
        return result;
    }
    chain->swapchain = created;
    chain->extent = info.imageExtent;
    chain->source_extent = source_extent_of(surface);
    chain->vsync = surface->vsync;
    chain->mode = info.presentMode;
    chain->misfits = 0;
    chain->outdated = false;
    chain->was_optimal = false;
    result = fetch_images(chain);
    if (result != VK_SUCCESS) {
        gso_vk_destroy_swapchain(chain);
    }
    return result;
}

static bool still_fits(const gso_surface *surface) {
    const gso_vk_swapchain *chain = surface->api.swapchain;
    return chain->swapchain && !chain->outdated && chain->vsync == surface->vsync &&
           chain->misfits < PATIENCE &&
           same_extent(chain->source_extent, source_extent_of(surface));
}

static VkResult try_acquire(gso_surface *surface, uint32_t *index) {
    gso_vk_swapchain *chain = surface->api.swapchain;
    VkSemaphore *acquired = &chain->acquired[gso_vk_current_slot()];
    VkResult result = *acquired ? VK_SUCCESS : create_semaphore(acquired);
    if (result == VK_SUCCESS && !still_fits(surface)) {
        result = remake(surface);
    }
    if (result != VK_SUCCESS) {
        return result;
    }
    result = vkAcquireNextImageKHR(gso_vk.device, chain->swapchain,
                                   chain->starved ? 0 : ACQUIRE_TIMEOUT_NS, *acquired,
                                   VK_NULL_HANDLE, index);
    chain->starved = result == VK_TIMEOUT || result == VK_NOT_READY;
    return result;
}

bool gso_vk_acquire(gso_surface *surface, uint32_t *index) {
    gso_vk_swapchain *chain = surface->api.swapchain;
    chain->failed = false;
    chain->misfits = chain->mode == mode_of(surface) ? 0 : chain->misfits + 1;
    VkResult result = try_acquire(surface, index);
    if (result == VK_ERROR_OUT_OF_DATE_KHR) {
        chain->outdated = true;
        result = try_acquire(surface, index);
    }
    return gso_vk_note_outcome(surface, result);
}

static bool size_has_changed(const gso_surface *surface) {
    const gso_vk_swapchain *chain = surface->api.swapchain;
    VkSurfaceCapabilitiesKHR caps;
    return ask_window(surface, &caps) != VK_SUCCESS ||
           !same_extent(chain->extent, extent_for(&caps, chain->source_extent));
}

/* Some drivers say "suboptimal" from the start, for reasons that no new swap chain would cure. */
bool gso_vk_note_outcome(gso_surface *surface, VkResult result) {
    gso_vk_swapchain *chain = surface->api.swapchain;
    if (result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR) {
        chain->outdated |=
            result == VK_SUBOPTIMAL_KHR && (chain->was_optimal || size_has_changed(surface));
        return true;
    }
    chain->outdated |= result < VK_SUCCESS;
    chain->failed =
        result != VK_ERROR_OUT_OF_DATE_KHR && !gso_vk_check(result, "show the window", NULL);
    surface->missed = !chain->failed;
    return false;
}
