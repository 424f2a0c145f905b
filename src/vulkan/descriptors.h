/*
 * Descriptor sets. Equal contents give the same set, from one submission to the next, until all
 * are forgotten: because something that one may hold is destroyed, or most are no longer used.
 */
#ifndef GSO_VK_DESCRIPTORS_H
#define GSO_VK_DESCRIPTORS_H

#include "layouts.h"

/* `descriptors` is indexed by binding. Null on failure. */
VkDescriptorSet gso_vk_find_set(const gso_vk_set_layout *layout,
                                const gso_vk_descriptor *descriptors);
/* Likewise for the members of a view that has them. */
VkDescriptorSet gso_vk_find_members(const gso_view *table, const gso_sampler *sampler);

/* A new set that holds the table of per_draw textures, for this submission. Null on failure. */
VkDescriptorSet gso_vk_write_table(const gso_sampled *entries, uint32_t count);

/* When a view, sampler or buffer is destroyed, since a later one may get its handle. */
void gso_vk_forget_sets(void);
/* When the submission of `slot` is sent. */
void gso_vk_age_sets(uint32_t slot);
void gso_vk_free_set_cache(void);

#endif
