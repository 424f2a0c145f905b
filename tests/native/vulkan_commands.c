/* Which commands the backend saves. See vulkan_driver.c for the hooks. */
#include "harness/harness.h"
#include "vulkan/context.h"

static struct VolkDeviceTable real;

static struct tally { int passes, copies, image_barriers, submissions; } seen;

static VKAPI_ATTR void VKAPI_CALL begin_rendering(VkCommandBuffer commands,
                                                  const VkRenderingInfo *info) {
    seen.passes++;
    real.vkCmdBeginRendering(commands, info);
}

static VKAPI_ATTR void VKAPI_CALL copy_buffer(VkCommandBuffer commands, VkBuffer source,
                                              VkBuffer target, uint32_t count,
                                              const VkBufferCopy *regions) {
    seen.copies++;
    real.vkCmdCopyBuffer(commands, source, target, count, regions);
}

static VKAPI_ATTR void VKAPI_CALL copy_to_image(VkCommandBuffer commands, VkBuffer source,
                                                VkImage target, VkImageLayout layout,
                                                uint32_t count, const VkBufferImageCopy *regions) {
    seen.copies++;
    real.vkCmdCopyBufferToImage(commands, source, target, layout, count, regions);
}

static VKAPI_ATTR void VKAPI_CALL barrier(VkCommandBuffer commands, const VkDependencyInfo *info) {
    seen.image_barriers += (int)info->imageMemoryBarrierCount;
    real.vkCmdPipelineBarrier2(commands, info);
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo2 *infos, VkFence fence) {
    seen.submissions++;
    return real.vkQueueSubmit2(queue, count, infos, fence);
}

static void start_watching(void) {
    gesso_finish();
    volkLoadDeviceTable(&real, gso_vk.device);
    seen = (struct tally){0};
    vkCmdBeginRendering = begin_rendering;
    vkCmdCopyBuffer = copy_buffer;
    vkCmdCopyBufferToImage = copy_to_image;
    vkCmdPipelineBarrier2 = barrier;
    vkQueueSubmit2 = submit;
}

static void draw_pass(gesso_pass_desc desc, gesso_rect area, rgba color, float depth) {
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_pipeline_activate(
        pass, solid_pipeline((gesso_pipeline_desc){.depth = {.test = GESSO_LESS, .write = true}}));
    draw_solid(pass, solid_at(area, color, depth));
    EXPECT(gesso_pass_end(pass));
}

CASE(vulkan_commands, a_pass_that_draws_on_continues_the_last) {
    gesso_texture target = usual_target();
    gesso_pass_desc desc = {.color[0].texture = target,
                            .depth.texture = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE)};
    start_watching();
    draw_pass(desc, LEFT_HALF, RED, 0.25F);
    desc.color[0].load = desc.depth.load = GESSO_LOAD_KEEP;
    draw_pass(desc, WHOLE, GREEN, 0.5F);
    EXPECT_EQ(seen.passes, 1);

    desc.depth.load = GESSO_LOAD_CLEAR;
    draw_pass(desc, AREA(0, 0, 2, 2), BLUE, 0.75F);
    EXPECT_EQ(seen.passes, 2);
    picture expected = blank_picture(SIDE, SIDE, GREEN);
    paint(expected, LEFT_HALF, RED);
    paint(expected, AREA(0, 0, 2, 2), BLUE);
    EXPECT_PICTURE(read_picture(target), expected);
}

CASE(vulkan_commands, writes_to_two_buffers_in_turn_share_two_copies) {
    enum { WORDS = 100 };
    const gesso_buffer_desc desc = {.size = sizeof(uint32_t[WORDS])};
    const gesso_buffer buffers[] = {gesso_buffer_create(&desc), gesso_buffer_create(&desc)};
    uint32_t expected[WORDS] = {0};
    uint32_t found[WORDS];
    gesso_buffer_read(buffers[0], 0, GESSO_OUTPUT(found));
    gesso_buffer_read(buffers[1], 0, GESSO_OUTPUT(found));
    start_watching();
    for (uint32_t i = 0; i < WORDS; i += 2) {
        expected[i] = i + 1;
        gesso_buffer_write(buffers[0], i * sizeof i, GESSO_BYTES(expected[i]));
        gesso_buffer_write(buffers[1], i * sizeof i, GESSO_BYTES(expected[i]));
    }
    gesso_finish();
    EXPECT(seen.copies <= 3); /* the second buffer's barrier parts off the first write */
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        gesso_buffer_read(buffers[i], 0, GESSO_OUTPUT(found));
        EXPECT_BYTES(found, expected, sizeof found);
    }
}

static void write_area(gesso_texture texture, picture expected, gesso_rect area, rgba color) {
    uint8_t texels[SIDE * SIDE][4];
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        store_color(texels[i], color);
    }
    const gesso_region region = {.x = (uint32_t)area.x,
                                 .y = (uint32_t)area.y,
                                 .width = (uint32_t)area.width,
                                 .height = (uint32_t)area.height};
    gesso_texture_write(texture,
                        &(gesso_write_desc){.region = region, .data = GESSO_BYTES(texels)});
    paint(expected, area, color);
}

CASE(vulkan_commands, writes_to_a_texture_share_a_copy_until_they_overlap) {
    gesso_texture texture = usual_target();
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    start_watching();
    for (uint32_t i = 0; i < 16; i++) {
        write_area(texture, expected, AREA(i % 4 * 4, i / 4 * 4, 4, 4), RGBA(i, 0, 0, 255));
    }
    write_area(texture, expected, AREA(3, 3, 2, 2), GREEN);
    write_area(texture, expected, AREA(4, 4, 2, 2), BLUE);
    EXPECT_PICTURE(read_picture(texture), expected);
    EXPECT_EQ(seen.copies, 3);
}

CASE(vulkan_commands, the_first_levels_of_a_texture_share_a_barrier) {
    const uint32_t levels[4 * 4 + 2 * 2 + 1] = {[20] = 1};
    const uint32_t rewritten = 2;
    uint32_t found = 0;
    start_watching();
    gesso_texture texture = gesso_texture_create(&(gesso_texture_desc){
        .width = 4, .height = 4, .mips = 3, .manual_mips = true, .data = GESSO_BYTES(levels)});
    gesso_finish();
    EXPECT_EQ(seen.image_barriers, 1);

    note("a second write waits for the first");
    gesso_texture_write(texture,
                        &(gesso_write_desc){.region.level = 2, .data = GESSO_BYTES(rewritten)});
    gesso_finish();
    EXPECT_EQ(seen.image_barriers, 2);
    gesso_texture_read(texture,
                       &(gesso_read_desc){.region.level = 2, .output = GESSO_OUTPUT(found)});
    EXPECT_EQ(found, rewritten);
}

CASE(vulkan_commands, uploads_are_sent_while_more_are_staged) {
    static uint8_t bytes[1 << 20];
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){.size = sizeof bytes});
    start_watching();
    for (int mebibytes = 0; mebibytes < 20; mebibytes++) {
        gesso_buffer_write(buffer, 0, GESSO_BYTES(bytes));
    }
    EXPECT_EQ(seen.submissions, 2);
}
