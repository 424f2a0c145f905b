/* The instance and the device, which the whole backend shares, and what reports on them. */
#ifndef GSO_VK_CONTEXT_H
#define GSO_VK_CONTEXT_H

#include "common/seam/backend.h"
#include "loader.h"
#include "portability.h"
#include "quirks.h"

#define GSO_VK_NO_FAMILY UINT32_MAX

/* A physical device that is good enough. */
typedef struct gso_vk_adapter {
    VkPhysicalDevice physical;
    uint32_t family;         /* of the queue that draws, computes and copies */
    uint32_t present_family; /* the same, unless it cannot show windows */
    uint32_t timestamp_bits;
    gso_vk_subset subset;
} gso_vk_adapter;

typedef struct gso_vk_instance_state {
    VkInstance instance;
    gesso_display display;
    bool debug_utils;
    bool color_spaces; /* it has VK_EXT_swapchain_colorspace */
    gso_vk_adapter adapters[GSO_MAX_ADAPTERS];
    size_t chosen;
} gso_vk_instance_state;

typedef struct gso_vk_device_state {
    VkCommandBuffer commands; /* always recording; see gso_vk_commands for use outside passes */
    size_t draws;             /* in this submission, as a measure of its commands' memory */
    VkDevice device;
    VkQueue queue, present_queue;
    gso_vk_adapter adapter;
    VkPhysicalDeviceFeatures features; /* those that are enabled */
    VkPhysicalDeviceLimits limits;
    VkDeviceSize max_allocation;
    VkPipelineCache pipeline_cache; /* or null */
    uint32_t samplers;
    bool minimum_caps;
    bool indexes_textures;
    bool writes_layers;   /* from the vertex stage */
    bool counts_draws;    /* it has drawIndirectCount */
    bool awaits_presents; /* it has VK_KHR_present_wait */
    bool lost;
} gso_vk_device_state;

extern gso_vk_instance_state gso_vk_api;
extern gso_vk_device_state gso_vk;

/* adapters.c */
bool gso_vk_list_adapters(gso_adapter_list *list);
bool gso_vk_has_extension(VkPhysicalDevice physical, const char *name);

/* caps.c */
void gso_vk_describe_device(gso_device_info *info);

/* result.c. Reports "cannot `action` "`label`": the reason" unless `result` is a success. */
bool gso_vk_check(VkResult result, const char *action, const char *label);
const char *gso_vk_result_name(VkResult result);
void gso_vk_note_loss(void);

/* debug.c */
bool gso_vk_start_messenger(void);
void gso_vk_stop_messenger(void);
void gso_vk_name(VkObjectType type, uint64_t handle, const char *label);
/* Groups that are open end with each command buffer, and begin again in the next. */
void gso_vk_carry_groups(VkCommandBuffer from, VkCommandBuffer to);
void gso_vk_forget_groups(void);

#endif
