/* Texel formats, vertex formats and comparisons as Vulkan names them. */
#ifndef GSO_VK_FORMATS_H
#define GSO_VK_FORMATS_H

#include "context.h"

/* What every texture can be used for. */
enum {
    GSO_VK_BASE_USAGE = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                        VK_IMAGE_USAGE_TRANSFER_DST_BIT
};

/* VK_FORMAT_UNDEFINED for one that Vulkan lacks. */
VkFormat gso_vk_format(gesso_format format);
VkFormat gso_vk_vertex_format(gesso_vertex_format format);
VkCompareOp gso_vk_compare(gesso_compare compare);

VkImageAspectFlags gso_vk_aspects(gesso_format format);
VkImageUsageFlags gso_vk_attachment_usage(gesso_format format);

gesso_format_features gso_vk_format_features(gesso_format format);

#endif
