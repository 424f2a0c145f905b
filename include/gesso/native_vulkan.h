/**
 * @file
 * Vulkan's own objects, for code that shares the device, such as a video decoder or an overlay.
 *
 * Only a program that is linked with `gesso::vulkan` has these calls. A program that uses volk
 * includes volk.h first. Its copy of volk and Gesso's do not clash.
 *
 * Submit to Gesso's queue on the device thread, between Gesso's calls. Work on one queue is ordered
 * only by barriers, so begin with one from ALL_COMMANDS and MEMORY_WRITE. End with one to
 * ALL_COMMANDS, MEMORY_READ and MEMORY_WRITE that leaves each image in the layout that it had.
 * Gesso does not know of that work, so wait for it before you destroy what it uses.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_NATIVE_VULKAN_H
#define GESSO_NATIVE_VULKAN_H

#include <gesso/texture.h>

#include <vulkan/vulkan_core.h>

/** Gesso's Vulkan device. Its handles last until gesso_shutdown or gesso_recover. */
typedef struct gesso_vulkan_device {
    /** The instance that Gesso made. */
    VkInstance instance;
    /** The adapter of gesso_caps.adapter. */
    VkPhysicalDevice physical_device;
    /**
     * It is Vulkan 1.3, with dynamic rendering, synchronization2 and timeline semaphores enabled.
     */
    VkDevice device;
    /** Gesso's one queue, for graphics, compute and transfers. */
    VkQueue queue;
    /** The index of that queue's family. */
    uint32_t queue_family;
    /** Finds every other function, so that the program need not link to the loader. */
    PFN_vkGetInstanceProcAddr get_function;
} gesso_vulkan_device;

/** A Vulkan image with optimal tiling, which Gesso exports or the program imports. */
typedef struct gesso_vulkan_image {
    /** It is VK_NULL_HANDLE if an export failed. */
    VkImage image;
    /** The layout that every level and layer is in now. */
    VkImageLayout layout;
    /**
     * The format that it was made with. That is another than Gesso's if
     * gesso_format_features.converted is set.
     */
    VkFormat format;
    /** The usage that it was made with. */
    VkImageUsageFlags usage;
    /** The flags that it was made with. */
    VkImageCreateFlags flags;
} gesso_vulkan_image;

/** Returns Gesso's device, or all zero on failure. */
GESSO_API gesso_vulkan_device gesso_vulkan_get_device(void);

/**
 * Submits all earlier work on a texture, and returns its image, or all zero on failure.
 *
 * Call it while no pass is open. The layout is SHADER_READ_ONLY_OPTIMAL, or for depth
 * DEPTH_STENCIL_READ_ONLY_OPTIMAL, until Gesso next uses the texture. So export it again before
 * each use.
 *
 * Errors: GESSO_ERROR_USAGE for a view.
 */
GESSO_API gesso_vulkan_image gesso_vulkan_export_texture(gesso_texture texture);

/**
 * Submits all earlier work on a buffer, and returns it, or VK_NULL_HANDLE on failure.
 *
 * Call it while no pass is open, and again before each use. The buffer has both transfer usages
 * besides its own, and its size is rounded up to a multiple of 16.
 *
 * Errors: GESSO_ERROR_USAGE for the buffer of a range from gesso_transient.
 */
GESSO_API VkBuffer gesso_vulkan_export_buffer(gesso_buffer buffer);

/**
 * Makes a gesso_texture around an image of Gesso's device, with the texels that it holds.
 *
 * `desc` must give the image's true size, layers, mips and samples, which Gesso cannot check.
 * Unless it has GESSO_TEXTURE_TARGET, it is taken to have `manual_mips`. Submit the work that fills
 * the image first. It can be in any layout, and Gesso adds the barrier.
 *
 * The image's usage must have SAMPLED, TRANSFER_SRC, TRANSFER_DST and whatever `desc` asks for. A
 * cube needs the flag CUBE_COMPATIBLE, a 3D target needs 2D_ARRAY_COMPATIBLE, and a view in the
 * sRGB twin needs MUTABLE_FORMAT. The image stays the program's, to destroy after
 * gesso_texture_destroy and gesso_finish.
 *
 * Errors: those of gesso_texture_create, and these:
 * - GESSO_ERROR_ARGUMENT if `desc` has data or faces, or the image is null.
 * - GESSO_ERROR_MISMATCH if its format differs, or it lacks a usage or a flag.
 * - GESSO_ERROR_UNSUPPORTED for a format with gesso_format_features.converted.
 */
GESSO_API gesso_texture gesso_vulkan_import_texture(const gesso_texture_desc *desc,
                                                    gesso_vulkan_image image);

#endif
