#include "pipeline_cache.h"

#include "common/base/cache.h"
#include "context.h"

static uint64_t key;
static uint64_t loaded_digest;

/* Drivers should refuse another's data by its header, but some crash on it. */
static uint64_t key_of_driver(void) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(gso_vk.adapter.physical, &properties);
    const uint32_t identity[] = {properties.vendorID, properties.deviceID, properties.driverVersion,
                                 sizeof(void *)};
    return gso_hash(gso_hash(0, GESSO_BYTES(identity)), GESSO_BYTES(properties.pipelineCacheUUID));
}

static bool create(gesso_bytes contents) {
    const VkPipelineCacheCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
        .initialDataSize = contents.size,
        .pInitialData = contents.data,
    };
    VkPipelineCache created;
    if (vkCreatePipelineCache(gso_vk.device, &info, NULL, &created) != VK_SUCCESS) {
        return false;
    }
    gso_vk.pipeline_cache = created;
    loaded_digest = gso_hash(0, contents);
    return true;
}

void gso_vk_open_pipeline_cache(void) {
    if (!gso_cache_is_open()) {
        return;
    }
    key = key_of_driver();
    gso_array stored = {0};
    if (!gso_cache_load(key, &stored) || !create((gesso_bytes){stored.data, stored.size})) {
        create(GESSO_NO_BYTES);
    }
    gso_array_free(&stored);
}

static void store(void) {
    size_t size = 0;
    if (vkGetPipelineCacheData(gso_vk.device, gso_vk.pipeline_cache, &size, NULL) != VK_SUCCESS ||
        !size) {
        return;
    }
    void *data = gso_allocate(size);
    if (data &&
        vkGetPipelineCacheData(gso_vk.device, gso_vk.pipeline_cache, &size, data) == VK_SUCCESS &&
        gso_hash(0, (gesso_bytes){data, size}) != loaded_digest) {
        gso_cache_store(key, (gesso_bytes){data, size});
    }
    gesso_free(data);
}

void gso_vk_close_pipeline_cache(void) {
    if (gso_vk.pipeline_cache && !gso_vk.lost) {
        store();
    }
    vkDestroyPipelineCache(gso_vk.device, gso_vk.pipeline_cache, NULL);
}
