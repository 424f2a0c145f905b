/* A window's swap chain, which is made when first shown to and remade whenever it stops fitting. */
#ifndef GSO_VK_SWAPCHAIN_H
#define GSO_VK_SWAPCHAIN_H

#include "context.h"

typedef struct gso_vk_window_image {
    VkImage image;
    /* One for each image, for only acquiring an image again proves that its present has waited. */
    VkSemaphore drawn;
} gso_vk_window_image;

typedef struct gso_vk_swapchain {
    /* What the window can do. */
    VkSurfaceFormatKHR format;
    bool srgb;
    VkPresentModeKHR fastest_mode, unpaced_mode;
    VkSemaphore acquired[GSO_VK_SLOTS];

    /* As it was last made. */
    VkSwapchainKHR swapchain;
    VkExtent2D extent;
    VkExtent2D source_extent; /* of the texture that it was made to show */
    bool vsync;
    VkPresentModeKHR mode;
    uint32_t image_count;
    gso_vk_window_image *images;

    uint32_t misfits; /* presents in a row that would have suited another mode */
    bool outdated;
    bool was_optimal;  /* at one of its presents */
    bool starved;      /* the latest acquire gave no image */
    bool failed;       /* the latest present reported an error */
    gso_texture relay; /* see present.c; it has no image until one is needed */
} gso_vk_swapchain;

/* The best that the window offers for a mode, or all zero. */
VkResult gso_vk_choose_format(const gso_surface *surface, gesso_color_mode mode,
                              VkSurfaceFormatKHR *chosen);

/*
 * Gets the index of an image, which is ready once `acquired` of the current slot is signalled.
 * False if the window cannot be shown now.
 */
bool gso_vk_acquire(gso_surface *surface, uint32_t *index);

/* Takes note of what an acquire or a present gave. False unless it worked. */
bool gso_vk_note_outcome(gso_surface *surface, VkResult result);

/* Waits for the device, and destroys all that is remade with the swap chain. */
void gso_vk_destroy_swapchain(gso_vk_swapchain *chain);

void gso_vk_stop_presenting(void);

#endif
