/* Loading Vulkan and making its instance. */
#include "context.h"
#include "window_system.h"

#include <string.h>

const char gso_backend_name[] = "vulkan";

gso_vk_instance_state gso_vk_api;

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

static bool load_library(void) {
    if (volkInitialize() != VK_SUCCESS) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "the Vulkan loader is not installed (on Debian, "
                                               "libvulkan1; on macOS, the Vulkan SDK or MoltenVK)");
    }
    uint32_t version = volkGetInstanceVersion();
    if (version < VK_API_VERSION_1_3) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "the Vulkan loader has version %u.%u, and not 1.3",
                        VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version));
    }
    return true;
}

/* The extensions that Gesso can do without. Each step down drops one. */
typedef enum extras { NO_EXTRAS, DEBUG_UTILS, DEBUG_UTILS_AND_PORTABILITY } extras;

/* `surface_extension` is NULL for a headless device. */
static VkResult try_instance(bool debug, extras wanted, const char *surface_extension) {
    bool debug_utils = wanted >= DEBUG_UTILS;
    bool portability = wanted == DEBUG_UTILS_AND_PORTABILITY;
    const char *extensions[6];
    uint32_t count = 0;
    if (portability) {
        extensions[count++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    }
    if (debug_utils) {
        extensions[count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    }
    if (debug) {
        extensions[count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    if (surface_extension) {
        extensions[count++] = VK_KHR_SURFACE_EXTENSION_NAME;
        extensions[count++] = surface_extension;
    }
    if (gso_vk_api.color_spaces) {
        extensions[count++] = VK_EXT_SWAPCHAIN_COLOR_SPACE_EXTENSION_NAME;
    }
    const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronization,
    };
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pEngineName = "Gesso",
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = debug ? &validation : NULL,
        .flags = portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &application,
        .enabledLayerCount = debug ? 1 : 0,
        .ppEnabledLayerNames = &validation_layer,
        .enabledExtensionCount = count,
        .ppEnabledExtensionNames = extensions,
    };
    gso_vk_api.debug_utils = debug_utils;
    return vkCreateInstance(&info, NULL, &gso_vk_api.instance);
}

static bool explain_refusal(VkResult result, const char *surface_extension) {
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        return gso_fail(GESSO_ERROR_UNSUPPORTED,
                        "debug needs %s, which is not installed (on Debian, "
                        "vulkan-validationlayers)",
                        validation_layer);
    }
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT && surface_extension) {
        return gso_fail(GESSO_ERROR_DISPLAY, "no Vulkan driver can show windows: none has %s",
                        surface_extension);
    }
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER || result == VK_ERROR_INITIALIZATION_FAILED) {
        return gso_fail(GESSO_ERROR_NO_DEVICE,
                        "no Vulkan driver could be started (on Debian, mesa-vulkan-drivers): %s",
                        gso_vk_result_name(result));
    }
    return gso_vk_check(result, "start Vulkan", NULL);
}

/* The loader keeps the drivers that it loads for this, so it costs less than a refused instance. */
static bool offers_color_spaces(void) {
    enum { MAX_EXTENSIONS = 64 };
    VkExtensionProperties all[MAX_EXTENSIONS];
    uint32_t count = MAX_EXTENSIONS;
    bool listed = vkEnumerateInstanceExtensionProperties(NULL, &count, all) >= VK_SUCCESS;
    for (uint32_t i = 0; listed && i < count; i++) {
        if (strcmp(all[i].extensionName, VK_EXT_SWAPCHAIN_COLOR_SPACE_EXTENSION_NAME) == 0) {
            return true;
        }
    }
    return false;
}

/*
 * Nearly every loader has the extras, so this asks and tries again. A loader hides MoltenVK unless
 * it is asked for portability, which older loaders and MoltenVK itself lack.
 */
static bool create_instance(const gesso_desc *desc) {
    const char *surface_extension =
        desc->display.kind == GESSO_DISPLAY_NONE ? NULL : gso_vk_surface_extension(desc->display);
    gso_vk_api.color_spaces = surface_extension && offers_color_spaces();
    VkResult result = try_instance(desc->debug, DEBUG_UTILS_AND_PORTABILITY, surface_extension);
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
        result = try_instance(desc->debug, DEBUG_UTILS, surface_extension);
    }
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT && !desc->debug) {
        result = try_instance(false, NO_EXTRAS, surface_extension);
    }
    return result == VK_SUCCESS || explain_refusal(result, surface_extension);
}

bool gso_open_api(const gesso_desc *desc, gso_adapter_list *list) {
    if (!load_library() || !create_instance(desc)) {
        gso_vk_api = (gso_vk_instance_state){0};
        return false;
    }
    volkLoadInstanceOnly(gso_vk_api.instance);
    gso_vk_api.display = desc->display;
    if (!gso_vk_find_layer_quirks(desc->debug ? validation_layer : NULL) ||
        (desc->debug && !gso_vk_start_messenger()) || !gso_vk_list_adapters(list)) {
        gso_close_api();
        return false;
    }
    return true;
}

/* Every adapter that is listed will do. */
const char *gso_start_api_adapter(const gesso_desc *desc, size_t adapter) {
    (void)desc;
    gso_vk_api.chosen = adapter;
    return NULL;
}

/*
 * An instance that is kept holds its drivers in memory. Events that are still queued on a Wayland
 * connection can point into them.
 */
void gso_close_api(void) {
    static VkInstance kept;
    gso_vk_stop_messenger();
    if ((gso_vk_quirks.unloads_badly || gso_vk_api.display.kind == GESSO_DISPLAY_WAYLAND) &&
        !kept) {
        kept = gso_vk_api.instance;
    } else {
        vkDestroyInstance(gso_vk_api.instance, NULL);
    }
    gso_vk_api = (gso_vk_instance_state){0};
}
