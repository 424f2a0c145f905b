/* The least that Vulkan 1.3 requires of a device, for gesso_desc.minimum_caps. */
#ifndef GSO_VK_MINIMUM_H
#define GSO_VK_MINIMUM_H

#include "context.h"

/* Of both the largest buffer and the largest allocation. */
enum { GSO_VK_LEAST_BUFFER_BYTES = 1 << 30 };

/* Replaces each limit that the backend reads. */
void gso_vk_lower_limits(VkPhysicalDeviceLimits *limits);
/* Takes from what the device has all that another may lack. */
void gso_vk_lower_formats(gesso_format_features formats[GESSO_FORMAT_COUNT]);

#endif
