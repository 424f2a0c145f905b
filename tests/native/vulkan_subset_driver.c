/*
 * A Vulkan driver that is lavapipe dressed as a portability driver, which the loader lists only
 * when asked to. It lacks all that the subset lets it lack, but for what Gesso cannot do without.
 * The validation layer sits above it, and so holds Gesso to the subset's rules.
 *
 * GESSO_TEST_SUBSET can be "no_comparison", "wide_strides" or "volumes".
 */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define VK_ENABLE_BETA_EXTENSIONS
#include <vulkan/vulkan.h>

#define EXPORT __attribute__((visibility("default")))
#define SUBSET VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME

enum { MOST_EXTENSIONS = 512 };

static PFN_vkEnumerateDeviceExtensionProperties real_vkEnumerateDeviceExtensionProperties;
static PFN_vkGetPhysicalDeviceFeatures2 real_vkGetPhysicalDeviceFeatures2;
static PFN_vkGetPhysicalDeviceProperties2 real_vkGetPhysicalDeviceProperties2;
static PFN_vkCreateDevice real_vkCreateDevice;

static bool plays(const char *part) {
    const char *wanted = getenv("GESSO_TEST_SUBSET");
    return wanted && strcmp(wanted, part) == 0;
}

static void *find_in_chain(void *chain, VkStructureType type) {
    VkBaseOutStructure *link = chain;
    while (link && link->sType != type) {
        link = link->pNext;
    }
    return link;
}

/* Every caller asks for the count first, and then has room for all. */
static VkResult list_extensions(VkPhysicalDevice physical, const char *layer, uint32_t *count,
                                VkExtensionProperties *all) {
    VkResult result = real_vkEnumerateDeviceExtensionProperties(physical, layer, count, all);
    if (all) {
        all[*count] = (VkExtensionProperties){SUBSET, VK_KHR_PORTABILITY_SUBSET_SPEC_VERSION};
    }
    ++*count;
    return result;
}

static void get_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *features) {
    real_vkGetPhysicalDeviceFeatures2(physical, features);
    VkPhysicalDevicePortabilitySubsetFeaturesKHR *subset =
        find_in_chain(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR);
    if (subset) {
        *subset = (VkPhysicalDevicePortabilitySubsetFeaturesKHR){
            .sType = subset->sType,
            .pNext = subset->pNext,
            .imageView2DOn3DImage = plays("volumes"),
            .mutableComparisonSamplers = !plays("no_comparison"),
        };
    }
}

static void get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *properties) {
    real_vkGetPhysicalDeviceProperties2(physical, properties);
    VkPhysicalDevicePortabilitySubsetPropertiesKHR *subset = find_in_chain(
        properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_PROPERTIES_KHR);
    if (subset) {
        subset->minVertexInputBindingStrideAlignment = plays("wide_strides") ? 8 : 4;
    }
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *callbacks, VkDevice *device) {
    const char *others[MOST_EXTENSIONS];
    VkDeviceCreateInfo plain = *info;
    plain.ppEnabledExtensionNames = others;
    plain.enabledExtensionCount = 0;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        if (strcmp(info->ppEnabledExtensionNames[i], SUBSET) != 0) {
            others[plain.enabledExtensionCount++] = info->ppEnabledExtensionNames[i];
        }
    }
    return real_vkCreateDevice(physical, &plain, callbacks, device);
}

static PFN_vkVoidFunction from_lavapipe(const char *name) {
    union {
        void *object;
        PFN_vkVoidFunction function;
    } found = {dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name)};
    return found.function;
}

EXPORT VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version);
EXPORT PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name);

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((VkResult(*)(uint32_t *))from_lavapipe(__func__))(version);
}

#define REPLACE(function, ours) \
    if (real && strcmp(name, #function) == 0) { \
        real_##function = (PFN_##function)real; \
        return (PFN_vkVoidFunction)(ours); \
    }

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    PFN_vkVoidFunction real = ((PFN_vkGetInstanceProcAddr)from_lavapipe(__func__))(instance, name);
    REPLACE(vkEnumerateDeviceExtensionProperties, list_extensions)
    REPLACE(vkGetPhysicalDeviceFeatures2, get_features)
    REPLACE(vkGetPhysicalDeviceProperties2, get_properties)
    REPLACE(vkCreateDevice, create_device)
    return real;
}
