/* What differs between window systems. CMake picks one window_*.c. */
#ifndef GSO_VK_WINDOW_SYSTEM_H
#define GSO_VK_WINDOW_SYSTEM_H

#include "context.h"

/* The instance extension for the display's surfaces. NULL, with an error, if it has none here. */
const char *gso_vk_surface_extension(gesso_display display);

/* These work on gso_vk_api.display, which has passed that test. */
bool gso_vk_family_presents(VkPhysicalDevice physical, uint32_t family);
bool gso_vk_create_window_surface(uintptr_t window, VkSurfaceKHR *surface);

#endif
