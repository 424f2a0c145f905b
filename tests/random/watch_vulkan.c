/*
 * Synchronization validation does not report two dispatches that write one resource, and a software
 * driver runs them in order anyway. Every dispatch here writes, so each must follow a barrier.
 * The vk names are the backend's own pointers, which each new device loads afresh.
 */
#include "watch.h"

#include "verdict.h"
#include "vulkan/context.h"

static struct VolkDeviceTable real;
static bool unordered_write;

static bool precedes_writes(VkPipelineStageFlags2 stages, VkAccessFlags2 access) {
    return stages & VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT && access & VK_ACCESS_2_SHADER_WRITE_BIT;
}

static VKAPI_ATTR void VKAPI_CALL see_barrier(VkCommandBuffer commands,
                                              const VkDependencyInfo *info) {
    for (uint32_t i = 0; i < info->memoryBarrierCount; i++) {
        const VkMemoryBarrier2 *barrier = &info->pMemoryBarriers[i];
        unordered_write &= !precedes_writes(barrier->dstStageMask, barrier->dstAccessMask);
    }
    for (uint32_t i = 0; i < info->imageMemoryBarrierCount; i++) {
        const VkImageMemoryBarrier2 *barrier = &info->pImageMemoryBarriers[i];
        unordered_write &= !precedes_writes(barrier->dstStageMask, barrier->dstAccessMask);
    }
    real.vkCmdPipelineBarrier2(commands, info);
}

static void note_dispatch(void) {
    if (unordered_write) {
        fail("a dispatch follows another with no barrier for what it writes");
    }
    unordered_write = true;
}

static VKAPI_ATTR void VKAPI_CALL see_dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y,
                                               uint32_t z) {
    note_dispatch();
    real.vkCmdDispatch(commands, x, y, z);
}

static VKAPI_ATTR void VKAPI_CALL see_indirect_dispatch(VkCommandBuffer commands, VkBuffer buffer,
                                                        VkDeviceSize offset) {
    note_dispatch();
    real.vkCmdDispatchIndirect(commands, buffer, offset);
}

void watch_driver(void) {
    volkLoadDeviceTable(&real, gso_vk.device);
    unordered_write = false;
    vkCmdPipelineBarrier2 = see_barrier;
    vkCmdDispatch = see_dispatch;
    vkCmdDispatchIndirect = see_indirect_dispatch;
}
