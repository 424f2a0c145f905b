/* Room for descriptor sets, which is taken back when their last submission has finished. */
#ifndef GSO_VK_DESCRIPTOR_POOLS_H
#define GSO_VK_DESCRIPTOR_POOLS_H

#include "layouts.h"

/* These are null on failure. */
VkDescriptorSet gso_vk_allocate_set(const gso_vk_set_layout *layout);
VkDescriptorSet gso_vk_allocate_table(gso_vk_table_kind kind, uint32_t entries);

/*
 * No submission after that of `slot` will use the per_draw tables so far, nor with `sets_too` any
 * other set.
 */
void gso_vk_retire_descriptor_pools(uint32_t slot, bool sets_too);
/* When the submission of `slot` has finished. */
void gso_vk_recycle_descriptor_pools(uint32_t slot);
void gso_vk_destroy_descriptor_pools(void);

#endif
