/* The validation layer's messages, and the names and groups that tools show. */
#include "barriers.h"

#include <string.h>

static VkDebugUtilsMessengerEXT messenger;

static struct group_state {
    gso_array names;   /* of the open groups, one after another, each with its closing zero */
    size_t unrecorded; /* innermost groups left out, for lack of the extension or of memory */
} groups;

static const char *const ignored_messages[] = {
    /* About the machine's other drivers and layers, and not about our use of Vulkan. */
    "Loader Message",
    /*
     * A fragment output with no attachment, which Vulkan discards and Gesso allows, and likewise a
     * vertex output that no fragment stage reads. Its id depends on the version of the layer.
     */
    "UNASSIGNED-CoreValidation-Shader-OutputNotConsumed",
    "Undefined-Value-ShaderOutputNotConsumed",
    "Undefined-Value-ShaderOutputNotConsumed-DynamicRendering",
    "WARNING-Shader-OutputNotConsumed",
};

static bool is_unsound_hazard(const char *message) {
    return gso_vk_quirks.layer_misplaces_instances &&
           strstr(message, "usage: SYNC_VERTEX_ATTRIBUTE_INPUT_VERTEX_ATTRIBUTE_READ") &&
           (strstr(message, "vkCmdDraw: Hazard") || strstr(message, "command: vkCmdDraw,"));
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT types,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                 void *user) {
    (void)severity;
    (void)types;
    (void)user;
    for (size_t i = 0; data->pMessageIdName && i < GSO_COUNT_OF(ignored_messages); i++) {
        if (strcmp(data->pMessageIdName, ignored_messages[i]) == 0) {
            return VK_FALSE;
        }
    }
    if (!is_unsound_hazard(data->pMessage)) {
        gso_report(GESSO_ERROR_DRIVER, "%s", data->pMessage);
    }
    return VK_FALSE;
}

bool gso_vk_start_messenger(void) {
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message,
    };
    VkResult result = vkCreateDebugUtilsMessengerEXT(gso_vk_api.instance, &info, NULL, &messenger);
    messenger = result == VK_SUCCESS ? messenger : VK_NULL_HANDLE;
    return gso_vk_check(result, "listen to the validation layer", NULL);
}

void gso_vk_stop_messenger(void) {
    if (messenger) {
        vkDestroyDebugUtilsMessengerEXT(gso_vk_api.instance, messenger, NULL);
        messenger = VK_NULL_HANDLE;
    }
}

void gso_vk_name(VkObjectType type, uint64_t handle, const char *label) {
    if (!gso_vk_api.debug_utils || !label || !*label) {
        return;
    }
    const VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = handle,
        .pObjectName = label,
    };
    vkSetDebugUtilsObjectNameEXT(gso_vk.device, &info);
}

static void begin_label(VkCommandBuffer commands, const char *name) {
    const VkDebugUtilsLabelEXT label = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
        .pLabelName = name,
    };
    vkCmdBeginDebugUtilsLabelEXT(commands, &label);
}

void gso_push_group(const char *name) {
    size_t size = strlen(name) + 1;
    bool wanted = gso_vk_api.debug_utils && !groups.unrecorded;
    char *copy = wanted ? gso_array_push(&groups.names, size) : NULL;
    if (!copy) {
        groups.unrecorded++;
        return;
    }
    memcpy(copy, name, size);
    gso_vk_record_held();
    begin_label(gso_vk.commands, name);
}

void gso_pop_group(void) {
    if (groups.unrecorded) {
        groups.unrecorded--;
        return;
    }
    do {
        groups.names.size--;
    } while (groups.names.size && groups.names.data[groups.names.size - 1]);
    gso_vk_record_held();
    vkCmdEndDebugUtilsLabelEXT(gso_vk.commands);
}

/* Vulkan lets a label span command buffers, but some Mesa drivers keep a stack in each. */
void gso_vk_carry_groups(VkCommandBuffer from, VkCommandBuffer to) {
    for (size_t at = 0; at < groups.names.size;) {
        const char *name = (const char *)groups.names.data + at;
        vkCmdEndDebugUtilsLabelEXT(from);
        begin_label(to, name);
        at += strlen(name) + 1;
    }
}

void gso_vk_forget_groups(void) {
    gso_array_free(&groups.names);
    groups = (struct group_state){0};
}
