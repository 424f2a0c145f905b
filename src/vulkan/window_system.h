/* What differs between window systems. CMake picks one window_*.c. */
#ifndef GSO_VK_WINDOW_SYSTEM_H
#define GSO_VK_WINDOW_SYSTEM_H

#include "context.h"

/* The instance extension for the display's surfaces. */
const char *gso_vk_surface_extension(gesso_display display);

/* On gso_vk_api.display. */
bool gso_vk_family_presents(VkPhysicalDevice physical, uint32_t family);

VkResult gso_vk_create_window_surface(const gso_pane *pane, VkSurfaceKHR *surface);

#endif
