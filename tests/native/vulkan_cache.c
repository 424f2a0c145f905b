/* The pipeline cache, for which lavapipe has no contents of its own. See vulkan_driver.c. */
#include "harness/harness.h"
#include "vulkan/context.h"
#include "vulkan/pipeline_cache.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static struct VolkDeviceTable real;
static const char *compiled; /* what the driver would store */
static char loaded[64];
static VkPipelineCache used_cache;

static VKAPI_ATTR VkResult VKAPI_CALL get_data(VkDevice device, VkPipelineCache cache, size_t *size,
                                               void *data) {
    (void)device;
    (void)cache;
    *size = strlen(compiled);
    if (data) {
        memcpy(data, compiled, *size);
    }
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_cache(VkDevice device,
                                                   const VkPipelineCacheCreateInfo *info,
                                                   const VkAllocationCallbacks *callbacks,
                                                   VkPipelineCache *cache) {
    snprintf(loaded, sizeof loaded, "%.*s", (int)info->initialDataSize,
             info->initialDataSize ? (const char *)info->pInitialData : "");
    return real.vkCreatePipelineCache(device, &(VkPipelineCacheCreateInfo){.sType = info->sType},
                                      callbacks, cache);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice device, VkPipelineCache cache,
                                                       uint32_t count,
                                                       const VkGraphicsPipelineCreateInfo *infos,
                                                       const VkAllocationCallbacks *callbacks,
                                                       VkPipeline *pipelines) {
    used_cache = cache;
    return real.vkCreateGraphicsPipelines(device, cache, count, infos, callbacks, pipelines);
}

/* One run of a program, after which the driver's cache holds `contents`. */
static void run_with_cache(const char *folder, const char *contents) {
    start_device((gesso_desc){.cache_folder = folder});
    REQUIRE(gso_vk.pipeline_cache != VK_NULL_HANDLE);
    volkLoadDeviceTable(&real, gso_vk.device);
    vkGetPipelineCacheData = get_data;
    vkCreatePipelineCache = create_cache;
    vkCreateGraphicsPipelines = create_pipelines;
    compiled = contents;
    /* Again, now that we can watch. */
    vkDestroyPipelineCache(gso_vk.device, gso_vk.pipeline_cache, NULL);
    gso_vk_open_pipeline_cache();

    const gesso_warm_desc use = {.mesh = square_mesh(), .color[0] = GESSO_FORMAT_RGBA8};
    EXPECT(gesso_pipeline_warm(solid_pipeline((gesso_pipeline_desc){0}), &use));
    EXPECT(used_cache == gso_vk.pipeline_cache);
    gesso_shutdown();
}

/* A store replaces the file, which then has another number. */
static ino_t file_number(const char *path) {
    struct stat status = {0};
    EXPECT_EQ(stat(path, &status), 0);
    return status.st_ino;
}

CASE_WITHOUT_DEVICE(vulkan_cache, is_loaded_and_stored_only_when_it_changed) {
    char folder[] = "/tmp/gesso-cache-XXXXXX";
    REQUIRE(mkdtemp(folder) != NULL);
    run_with_cache(folder, "one pipeline");
    EXPECT_TEXT(loaded, "");

    char pattern[sizeof folder + 2];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    glob_t files;
    REQUIRE(glob(pattern, 0, NULL, &files) == 0);
    EXPECT_EQ(files.gl_pathc, 1);
    const char *path = files.gl_pathv[0];
    ino_t first = file_number(path);

    run_with_cache(folder, "one pipeline");
    EXPECT_TEXT(loaded, "one pipeline");
    EXPECT(file_number(path) == first);
    run_with_cache(folder, "two pipelines");
    run_with_cache(folder, "two pipelines");
    EXPECT_TEXT(loaded, "two pipelines");

    remove(path);
    remove(folder);
    globfree(&files);
}
