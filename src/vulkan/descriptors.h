/*
 * Descriptor sets. Each lasts for one submission, in which equal contents give the same set.
 * Nothing that a submission uses is destroyed before it ends, so no set ever goes stale.
 */
#ifndef GSO_VK_DESCRIPTORS_H
#define GSO_VK_DESCRIPTORS_H

#include "layouts.h"

/* `descriptors` is indexed by binding. Null on failure. */
VkDescriptorSet gso_vk_find_set(const gso_vk_set_layout *layout,
                                const gso_vk_descriptor *descriptors);

/* A new set that holds the texture table. Null on failure. */
VkDescriptorSet gso_vk_write_table(const gso_sampled *entries, uint32_t count);

/* When a submission is sent. */
void gso_vk_forget_sets(void);
void gso_vk_free_set_cache(void);

#endif
