/* A Vulkan 1.3 device of the baseline's own. */
#ifndef BENCH_RAW_VULKAN_DEVICE_H
#define BENCH_RAW_VULKAN_DEVICE_H

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#define RAW_VULKAN_FUNCTIONS(X) \
    X(AllocateCommandBuffers) \
    X(AllocateDescriptorSets) \
    X(AllocateMemory) \
    X(BeginCommandBuffer) \
    X(BindBufferMemory) \
    X(BindImageMemory) \
    X(CmdBeginRendering) \
    X(CmdBindDescriptorSets) \
    X(CmdBindIndexBuffer) \
    X(CmdBindPipeline) \
    X(CmdBindVertexBuffers) \
    X(CmdCopyBuffer) \
    X(CmdCopyBufferToImage) \
    X(CmdCopyImageToBuffer) \
    X(CmdDrawIndexed) \
    X(CmdDrawIndexedIndirect) \
    X(CmdEndRendering) \
    X(CmdPipelineBarrier) \
    X(CmdPushConstants) \
    X(CmdSetScissor) \
    X(CreateBuffer) \
    X(CreateCommandPool) \
    X(CreateDescriptorPool) \
    X(CreateDescriptorSetLayout) \
    X(CreateFence) \
    X(CreateGraphicsPipelines) \
    X(CreateImage) \
    X(CreateImageView) \
    X(CreatePipelineLayout) \
    X(CreateSampler) \
    X(CreateShaderModule) \
    X(DestroyBuffer) \
    X(DestroyCommandPool) \
    X(DestroyDescriptorPool) \
    X(DestroyDescriptorSetLayout) \
    X(DestroyDevice) \
    X(DestroyFence) \
    X(DestroyImage) \
    X(DestroyImageView) \
    X(DestroyPipeline) \
    X(DestroyPipelineLayout) \
    X(DestroySampler) \
    X(DestroyShaderModule) \
    X(EndCommandBuffer) \
    X(FreeMemory) \
    X(GetBufferMemoryRequirements) \
    X(GetDeviceQueue) \
    X(GetImageMemoryRequirements) \
    X(MapMemory) \
    X(QueueSubmit) \
    X(ResetCommandPool) \
    X(ResetFences) \
    X(UpdateDescriptorSets) \
    X(WaitForFences)

typedef struct raw_device {
    VkDevice device;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    uint32_t slot; /* of the frame that is being recorded, or will be next */
    /* Straight from the driver, past the loader's dispatch. */
#define DECLARE(name) PFN_vk##name name;
    RAW_VULKAN_FUNCTIONS(DECLARE)
#undef DECLARE
} raw_device;

extern raw_device vk;

/* Ends the program unless `result` is VK_SUCCESS. */
void require(VkResult result, const char *action);

void device_open(const char *adapter_name);
void device_close(void);

/* Waits until the oldest frame in flight is done, and records in its place. */
VkCommandBuffer device_begin(void);
void device_submit(void);
void device_finish(void);

#endif
