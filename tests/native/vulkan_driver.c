/*
 * What the backend asks of a driver, and how it takes answers that lavapipe never gives. Here each
 * vk name is the backend's own pointer, which a case replaces; the next device loads them afresh.
 */
#include "harness/harness.h"
#include "vulkan/context.h"
#include "vulkan_marked.glsl.h"
#include "vulkan_tinted.glsl.h"

#include <stdio.h>
#include <string.h>

static struct VolkDeviceTable real;

static struct tally {
    int binds, sets, pools, shrinks, open_labels;
    char labels[256];
} seen;

static void start_watching(void) {
    volkLoadDeviceTable(&real, gso_vk.device);
    seen = (struct tally){0};
}

/* ---- Descriptors ---- */

static VKAPI_ATTR void VKAPI_CALL bind_sets(VkCommandBuffer commands, VkPipelineBindPoint point,
                                            VkPipelineLayout layout, uint32_t first, uint32_t count,
                                            const VkDescriptorSet *sets, uint32_t offset_count,
                                            const uint32_t *offsets) {
    seen.binds += (int)count;
    real.vkCmdBindDescriptorSets(commands, point, layout, first, count, sets, offset_count,
                                 offsets);
}

static VKAPI_ATTR VkResult VKAPI_CALL allocate_sets(VkDevice device,
                                                    const VkDescriptorSetAllocateInfo *info,
                                                    VkDescriptorSet *sets) {
    seen.sets += (int)info->descriptorSetCount;
    return real.vkAllocateDescriptorSets(device, info, sets);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pool(VkDevice device,
                                                  const VkDescriptorPoolCreateInfo *info,
                                                  const VkAllocationCallbacks *callbacks,
                                                  VkDescriptorPool *pool) {
    seen.pools++;
    return real.vkCreateDescriptorPool(device, info, callbacks, pool);
}

static void watch_descriptors(void) {
    start_watching();
    vkCmdBindDescriptorSets = bind_sets;
    vkAllocateDescriptorSets = allocate_sets;
    vkCreateDescriptorPool = create_pool;
}

static gesso_pass begin_tinted(gesso_texture target, gesso_texture image, rgba tint) {
    gesso_color color = color_of(tint);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(vulkan_tinted_shader));
    gesso_texture_activate(pass, VULKAN_TINTED_IMAGE, image, GESSO_DEFAULT_SAMPLER);
    gesso_uniforms_set(pass, VULKAN_TINTED_TINT, GESSO_BYTES(color));
    return pass;
}

CASE(vulkan_driver, sets_stay_bound_between_equal_layouts) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_tinted(target, solid_texture(YELLOW), CYAN);
    watch_descriptors();
    draw_cover(pass, GESSO_NO_BYTES);
    gesso_pipeline_activate(pass, make_pipeline(vulkan_tinted_shader_added));
    draw_cover(pass, GESSO_NO_BYTES);
    EXPECT_FILLED(end_and_read(pass, target), WHITE);
    EXPECT_EQ(seen.binds, 2);
}

CASE(vulkan_driver, new_uniforms_are_only_a_new_offset) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_tinted(target, solid_texture(WHITE), RED);
    watch_descriptors();
    for (uint32_t i = 1; i <= 100; i++) {
        gesso_color tint = color_of(RGBA(0, i, 0, 255));
        gesso_uniforms_set(pass, VULKAN_TINTED_TINT, GESSO_BYTES(tint));
        draw_cover(pass, GESSO_NO_BYTES);
    }
    EXPECT_FILLED(end_and_read(pass, target), RGBA(0, 100, 0, 255));
    EXPECT_EQ(seen.sets, 2);
    EXPECT_EQ(seen.binds, 101);
}

CASE(vulkan_driver, sets_are_found_again_and_their_pools_are_reused) {
    enum { TEXTURES = 300, PIXELS = 2 * TEXTURES };
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, PIXELS, 1);
    gesso_texture images[TEXTURES];
    picture expected = blank_picture(PIXELS, 1, NOTHING);
    for (uint32_t i = 0; i < TEXTURES; i++) {
        expected.pixels[i] = expected.pixels[i + TEXTURES] = RGBA(i % 256, i / 256, 0, 255);
        images[i] = solid_texture(expected.pixels[i]);
    }
    watch_descriptors();
    for (int frame = 0; frame < 3; frame++) {
        if (frame == 2) {
            note("a destroyed texture ends the sets");
            gesso_texture_destroy(solid_texture(RED));
            EXPECT(gesso_finish() && gesso_finish());
        }
        gesso_pass pass = begin_tinted(target, images[0], WHITE);
        for (uint32_t x = 0; x < PIXELS; x++) {
            gesso_scissor_set(pass, AREA(x, 0, 1, 1));
            gesso_texture_activate(pass, VULKAN_TINTED_IMAGE, images[x % TEXTURES],
                                   GESSO_DEFAULT_SAMPLER);
            draw_cover(pass, GESSO_NO_BYTES);
        }
        EXPECT_PICTURE(end_and_read(pass, target), expected);
        EXPECT_EQ(seen.sets, (frame / 2 + 1) * (TEXTURES + 1));
        EXPECT_EQ(seen.pools, 2);
    }
}

static VKAPI_ATTR void VKAPI_CALL destroy_pool(VkDevice device, VkDescriptorPool pool,
                                               const VkAllocationCallbacks *callbacks) {
    seen.pools--;
    real.vkDestroyDescriptorPool(device, pool, callbacks);
}

static VKAPI_ATTR VkResult VKAPI_CALL reset_commands(VkDevice device, VkCommandPool pool,
                                                     VkCommandPoolResetFlags flags) {
    seen.shrinks += flags == VK_COMMAND_POOL_RESET_RELEASE_RESOURCES_BIT;
    return real.vkResetCommandPool(device, pool, flags);
}

CASE_WITHOUT_DEVICE(vulkan_driver, room_for_one_huge_frame_is_given_back) {
    enum { SIDE_COUNT = 60, SETS = SIDE_COUNT * SIDE_COUNT };
    REQUIRE(gesso_init(&(gesso_desc){.ignore_leaks = true}));
    gesso_texture images[SIDE_COUNT];
    gesso_sampler samplers[SIDE_COUNT];
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        images[i] = solid_texture(WHITE);
        samplers[i] = gesso_sampler_create(&(gesso_sampler_desc){.min_lod = (float)i});
    }
    watch_descriptors();
    vkDestroyDescriptorPool = destroy_pool;
    vkResetCommandPool = reset_commands;
    gesso_pass pass = begin_tinted(make_target(GESSO_FORMAT_RGBA8, 1, 1), images[0], WHITE);
    for (size_t i = 0; i < SETS; i++) {
        gesso_texture_activate(pass, VULKAN_TINTED_IMAGE, images[i % SIDE_COUNT],
                               samplers[i / SIDE_COUNT]);
        draw_cover(pass, GESSO_NO_BYTES);
    }
    gesso_pass_end(pass);
    gesso_finish();
    EXPECT_EQ(seen.pools, SETS / 256 + 1);
    EXPECT_EQ(seen.shrinks, 0);

    for (int frame = 0; frame < 80; frame++) {
        gesso_frame_end();
    }
    EXPECT_EQ(seen.pools, GSO_VK_SLOTS);
    EXPECT_EQ(seen.shrinks, 1);
}

/* ---- A lost device ---- */

static VKAPI_ATTR VkResult VKAPI_CALL lose_at_submit(VkQueue queue, uint32_t count,
                                                     const VkSubmitInfo2 *submits, VkFence fence) {
    (void)queue;
    (void)count;
    (void)submits;
    (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

static VKAPI_ATTR VkResult VKAPI_CALL lose_at_wait(VkDevice device, uint32_t count,
                                                   const VkFence *fences, VkBool32 all,
                                                   uint64_t timeout) {
    real.vkWaitForFences(device, count, fences, all, timeout);
    return VK_ERROR_DEVICE_LOST;
}

static void expect_loss(const gesso_error *error, void *user) {
    (void)user;
    EXPECT_EQ(error->code, GESSO_ERROR_DEVICE_LOST);
}

/* Leaves objects of several kinds alive and dying, with a texture in a shared array. */
static void leave_work_behind(gesso_texture texture) {
    const vulkan_marked_draw draw = {0};
    gesso_mesh square = square_mesh();
    gesso_pass pass = begin_clearing(usual_target());
    gesso_pipeline_activate(pass, make_pipeline(vulkan_marked_shader));
    gesso_texture_activate(pass, VULKAN_MARKED_ALBEDO, texture, GESSO_DEFAULT_SAMPLER);
    gesso_texture_activate(pass, VULKAN_MARKED_SHARED_IMAGE, texture, GESSO_DEFAULT_SAMPLER);
    gesso_draw(pass, square, GESSO_BYTES(draw));
    EXPECT(gesso_pass_end(pass));
    gesso_mesh_destroy(square);
}

static void expect_loss_to_last_until_shutdown(void) {
    gesso_texture texture = solid_texture(RED);
    leave_work_behind(texture);
    uint8_t texel[4];
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "VK_ERROR_DEVICE_LOST", gesso_finish());
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "lost", gesso_frame_end());
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "lost",
                   gesso_texture_read(texture, &(gesso_read_desc){.output = GESSO_OUTPUT(texel)}));
    gesso_set_error_handler(expect_loss, NULL);
    gesso_shutdown();
    watch_errors();
    start_device((gesso_desc){0});
    EXPECT_FILLED(read_picture(solid_texture(GREEN)), GREEN);
}

CASE(vulkan_driver, a_device_lost_at_a_submit_can_be_replaced) {
    vkQueueSubmit2 = lose_at_submit;
    expect_loss_to_last_until_shutdown();
}

CASE(vulkan_driver, a_device_lost_in_a_wait_can_be_replaced) {
    start_watching();
    vkWaitForFences = lose_at_wait;
    expect_loss_to_last_until_shutdown();
}

static VKAPI_ATTR VkResult VKAPI_CALL lose_at_poll(VkDevice device, VkFence fence) {
    (void)device;
    (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

CASE(vulkan_driver, a_device_can_be_lost_in_a_poll) {
    uint8_t texel[4];
    gesso_readback readback = gesso_texture_request(solid_texture(RED), (gesso_region){0});
    vkGetFenceStatus = lose_at_poll;
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "VK_ERROR_DEVICE_LOST", gesso_readback_ready(readback));
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "lost",
                   gesso_readback_take(readback, GESSO_OUTPUT(texel)));
}

static VKAPI_ATTR VkResult VKAPI_CALL lose_at_query(VkDevice device, VkQueryPool pool,
                                                    uint32_t first, uint32_t count, size_t size,
                                                    void *data, VkDeviceSize stride,
                                                    VkQueryResultFlags flags) {
    real.vkGetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
    return VK_ERROR_DEVICE_LOST;
}

CASE_WITHOUT_DEVICE(vulkan_driver, a_device_can_be_lost_in_reading_a_query) {
    REQUIRE(gesso_init(&(gesso_desc){.debug = true, .ignore_leaks = true}));
    gesso_query query = gesso_query_create(&(gesso_query_desc){.kind = GESSO_QUERY_TIMESTAMP});
    start_watching();
    vkGetQueryPoolResults = lose_at_query;
    gesso_timestamp(query);
    gesso_timestamp(query);
    EXPECT_ERROR(GESSO_ERROR_DEVICE_LOST, "query", gesso_finish());
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "lost", gesso_frame_end());
}

/* ---- Labels ---- */

static VKAPI_ATTR void VKAPI_CALL begin_label(VkCommandBuffer commands,
                                              const VkDebugUtilsLabelEXT *label) {
    (void)commands;
    size_t used = strlen(seen.labels);
    snprintf(seen.labels + used, sizeof seen.labels - used, "%s;", label->pLabelName);
    seen.open_labels++;
}

static VKAPI_ATTR void VKAPI_CALL end_label(VkCommandBuffer commands) {
    (void)commands;
    seen.open_labels--;
}

CASE_WITHOUT_DEVICE(vulkan_driver, groups_reach_tools_without_debug_and_across_frames) {
    REQUIRE(gesso_init(&(gesso_desc){.ignore_leaks = true}));
    seen = (struct tally){0};
    vkCmdBeginDebugUtilsLabelEXT = begin_label;
    vkCmdEndDebugUtilsLabelEXT = end_label;
    gesso_group_begin("level");
    gesso_group_begin("shadows");
    gesso_group_end();
    gesso_frame_end();
    gesso_group_end();
    gesso_frame_end();
    EXPECT_TEXT(seen.labels, "level;shadows;level;");
    EXPECT_EQ(seen.open_labels, 0);
}
