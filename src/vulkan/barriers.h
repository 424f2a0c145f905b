/*
 * Barriers wait here, and are recorded together before the next command that needs them. The
 * command before them can wait too, so that the next one of its kind may join it.
 */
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

/* Before and after each copy to or from a texture. It does nothing without the layer's quirk. */
void gso_vk_set_copy_apart(const gso_texture *texture);

/* The command buffer, with all that waited now in it. Not for use inside a pass. */
VkCommandBuffer gso_vk_commands(void);

/* Holds a command back until `record` is called, ahead of the barriers that come from now on. */
typedef void gso_vk_recorder(void);
void gso_vk_hold(gso_vk_recorder *record);
/*
 * Whether `record` is held, and each waiting barrier only parts two like uses of an image. Work
 * that joins it keeps clear of it by itself, and those barriers come after both.
 */
bool gso_vk_can_join(gso_vk_recorder *record);
void gso_vk_record_held(void);

/* Notes that a copy wrote memory that the host will read. */
void gso_vk_note_download(void);
/* Records all that a command buffer must end with. */
void gso_vk_finish_barriers(void);
void gso_vk_forget_barriers(void);

#endif
