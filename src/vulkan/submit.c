#include "submit.h"

#include "barriers.h"
#include "descriptor_pools.h"
#include "descriptors.h"
#include "device_memory.h"

GESSO_STATIC_ASSERT(GSO_VK_SLOTS == GSO_MAX_SUBMISSIONS + 1, "one slot records while all else fly");

/* A pool that has held no more draws than this is too small to be worth shrinking. */
enum { FEW_DRAWS = 1024 };

typedef struct slot {
    VkCommandPool pool;
    VkCommandBuffer commands[2]; /* the second follows gso_vk_send_ahead */
    VkFence fence;
    uint64_t serial;    /* 0 unless it is in flight */
    size_t most_draws;  /* that its pool has grown to hold */
    uint64_t needed_by; /* the last submission that came near that */
} slot;

static struct submit_state {
    slot slots[GSO_VK_SLOTS];
    slot *current;
} state;

/* A call that fails leaves its handle undefined, so only good ones are kept. */
static VkResult create_slot(slot *created) {
    const VkCommandPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = gso_vk.adapter.family,
    };
    VkCommandPool pool;
    VkResult result = vkCreateCommandPool(gso_vk.device, &pool_info, NULL, &pool);
    if (result != VK_SUCCESS) {
        return result;
    }
    created->pool = pool;
    const VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence;
    result = vkCreateFence(gso_vk.device, &fence_info, NULL, &fence);
    if (result != VK_SUCCESS) {
        return result;
    }
    created->fence = fence;
    const VkCommandBufferAllocateInfo buffers = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = GSO_COUNT_OF(created->commands),
    };
    return vkAllocateCommandBuffers(gso_vk.device, &buffers, created->commands);
}

static VkResult begin(VkCommandBuffer commands) {
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    return vkBeginCommandBuffer(commands, &info);
}

/* Every slot is made now, since a submission that found none could only lose the device. */
bool gso_vk_start_submissions(void) {
    VkResult result = VK_SUCCESS;
    for (size_t i = 0; i < GSO_VK_SLOTS && result == VK_SUCCESS; i++) {
        result = create_slot(&state.slots[i]);
    }
    state.current = &state.slots[0];
    if (result == VK_SUCCESS) {
        gso_vk.commands = state.current->commands[0];
        result = begin(gso_vk.commands);
    }
    return gso_vk_check(result, "create a command buffer", NULL);
}

void gso_vk_stop_submissions(void) {
    for (size_t i = 0; i < GSO_VK_SLOTS; i++) {
        vkDestroyFence(gso_vk.device, state.slots[i].fence, NULL);
        vkDestroyCommandPool(gso_vk.device, state.slots[i].pool, NULL);
    }
    gso_vk_forget_barriers();
    state = (struct submit_state){0};
}

uint32_t gso_vk_current_slot(void) {
    return (uint32_t)(state.current - state.slots);
}

/* Work that did not run leaves resources in states that nothing knows, so there is no way back. */
static bool check_queue(VkResult result, const char *action) {
    if (result >= VK_SUCCESS) {
        return true;
    }
    gso_vk_note_loss();
    return gso_fail(GESSO_ERROR_DEVICE_LOST, "the device was lost: cannot %s: %s (%d)", action,
                    gso_vk_result_name(result), (int)result);
}

bool gso_vk_check_not_lost(void) {
    return !gso_vk.lost || gso_fail(GESSO_ERROR_DEVICE_LOST, "the device was lost");
}

/* `next` begins first, so that whatever fails, there is a command buffer to record into. */
static VkResult send_and_switch(VkCommandBuffer next, gso_vk_semaphores semaphores, VkFence fence) {
    VkResult result = begin(next);
    if (result != VK_SUCCESS) {
        return result;
    }
    gso_vk_finish_barriers();
    const VkCommandBufferSubmitInfo sent = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
        .commandBuffer = gso_vk.commands,
    };
    gso_vk_carry_groups(sent.commandBuffer, next);
    gso_vk.commands = next;
    result = vkEndCommandBuffer(sent.commandBuffer);
    if (result != VK_SUCCESS) {
        return result;
    }
    const VkSubmitInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = semaphores.count,
        .pWaitSemaphoreInfos = semaphores.waits,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &sent,
        .signalSemaphoreInfoCount = semaphores.count,
        .pSignalSemaphoreInfos = semaphores.signals,
    };
    return vkQueueSubmit2(gso_vk.queue, 1, &info, fence);
}

bool gso_vk_send_ahead(void) {
    const gso_vk_semaphores none = {0};
    return gso_vk_check_not_lost() &&
           check_queue(send_and_switch(state.current->commands[1], none, VK_NULL_HANDLE),
                       "submit commands");
}

/* The first that is free, so that few slots are ever used and their memory stays warm. */
static slot *next_slot(void) {
    slot *found = state.slots;
    while (found->serial || found == state.current) {
        found++;
    }
    return found;
}

static void note_size(slot *sent) {
    sent->most_draws = GSO_MAX(sent->most_draws, gso_vk.draws);
    if (gso_vk.draws >= sent->most_draws / 4) {
        sent->needed_by = sent->serial;
    }
    gso_vk.draws = 0;
}

bool gso_vk_send(uint64_t serial, gso_vk_semaphores semaphores) {
    if (!gso_vk_check_not_lost()) {
        return false;
    }
    slot *next = next_slot();
    VkResult result = send_and_switch(next->commands[0], semaphores, state.current->fence);
    if (!check_queue(result, "submit commands")) {
        return false;
    }
    state.current->serial = serial;
    note_size(state.current);
    gso_vk_age_sets(gso_vk_current_slot());
    state.current = next;
    return true;
}

bool gso_submit(uint64_t serial) {
    return gso_vk_send(serial, (gso_vk_semaphores){0});
}

static void shrink_idle_pools(uint64_t serial) {
    for (slot *each = state.slots; each < state.slots + GSO_VK_SLOTS; each++) {
        if (each->most_draws > FEW_DRAWS && !each->serial && each != state.current &&
            serial > each->needed_by + GSO_VK_IDLE_SUBMISSIONS) {
            vkResetCommandPool(gso_vk.device, each->pool,
                               VK_COMMAND_POOL_RESET_RELEASE_RESOURCES_BIT);
            each->most_draws = 0;
        }
    }
}

static VkResult recycle(uint32_t index) {
    slot *finished = &state.slots[index];
    uint64_t serial = finished->serial;
    finished->serial = 0;
    VkResult result = vkResetCommandPool(gso_vk.device, finished->pool, 0);
    gso_vk_recycle_descriptor_pools(index);
    shrink_idle_pools(serial);
    if (serial % GSO_VK_IDLE_SUBMISSIONS == 0) {
        gso_vk_age_memory();
    }
    return result == VK_SUCCESS ? vkResetFences(gso_vk.device, 1, &finished->fence) : result;
}

bool gso_check_submission(uint64_t serial, bool wait, bool *finished) {
    if (!gso_vk_check_not_lost()) {
        return false;
    }
    uint32_t index = 0;
    while (state.slots[index].serial != serial) {
        index++;
    }
    /* Vulkan promises that even an endless wait returns when the device is lost. */
    VkFence fence = state.slots[index].fence;
    VkResult result = wait ? vkWaitForFences(gso_vk.device, 1, &fence, VK_TRUE, UINT64_MAX)
                           : vkGetFenceStatus(gso_vk.device, fence);
    *finished = result == VK_SUCCESS;
    return check_queue(*finished ? recycle(index) : result, "wait for the GPU");
}
