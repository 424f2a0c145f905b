/* Turning a VkResult into an error. */
#include "context.h"

#define NAMED(result) result, #result

static const struct known_result {
    VkResult result;
    const char *name;
    gesso_error_code code;
} known_results[] = {
    {NAMED(VK_ERROR_OUT_OF_HOST_MEMORY), GESSO_ERROR_MEMORY},
    {NAMED(VK_ERROR_OUT_OF_DEVICE_MEMORY), GESSO_ERROR_MEMORY},
    {NAMED(VK_ERROR_MEMORY_MAP_FAILED), GESSO_ERROR_MEMORY},
    {NAMED(VK_ERROR_TOO_MANY_OBJECTS), GESSO_ERROR_MEMORY},
    {NAMED(VK_ERROR_FRAGMENTED_POOL), GESSO_ERROR_MEMORY},
    {NAMED(VK_ERROR_OUT_OF_POOL_MEMORY), GESSO_ERROR_MEMORY},
    {NAMED(VK_ERROR_DEVICE_LOST), GESSO_ERROR_DEVICE_LOST},
    {NAMED(VK_ERROR_INCOMPATIBLE_DRIVER), GESSO_ERROR_NO_DEVICE},
    {NAMED(VK_ERROR_LAYER_NOT_PRESENT), GESSO_ERROR_UNSUPPORTED},
    {NAMED(VK_ERROR_EXTENSION_NOT_PRESENT), GESSO_ERROR_UNSUPPORTED},
    {NAMED(VK_ERROR_FEATURE_NOT_PRESENT), GESSO_ERROR_UNSUPPORTED},
    {NAMED(VK_ERROR_FORMAT_NOT_SUPPORTED), GESSO_ERROR_UNSUPPORTED},
    {NAMED(VK_ERROR_SURFACE_LOST_KHR), GESSO_ERROR_DISPLAY},
    {NAMED(VK_ERROR_NATIVE_WINDOW_IN_USE_KHR), GESSO_ERROR_DISPLAY},
    {NAMED(VK_ERROR_OUT_OF_DATE_KHR), GESSO_ERROR_DISPLAY},
    {NAMED(VK_ERROR_INITIALIZATION_FAILED), GESSO_ERROR_DRIVER},
    {NAMED(VK_ERROR_VALIDATION_FAILED_EXT), GESSO_ERROR_DRIVER},
    {NAMED(VK_ERROR_UNKNOWN), GESSO_ERROR_DRIVER}, /* last, for any result that is not listed */
};

static const struct known_result *look_up(VkResult result) {
    const struct known_result *known = known_results;
    while (known->result != result && known->result != VK_ERROR_UNKNOWN) {
        known++;
    }
    return known;
}

const char *gso_vk_result_name(VkResult result) {
    return look_up(result)->name;
}

/* Even on a lost device nothing may be destroyed before a wait has returned, as each one will. */
void gso_vk_note_loss(void) {
    if (gso_vk.device && !gso_vk.lost) {
        vkDeviceWaitIdle(gso_vk.device);
        gso_vk.lost = true;
    }
}

bool gso_vk_check(VkResult result, const char *action, const char *label) {
    if (result >= VK_SUCCESS) {
        return true;
    }
    const struct known_result *known = look_up(result);
    if (result == VK_ERROR_DEVICE_LOST) {
        gso_vk_note_loss();
    }
    if (label) {
        return gso_fail(known->code, "cannot %s \"%s\": %s (%d)", action, label, known->name,
                        (int)result);
    }
    return gso_fail(known->code, "cannot %s: %s (%d)", action, known->name, (int)result);
}
