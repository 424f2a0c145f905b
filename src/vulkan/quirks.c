#include "quirks.h"

#include "common/base/memory.h"

#include <string.h>

/* Layer 1.3.239 has both faults. This one, the newest that was tried, misplaces only blocks. */
#define LAYER_THAT_PLACES_INSTANCES VK_MAKE_API_VERSION(0, 1, 4, 341)

gso_vk_quirk_set gso_vk_quirks;

/* 0 if it cannot be told. */
static uint32_t version_of_layer(const char *name) {
    uint32_t count = 0;
    uint32_t version = 0;
    vkEnumerateInstanceLayerProperties(&count, NULL);
    VkLayerProperties *layers = gesso_allocate(count, sizeof *layers);
    if (layers && vkEnumerateInstanceLayerProperties(&count, layers) >= VK_SUCCESS) {
        for (uint32_t i = 0; i < count && !version; i++) {
            version = strcmp(layers[i].layerName, name) == 0 ? layers[i].specVersion : 0;
        }
    }
    gesso_free(layers);
    return version;
}

void gso_vk_find_layer_quirks(const char *name) {
    gso_vk_quirks.layer_misplaces_instances =
        name && version_of_layer(name) < LAYER_THAT_PLACES_INSTANCES;
    gso_vk_quirks.layer_misplaces_blocks = name != NULL;
}

void gso_vk_find_driver_quirks(VkDriverId driver, uint32_t version) {
    gso_vk_quirks.resolves_ignore_views =
        driver == VK_DRIVER_ID_MESA_LLVMPIPE && VK_API_VERSION_MAJOR(version) < 25;
}
