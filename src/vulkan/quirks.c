#include "quirks.h"

#include "common/base/memory.h"

#include <string.h>

/* Both faults were seen in 1.3.239. This is the oldest layer in which they were seen to be gone. */
#define SOUND_LAYER VK_MAKE_API_VERSION(0, 1, 4, 341)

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
    bool old_layer = name && version_of_layer(name) < SOUND_LAYER;
    gso_vk_quirks.layer_misplaces_instances = old_layer;
    gso_vk_quirks.layer_misplaces_blocks = old_layer;
}

void gso_vk_find_driver_quirks(VkDriverId driver, uint32_t version) {
    gso_vk_quirks.resolves_ignore_views =
        driver == VK_DRIVER_ID_MESA_LLVMPIPE && VK_API_VERSION_MAJOR(version) < 25;
}
