/* What buffers, textures and downloads share. */
#ifndef GSO_VK_RESOURCES_H
#define GSO_VK_RESOURCES_H

#include "device_memory.h"

/* After a failure, `buffer` must still be destroyed. */
VkResult gso_vk_create_buffer(api_buffer *buffer, size_t size, VkBufferUsageFlags usage,
                              gso_vk_memory_use use);
void gso_vk_destroy_buffer(api_buffer *buffer);

/* The create info of the image that `texture` would get, with no list of view formats. */
VkImageCreateInfo gso_vk_describe_image(const gso_texture *texture);

/* Checks that an imported image can do all that `texture` says, and readies it for reading. */
bool gso_vk_adopt_image(const gso_texture *texture);

/* A box of a texture, tightly packed from the start of a buffer. */
VkBufferImageCopy gso_vk_region(const gso_texture *texture, const gso_box *box);

#endif
