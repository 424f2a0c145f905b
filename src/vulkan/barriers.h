/* Barriers wait here, and are recorded together before the next command that needs them. */
#ifndef GSO_VK_BARRIERS_H
#define GSO_VK_BARRIERS_H

#include "context.h"

/* One side of a barrier. */
typedef struct gso_vk_scope {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 access;
    VkImageLayout layout;
} gso_vk_scope;

gso_vk_scope gso_vk_texture_scope(gesso_format format, gso_access access);
void gso_vk_image_barrier(VkImage image, VkImageSubresourceRange range, gso_vk_scope before,
                          gso_vk_scope after);

/* The command buffer, with every barrier that waited now in it. Not for use inside a pass. */
VkCommandBuffer gso_vk_commands(void);

/* Notes that a copy wrote memory that the host will read. */
void gso_vk_note_download(void);
/* Records all that a command buffer must end with. */
void gso_vk_finish_barriers(void);
void gso_vk_forget_barriers(void);

#endif
