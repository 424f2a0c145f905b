/* Device memory, under a driver that is made to answer as in vulkan_driver.c. */
#include "harness/harness.h"
#include "vulkan/device_memory.h"

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    SHARED = VISIBLE | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    MIB = 1 << 20
};

static struct VolkDeviceTable real;

static struct tally {
    int blocks, flushes, invalidations;
    uint32_t full_types; /* a bit for each memory type that has no room */
    uint32_t last_type;
    uint64_t local_blocks[8]; /* the first of those that allocate_either gave of type 1 */
    size_t local_count;
} seen;

static void start_watching(void) {
    volkLoadDeviceTable(&real, gso_vk.device);
    seen = (struct tally){0};
}

static gesso_buffer make_buffer(size_t size) {
    return gesso_buffer_create(&(gesso_buffer_desc){.size = size, .label = "heap"});
}

static uint32_t chosen_type(const VkPhysicalDeviceMemoryProperties *properties, uint32_t allowed,
                            gso_vk_memory_use use) {
    uint32_t type = 0;
    return gso_vk_choose_memory_type(properties, allowed, use, &type) ? type : UINT32_MAX;
}

CASE_WITHOUT_DEVICE(vulkan_memory, each_use_gets_its_type_of_memory) {
    VkPhysicalDeviceMemoryProperties card = {
        .memoryTypeCount = 6,
        .memoryTypes = {{0, 1},
                        {LOCAL | VK_MEMORY_PROPERTY_PROTECTED_BIT, 0},
                        {LOCAL | SHARED, 2},
                        {LOCAL, 0},
                        {SHARED | CACHED, 1},
                        {SHARED, 1}},
        .memoryHeapCount = 3,
        .memoryHeaps = {{UINT64_C(8192) * MIB, 0},
                        {UINT64_C(16384) * MIB, 0},
                        {UINT64_C(256) * MIB, 0}},
    };
    EXPECT_EQ(chosen_type(&card, ~0U, GSO_VK_MEMORY_DEVICE), 3);
    EXPECT_EQ(chosen_type(&card, ~0U, GSO_VK_MEMORY_RING), 5);
    EXPECT_EQ(chosen_type(&card, ~0U, GSO_VK_MEMORY_DOWNLOAD), 4);
    EXPECT_EQ(chosen_type(&card, 0x0B, GSO_VK_MEMORY_RING), UINT32_MAX);

    card.memoryTypes[2].heapIndex = 0; /* a resizable BAR */
    EXPECT_EQ(chosen_type(&card, ~0U, GSO_VK_MEMORY_RING), 2);
    EXPECT_EQ(chosen_type(&card, ~0U, GSO_VK_MEMORY_STAGING), 5);
    EXPECT_EQ(chosen_type(&card, ~0U, GSO_VK_MEMORY_DEVICE), 3);
}

static VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device, const VkMemoryAllocateInfo *info,
                                               const VkAllocationCallbacks *callbacks,
                                               VkDeviceMemory *memory) {
    if (seen.full_types >> info->memoryTypeIndex & 1) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    seen.blocks++;
    return real.vkAllocateMemory(device, info, callbacks, memory);
}

static VKAPI_ATTR void VKAPI_CALL release(VkDevice device, VkDeviceMemory memory,
                                          const VkAllocationCallbacks *callbacks) {
    seen.blocks--;
    real.vkFreeMemory(device, memory, callbacks);
}

CASE(vulkan_memory, memory_comes_in_blocks_that_are_given_back) {
    enum { TEXTURES = 400 };
    gesso_texture textures[TEXTURES];
    start_watching();
    vkAllocateMemory = allocate;
    vkFreeMemory = release;
    for (size_t i = 0; i < TEXTURES; i++) {
        textures[i] = gesso_texture_create(&(gesso_texture_desc){.width = 128, .height = 256});
    }
    /* 50 MiB, in blocks of 8, 8, 16 and 32, beside at most one for uploads. */
    EXPECT(seen.blocks == 4 || seen.blocks == 5);
    int held = seen.blocks;
    for (size_t i = 0; i < TEXTURES; i++) {
        gesso_texture_destroy(textures[i]);
    }
    gesso_finish();
    EXPECT_EQ(seen.blocks, held - 3);

    gesso_texture large =
        gesso_texture_create(&(gesso_texture_desc){.width = 4096, .height = 4096});
    EXPECT_EQ(seen.blocks, held - 2);
    gesso_texture_destroy(large);
    gesso_finish();
    EXPECT_EQ(seen.blocks, held - 3);
}

static void finish_submissions(int count) {
    for (int i = 0; i < count; i++) {
        gesso_finish();
    }
}

CASE(vulkan_memory, an_empty_block_is_kept_only_while_it_is_used_now_and_then) {
    start_watching();
    vkAllocateMemory = allocate;
    vkFreeMemory = release;
    for (int round = 0; round < 10; round++) {
        gesso_texture_destroy(usual_target());
        for (int i = 0; i < 10; i++) {
            gesso_finish();
            EXPECT_EQ(seen.blocks, 1);
        }
    }
    finish_submissions(64);
    EXPECT_EQ(seen.blocks, 0);
}

CASE(vulkan_memory, a_small_resource_does_not_hold_the_large_block_of_a_peak) {
    start_watching();
    vkAllocateMemory = allocate;
    vkFreeMemory = release;
    usual_target();
    gesso_texture large = make_target(GESSO_FORMAT_RGBA8, 2048, 2048);
    usual_target();
    EXPECT_EQ(seen.blocks, 2);
    gesso_texture_destroy(large);
    finish_submissions(66);
    EXPECT_EQ(seen.blocks, 1);
}

CASE(vulkan_memory, a_lack_of_memory_is_an_error_that_passes) {
    start_watching();
    vkAllocateMemory = allocate;
    seen.full_types = ~0U;
    EXPECT_REFUSED(GESSO_ERROR_MEMORY, "heap", make_buffer((size_t)16 * MIB).id);
    EXPECT_REFUSED(GESSO_ERROR_MEMORY, "texture", make_target(GESSO_FORMAT_RGBA8, 2048, 2048).id);
    seen.full_types = 0;
    EXPECT_FILLED(read_picture(solid_texture(RED)), RED);
}

static VKAPI_ATTR void VKAPI_CALL prefer_own_block(VkDevice device,
                                                   const VkImageMemoryRequirementsInfo2 *info,
                                                   VkMemoryRequirements2 *needs) {
    real.vkGetImageMemoryRequirements2(device, info, needs);
    ((VkMemoryDedicatedRequirements *)needs->pNext)->prefersDedicatedAllocation = VK_TRUE;
}

CASE(vulkan_memory, blocks_stay_within_the_number_that_the_device_allows) {
    enum { MOST = 8 };
    start_watching();
    vkAllocateMemory = allocate;
    vkFreeMemory = release;
    vkGetImageMemoryRequirements2 = prefer_own_block;
    gso_vk.limits.maxMemoryAllocationCount = MOST;
    for (int i = 0; i < 5 * MOST; i++) {
        EXPECT(usual_target().id);
    }
    EXPECT_EQ(seen.blocks, MOST / 2 + 1);
    while (seen.blocks < MOST) {
        REQUIRE(make_target(GESSO_FORMAT_RGBA32F, 2048, 1100).id);
    }
    EXPECT_REFUSED(GESSO_ERROR_MEMORY, "texture", make_target(GESSO_FORMAT_RGBA32F, 2048, 1100).id);
    EXPECT_EQ(seen.blocks, MOST);
}

/* A device with a fast type and a slow one, neither coherent. Both are really its visible type. */
static uint32_t visible_type;

static VKAPI_ATTR void VKAPI_CALL two_types(VkPhysicalDevice physical,
                                            VkPhysicalDeviceMemoryProperties *properties) {
    (void)physical;
    *properties = (VkPhysicalDeviceMemoryProperties){
        2, {{VISIBLE, 0}, {LOCAL | VISIBLE, 0}}, 1, {{UINT64_C(1024) * MIB, 0}}};
}

static VKAPI_ATTR void VKAPI_CALL allow_both(VkDevice device,
                                             const VkBufferMemoryRequirementsInfo2 *info,
                                             VkMemoryRequirements2 *needs) {
    real.vkGetBufferMemoryRequirements2(device, info, needs);
    needs->memoryRequirements.memoryTypeBits = 3;
}

static VKAPI_ATTR VkResult VKAPI_CALL allocate_either(VkDevice device,
                                                      const VkMemoryAllocateInfo *info,
                                                      const VkAllocationCallbacks *callbacks,
                                                      VkDeviceMemory *memory) {
    if (seen.full_types >> info->memoryTypeIndex & 1) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    VkMemoryAllocateInfo visible = *info;
    visible.memoryTypeIndex = visible_type;
    seen.last_type = info->memoryTypeIndex;
    VkResult result = real.vkAllocateMemory(device, &visible, callbacks, memory);
    if (seen.last_type == 1 && seen.local_count < COUNT_OF(seen.local_blocks)) {
        seen.local_blocks[seen.local_count++] = (uint64_t)*memory;
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL flush(VkDevice device, uint32_t count,
                                            const VkMappedMemoryRange *ranges) {
    seen.flushes++;
    return real.vkFlushMappedMemoryRanges(device, count, ranges);
}

static VKAPI_ATTR VkResult VKAPI_CALL invalidate(VkDevice device, uint32_t count,
                                                 const VkMappedMemoryRange *ranges) {
    seen.invalidations++;
    return real.vkInvalidateMappedMemoryRanges(device, count, ranges);
}

static void pretend_two_types(void) {
    start_watching();
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(gso_vk.adapter.physical, &properties);
    visible_type = chosen_type(&properties, ~0U, GSO_VK_MEMORY_STAGING);
    vkGetPhysicalDeviceMemoryProperties = two_types;
    vkGetBufferMemoryRequirements2 = allow_both;
    vkAllocateMemory = allocate_either;
    vkFlushMappedMemoryRanges = flush;
    vkInvalidateMappedMemoryRanges = invalidate;
    gso_vk_start_memory();
}

CASE(vulkan_memory, a_full_type_of_memory_gives_way_to_the_next) {
    pretend_two_types();
    EXPECT(make_buffer(MIB).id);
    seen.full_types = 1 << 1;
    seen.last_type = 1;
    EXPECT(make_buffer((size_t)40 * MIB).id);
    EXPECT_EQ(seen.last_type, 0);
}

static VKAPI_ATTR void VKAPI_CALL small_window(VkPhysicalDevice physical,
                                               VkPhysicalDeviceMemoryProperties *properties) {
    (void)physical;
    *properties =
        (VkPhysicalDeviceMemoryProperties){2,
                                           {{SHARED, 0}, {LOCAL | SHARED, 1}},
                                           2,
                                           {{UINT64_C(1024) * MIB, 0}, {UINT64_C(256) * MIB, 0}}};
}

static bool lies_on_the_gpu(gso_buffer *ring, uint32_t usage) {
    *ring = (gso_buffer){.size = (size_t)4 * MIB, .usage = usage, .ring = true};
    REQUIRE(gso_create_api_buffer(ring));
    const gso_memory_block *block = ring->api.memory.part.block;
    bool on_gpu = false;
    for (size_t i = 0; i < seen.local_count; i++) {
        on_gpu |= seen.local_blocks[i] == block->handle;
    }
    return on_gpu;
}

CASE(vulkan_memory, per_draw_rings_take_a_share_of_a_small_window_on_the_gpu) {
    enum { IN_32_MIB = 8 };
    static const uint32_t per_draw[] = {GESSO_BUFFER_VERTEX, GESSO_BUFFER_INDIRECT,
                                        GSO_BUFFER_UNIFORM};
    static const uint32_t bulky[] = {GESSO_BUFFER_VERTEX | GESSO_BUFFER_INDEX, GESSO_BUFFER_STORAGE,
                                     GSO_BUFFER_STAGING};
    gso_buffer rings[IN_32_MIB + 1];
    pretend_two_types();
    vkGetPhysicalDeviceMemoryProperties = small_window;
    gso_vk_start_memory();
    for (size_t i = 0; i < COUNT_OF(bulky); i++) {
        EXPECT(!lies_on_the_gpu(rings, bulky[i]));
        gso_destroy_api_buffer(rings);
    }
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        EXPECT_EQ(lies_on_the_gpu(&rings[i], per_draw[i % COUNT_OF(per_draw)]), i < IN_32_MIB);
    }
    gso_destroy_api_buffer(rings);
    EXPECT(lies_on_the_gpu(rings, GESSO_BUFFER_INDIRECT));
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        gso_destroy_api_buffer(&rings[i]);
    }
}

/* The validation layer checks that each range is whole atoms. */
CASE(vulkan_memory, memory_that_is_not_coherent_is_flushed_and_invalidated) {
    pretend_two_types();
    gesso_buffer buffer = make_buffer(64);
    for (int round = 1; round <= 3; round++) {
        const char text[] = "seventeen letters";
        char found[sizeof text] = "";
        seen.flushes = 0;
        gesso_buffer_write(buffer, (size_t)round, GESSO_BYTES(text));
        EXPECT(seen.flushes > 0);
        gesso_buffer_read(buffer, (size_t)round, GESSO_OUTPUT(found));
        EXPECT_TEXT(found, text);
        EXPECT_EQ(seen.invalidations, round);
    }
}
