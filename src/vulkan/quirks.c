#include "quirks.h"

#include "common/base/memory.h"

#include <string.h>

/* Layer 1.3.239 has both faults. This one, the newest that was tried, misplaces only blocks. */
#define LAYER_THAT_PLACES_INSTANCES VK_MAKE_API_VERSION(0, 1, 4, 341)

enum { VENDOR_NVIDIA = 0x10DE };

gso_vk_quirk_set gso_vk_quirks;

/* The version stays 0 if it cannot be told. */
static bool find_version(const char *layer, uint32_t *version) {
    uint32_t count = 0;
    vkEnumerateInstanceLayerProperties(&count, NULL);
    VkLayerProperties *layers = gso_allocate(count * sizeof *layers);
    if (!layers) {
        return false;
    }
    if (vkEnumerateInstanceLayerProperties(&count, layers) >= VK_SUCCESS) {
        for (uint32_t i = 0; i < count && !*version; i++) {
            *version = strcmp(layers[i].layerName, layer) == 0 ? layers[i].specVersion : 0;
        }
    }
    gesso_free(layers);
    return true;
}

bool gso_vk_find_layer_quirks(const char *name) {
    uint32_t version = 0;
    if (name && !find_version(name, &version)) {
        return false;
    }
    gso_vk_quirks.layer_misplaces_instances = name && version < LAYER_THAT_PLACES_INSTANCES;
    gso_vk_quirks.layer_misplaces_blocks = name != NULL;
    return true;
}

void gso_vk_find_adapter_quirks(const VkPhysicalDeviceProperties *adapter) {
    gso_vk_quirks.unloads_badly |= adapter->vendorID == VENDOR_NVIDIA; /* seen in driver 580 */
}

void gso_vk_find_driver_quirks(VkDriverId driver, uint32_t version) {
    gso_vk_quirks.resolves_ignore_views =
        driver == VK_DRIVER_ID_MESA_LLVMPIPE && VK_API_VERSION_MAJOR(version) < 25;
    gso_vk_quirks.keeps_draw_counts = driver == VK_DRIVER_ID_MESA_LLVMPIPE; /* in 22 and in 25 */
    gso_vk_quirks.decodes_before_views = driver == VK_DRIVER_ID_GOOGLE_SWIFTSHADER;
    gso_vk_quirks.misreads_signed_eac = driver == VK_DRIVER_ID_GOOGLE_SWIFTSHADER;
}
