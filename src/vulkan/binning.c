#include "binning.h"

#include "barriers.h"

/* For one pass. After so many, the rest of it is binned whole. */
enum { TIMESTAMPS = 4096 };

static struct binning_state {
    VkQueryPool pool;
    uint32_t used;
    uint32_t changes;
} state;

void gso_vk_prepare_binning(void) {
    state.changes = 0;
    if (state.used) {
        vkCmdResetQueryPool(gso_vk_commands(), state.pool, 0, state.used);
        state.used = 0;
    }
}

/* It only saves time, so a failure is not reported. */
static bool create_pool(void) {
    const VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = TIMESTAMPS,
    };
    VkQueryPool created;
    if (vkCreateQueryPool(gso_vk.device, &info, NULL, &created) != VK_SUCCESS) {
        return false;
    }
    vkResetQueryPool(gso_vk.device, created, 0, TIMESTAMPS);
    state.pool = created;
    return true;
}

void gso_vk_count_state_change(void) {
    if (++state.changes % GSO_VK_CHANGES_IN_A_BIN == 0 && state.used < TIMESTAMPS &&
        (state.pool || create_pool())) {
        vkCmdWriteTimestamp2(gso_vk.commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, state.pool,
                             state.used++);
    }
}

void gso_vk_stop_binning(void) {
    vkDestroyQueryPool(gso_vk.device, state.pool, NULL);
    state = (struct binning_state){0};
}
