/*
 * Vulkan's own objects, for code that shares the device: a video decoder, an overlay, a capture.
 * Only a program linked with gesso::vulkan has these calls. A program that uses volk includes
 * volk.h first; its volk and Gesso's never meet.
 *
 * Submit to Gesso's queue on the device thread, between Gesso's calls. Work on one queue is ordered
 * only by barriers, so begin with one from ALL_COMMANDS and MEMORY_WRITE, and end with one to
 * ALL_COMMANDS, MEMORY_READ and MEMORY_WRITE that leaves each image in the layout that it had.
 * Gesso does not know of that work: wait for it before you destroy what it uses.
 */
#ifndef GESSO_NATIVE_VULKAN_H
#define GESSO_NATIVE_VULKAN_H

#include <gesso/texture.h>

#include <vulkan/vulkan_core.h>

/* A Vulkan 1.3 device with dynamic rendering, synchronization2 and timeline semaphores enabled. */
typedef struct gesso_vulkan_device {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue; /* for graphics, compute and transfers */
    uint32_t queue_family;
    /* Finds every other function, so that the program need not link to the loader. */
    PFN_vkGetInstanceProcAddr get_function;
} gesso_vulkan_device;

/* An image with optimal tiling. `format`, `usage` and `flags` are those that it was made with. */
typedef struct gesso_vulkan_image {
    VkImage image;
    VkImageLayout layout; /* of every level and layer */
    VkFormat format;      /* a wider one if Gesso's format is `converted` */
    VkImageUsageFlags usage;
    VkImageCreateFlags flags;
} gesso_vulkan_image;

/* All zero on failure. The handles last until gesso_shutdown. */
GESSO_API gesso_vulkan_device gesso_vulkan_get_device(void);

/*
 * Submits all that was asked of the texture, and gives its image, or all zero on failure. The
 * layout is SHADER_READ_ONLY_OPTIMAL, or DEPTH_STENCIL_READ_ONLY_OPTIMAL for depth, until Gesso
 * next uses the texture; so ask again before each use. Errors: USAGE for a view, STATE if a pass
 * is open.
 */
GESSO_API gesso_vulkan_image gesso_vulkan_export_texture(gesso_texture texture);

/*
 * Likewise for a buffer, or VK_NULL_HANDLE. It has both transfer usages beside its own, and its
 * size is rounded up to a multiple of 16. Errors: STATE.
 */
GESSO_API VkBuffer gesso_vulkan_export_buffer(gesso_buffer buffer);

/*
 * Makes a texture around an image of Gesso's device, with the texels that it holds. `desc` has no
 * data, and must give the image's true size, layers, mips and samples. Submit the work that fills
 * it first; it can be in any layout, and Gesso adds the barrier.
 *
 * Its usage has SAMPLED, TRANSFER_SRC, TRANSFER_DST and whatever `desc` asks for. A cube is
 * CUBE_COMPATIBLE, a 3D target is 2D_ARRAY_COMPATIBLE, and a view of the sRGB twin needs
 * MUTABLE_FORMAT. It stays the program's, to destroy after gesso_texture_destroy and gesso_finish.
 * Errors: MISMATCH for any other format, usage or flags, and as for gesso_texture_create.
 */
GESSO_API gesso_texture gesso_vulkan_import_texture(const gesso_texture_desc *desc,
                                                    gesso_vulkan_image image);

#endif
