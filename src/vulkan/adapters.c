/* Finding the physical devices that are good enough, and their queues. */
#include "context.h"
#include "window_system.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FAMILIES = 32 };

static gesso_adapter_kind kind_of(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return GESSO_ADAPTER_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return GESSO_ADAPTER_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return GESSO_ADAPTER_SOFTWARE;
    default:
        return GESSO_ADAPTER_UNKNOWN;
    }
}

bool gso_vk_has_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    if (vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL) < VK_SUCCESS || !count) {
        return false;
    }
    VkExtensionProperties *all = gso_allocate(count * sizeof *all);
    bool found = false;
    if (all && vkEnumerateDeviceExtensionProperties(physical, NULL, &count, all) >= VK_SUCCESS) {
        for (uint32_t i = 0; i < count; i++) {
            found |= strcmp(all[i].extensionName, name) == 0;
        }
    }
    gesso_free(all);
    return found;
}

static uint32_t find_present_family(const gso_vk_adapter *adapter, uint32_t families) {
    if (gso_vk_api.display.kind == GESSO_DISPLAY_NONE) {
        return adapter->family;
    }
    if (!gso_vk_has_extension(adapter->physical, VK_KHR_SWAPCHAIN_EXTENSION_NAME)) {
        return GSO_VK_NO_FAMILY;
    }
    for (uint32_t i = 0; i < families; i++) {
        uint32_t family = (adapter->family + i) % families;
        if (gso_vk_family_presents(adapter->physical, family)) {
            return family;
        }
    }
    return GSO_VK_NO_FAMILY;
}

static gso_vk_adapter find_queues(VkPhysicalDevice physical) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, NULL);
    count = GSO_MIN(count, MAX_FAMILIES);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);

    gso_vk_adapter adapter = {
        .physical = physical, .family = GSO_VK_NO_FAMILY, .present_family = GSO_VK_NO_FAMILY};
    for (uint32_t i = 0; i < count; i++) {
        if ((families[i].queueFlags & needed) == needed) {
            adapter.family = i;
            adapter.timestamp_bits = families[i].timestampValidBits;
            adapter.present_family = find_present_family(&adapter, count);
            break;
        }
    }
    return adapter;
}

static bool is_good_enough(gso_vk_adapter *adapter, const VkPhysicalDeviceProperties *properties) {
    if (properties->apiVersion < VK_API_VERSION_1_3 ||
        adapter->present_family == GSO_VK_NO_FAMILY) {
        return false;
    }
    adapter->subset = gso_vk_find_subset(adapter->physical);
    return !gso_vk_subset_lack(&adapter->subset);
}

/* Says why `physical`, the first of those that were all passed over, would not do. */
static bool explain_refusal(VkPhysicalDevice physical) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_3) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "no adapter has Vulkan 1.3: \"%s\" has %u.%u",
                        properties.deviceName, VK_API_VERSION_MAJOR(properties.apiVersion),
                        VK_API_VERSION_MINOR(properties.apiVersion));
    }
    gso_vk_subset subset = gso_vk_find_subset(physical);
    if (gso_vk_subset_lack(&subset)) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "the adapter \"%s\" lacks %s", properties.deviceName,
                        gso_vk_subset_lack(&subset));
    }
    if (find_queues(physical).family == GSO_VK_NO_FAMILY) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "the adapter \"%s\" has no queue that can draw",
                        properties.deviceName);
    }
    return gso_fail(GESSO_ERROR_DISPLAY, "the adapter \"%s\" cannot show windows on this display",
                    properties.deviceName);
}

bool gso_vk_list_adapters(gso_adapter_list *list) {
    VkPhysicalDevice all[GSO_MAX_ADAPTERS];
    uint32_t total = 0;
    VkResult result = vkEnumeratePhysicalDevices(gso_vk_api.instance, &total, NULL);
    if (result >= VK_SUCCESS && total) {
        total = GSO_MIN(total, GSO_MAX_ADAPTERS);
        result = vkEnumeratePhysicalDevices(gso_vk_api.instance, &total, all);
    }
    if (result < VK_SUCCESS || !total) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "no Vulkan driver found an adapter");
    }
    for (uint32_t i = 0; i < total; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(all[i], &properties);
        gso_vk_find_adapter_quirks(&properties);
        gso_vk_adapter adapter = find_queues(all[i]);
        if (!is_good_enough(&adapter, &properties)) {
            list->left_out_hardware |= kind_of(properties.deviceType) != GESSO_ADAPTER_SOFTWARE;
            continue;
        }
        gesso_adapter *listed = &list->adapters[list->count];
        snprintf(listed->name, sizeof listed->name, "%s", properties.deviceName);
        listed->kind = kind_of(properties.deviceType);
        gso_vk_api.adapters[list->count++] = adapter;
    }
    return list->count > 0 || explain_refusal(all[0]);
}
