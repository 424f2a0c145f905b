/* native_vulkan.h, as a program that calls Vulkan through a volk of its own would use it. */
#define VOLK_IMPLEMENTATION
#include <volk.h>

#include "driver_name.h"
#include "harness/harness.h"

#include <gesso/native_vulkan.h>
#include <stdio.h>

enum {
    BASE_USAGE = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT
};

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static gesso_vulkan_device native;
static VkCommandPool pool;

static void load_vulkan(void) {
    native = gesso_vulkan_get_device();
    REQUIRE(native.get_function);
    volkInitializeCustom(native.get_function);
    volkLoadInstance(native.instance);
}

void name_driver(char *name, size_t size) {
    load_vulkan();
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    vkGetPhysicalDeviceProperties2(native.physical_device, &properties);
    snprintf(name, size, "%s, %s", driver.driverName, driver.driverInfo);
}

/* From all that came before to all that follows, as the header asks. */
static void full_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_MEMORY_WRITE_BIT,
                                     VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                          VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = whole_image,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static VkCommandBuffer begin_commands(void) {
    const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .queueFamilyIndex = native.queue_family};
    REQUIRE(vkCreateCommandPool(native.device, &pool_info, NULL, &pool) == VK_SUCCESS);
    const VkCommandBufferAllocateInfo buffer_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands;
    REQUIRE(vkAllocateCommandBuffers(native.device, &buffer_info, &commands) == VK_SUCCESS);
    REQUIRE(vkBeginCommandBuffer(commands, &begin) == VK_SUCCESS);
    full_barrier(commands);
    return commands;
}

static void run_commands(VkCommandBuffer commands) {
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    full_barrier(commands);
    EXPECT_EQ(vkEndCommandBuffer(commands), VK_SUCCESS);
    EXPECT_EQ(vkQueueSubmit(native.queue, 1, &info, VK_NULL_HANDLE), VK_SUCCESS);
    EXPECT_EQ(vkQueueWaitIdle(native.queue), VK_SUCCESS);
    vkDestroyCommandPool(native.device, pool, NULL);
}

/* The texel at (x, y) of an RGBA8 image, as Vulkan has it. */
static rgba native_texel(VkImage image, VkImageLayout layout, int32_t x, int32_t y) {
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){.size = 4});
    VkBuffer target = gesso_vulkan_export_buffer(buffer);
    const VkImageLayout readable = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageOffset = {x, y, 0},
                                      .imageExtent = {1, 1, 1}};
    VkCommandBuffer commands = begin_commands();
    change_layout(commands, image, layout, readable);
    vkCmdCopyImageToBuffer(commands, image, readable, target, 1, &region);
    change_layout(commands, image, readable, layout);
    run_commands(commands);

    uint8_t bytes[4] = {0};
    gesso_buffer_read(buffer, 0, GESSO_OUTPUT(bytes));
    return RGBA(bytes[0], bytes[1], bytes[2], bytes[3]);
}

static void paint_corner(gesso_texture target, rgba color) {
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .load = GESSO_LOAD_KEEP}});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, AREA(0, 0, 4, 2), color);
    gesso_pass_end(pass);
}

/* An RGBA8 target of the usual size, which the program has cleared to blue. */
static gesso_vulkan_image make_blue_image(VkDeviceMemory *memory) {
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = VK_FORMAT_R8G8B8A8_UNORM,
        .extent = {SIDE, SIDE, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = BASE_USAGE | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
    };
    gesso_vulkan_image made = {
        .layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, .format = info.format, .usage = info.usage};
    REQUIRE(vkCreateImage(native.device, &info, NULL, &made.image) == VK_SUCCESS);
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(native.device, made.image, &needs);
    VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, 0};
    while (!(needs.memoryTypeBits >> allocation.memoryTypeIndex & 1)) {
        allocation.memoryTypeIndex++;
    }
    REQUIRE(vkAllocateMemory(native.device, &allocation, NULL, memory) == VK_SUCCESS);
    REQUIRE(vkBindImageMemory(native.device, made.image, *memory, 0) == VK_SUCCESS);

    const VkClearColorValue blue = {.float32 = {0, 0, 1, 1}};
    VkCommandBuffer commands = begin_commands();
    change_layout(commands, made.image, VK_IMAGE_LAYOUT_UNDEFINED, made.layout);
    vkCmdClearColorImage(commands, made.image, made.layout, &blue, 1, &whole_image);
    run_commands(commands);
    return made;
}

static void destroy_image(gesso_vulkan_image image, VkDeviceMemory memory) {
    vkDestroyImage(native.device, image.image, NULL);
    vkFreeMemory(native.device, memory, NULL);
}

static gesso_texture import(gesso_vulkan_image image, gesso_texture_desc desc) {
    desc.width = desc.height = SIDE;
    desc.label = "video";
    return gesso_vulkan_import_texture(&desc, image);
}

CASE(vulkan_native, the_device_is_the_one_in_use) {
    load_vulkan();
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(native.physical_device, &properties);
    EXPECT_TEXT(gesso_get_caps()->adapter.name, properties.deviceName);
    VkQueue queue;
    vkGetDeviceQueue(native.device, native.queue_family, 0, &queue);
    EXPECT(queue == native.queue);

    vkQueueSubmit2 = NULL; /* the program's own, which Gesso must not be calling */
    EXPECT_FILLED(read_picture(solid_texture(GREEN)), GREEN);
}

CASE_WITHOUT_DEVICE(vulkan_native, calls_need_a_device) {
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_vulkan_get_device", gesso_vulkan_get_device().device);
}

CASE(vulkan_native, an_exported_texture_holds_the_drawing) {
    load_vulkan();
    gesso_texture target = usual_target();
    paint_corner(target, RED);

    gesso_vulkan_image exported = gesso_vulkan_export_texture(target);
    EXPECT_EQ(exported.format, VK_FORMAT_R8G8B8A8_UNORM);
    EXPECT_EQ(exported.layout, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    EXPECT_EQ(exported.usage, BASE_USAGE | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    EXPECT_EQ(native_texel(exported.image, exported.layout, 3, 1), RED);
    EXPECT_EQ(native_texel(exported.image, exported.layout, 3, 2), NOTHING);
    EXPECT_ONLY(read_picture(target), AREA(0, 0, 4, 2), RED, NOTHING);

    EXPECT_EQ(gesso_vulkan_export_texture(make_target(GESSO_FORMAT_DEPTH32F, 1, 1)).layout,
              VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL);
    gesso_texture_destroy(target);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "gesso_vulkan_export_texture",
                   gesso_vulkan_export_texture(target).image);
}

CASE(vulkan_native, an_exported_buffer_is_shared_both_ways) {
    load_vulkan();
    uint32_t values[] = {1, 2, 3, 4};
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(values)});
    VkBuffer exported = gesso_vulkan_export_buffer(buffer);
    VkCommandBuffer commands = begin_commands();
    vkCmdCopyBuffer(commands, exported, exported, 1, &(VkBufferCopy){0, 8, 8});
    run_commands(commands);

    gesso_buffer_read(buffer, 0, GESSO_OUTPUT(values));
    EXPECT_BYTES(values, ((const uint32_t[]){1, 2, 1, 2}), sizeof values);
}

CASE(vulkan_native, an_imported_image_stays_the_programs) {
    load_vulkan();
    VkDeviceMemory memory;
    gesso_vulkan_image image = make_blue_image(&memory);
    gesso_texture imported = import(image, (gesso_texture_desc){.usage = GESSO_TEXTURE_TARGET});
    paint_corner(imported, GREEN);
    EXPECT_ONLY(read_picture(imported), AREA(0, 0, 4, 2), GREEN, BLUE);

    VkImageLayout layout = gesso_vulkan_export_texture(imported).layout;
    gesso_texture_destroy(imported);
    gesso_finish();
    EXPECT_EQ(native_texel(image.image, layout, 0, 0), GREEN);
    destroy_image(image, memory);
}

CASE(vulkan_native, an_import_must_be_as_described) {
    load_vulkan();
    VkDeviceMemory memory;
    gesso_vulkan_image image = make_blue_image(&memory);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "video null",
                   import((gesso_vulkan_image){0}, (gesso_texture_desc){0}).id);
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "video RG16F",
                   import(image, (gesso_texture_desc){.format = GESSO_FORMAT_RG16F}).id);
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "video usage 0x8",
                   import(image, (gesso_texture_desc){.usage = GESSO_TEXTURE_STORAGE}).id);
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "video flags 0x10",
                   import(image, (gesso_texture_desc){.kind = GESSO_TEXTURE_CUBE}).id);

    gesso_texture imported = import(image, (gesso_texture_desc){0});
    const gesso_view_desc twin = {.texture = imported, .format = GESSO_FORMAT_RGBA8_SRGB};
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "RGBA8_SRGB MUTABLE", gesso_texture_view(&twin).id);

    /* Never used, it must still leave no trace in a later frame. */
    gesso_texture_destroy(imported);
    gesso_finish();
    destroy_image(image, memory);
    gesso_frame_end();
}

/* Every other case relies on this: a missing barrier is heard, under the resource's label. */
CASE(vulkan_native, a_hazard_becomes_an_error) {
    load_vulkan();
    VkBuffer buffer = gesso_vulkan_export_buffer(
        gesso_buffer_create(&(gesso_buffer_desc){.size = 32, .label = "particles"}));
    VkCommandBuffer commands = begin_commands();
    vkCmdFillBuffer(commands, buffer, 0, 16, 7);
    EXPECT_ERROR(GESSO_ERROR_DRIVER, "READ_AFTER_WRITE particles",
                 vkCmdCopyBuffer(commands, buffer, buffer, 1, &(VkBufferCopy){0, 16, 16}));
    run_commands(commands);
}

/* Debian 12's validation layer would see one. */
CASE(vulkan, a_draw_far_into_its_arena_is_no_hazard_to_a_readback) {
    enum { MESHES = 24, VERTICES = 999 };
    gesso_mesh_desc desc = {.layout.attributes[0].format = GESSO_VERTEX_FLOAT2};
    desc.vertices =
        (gesso_bytes){scratch(VERTICES * sizeof(float[2])), VERTICES * sizeof(float[2])};
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){.size = 4096});
    gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){0});
    gesso_texture target = usual_target();
    solid shape = solid_at(WHOLE, RED, 0);
    for (int i = 0; i < MESHES; i++) {
        gesso_mesh mesh = gesso_mesh_create(&desc);
        gesso_pass pass = begin_clearing(target);
        gesso_pipeline_activate(pass, pipeline);
        gesso_draw(pass, mesh, GESSO_BYTES(shape));
        EXPECT(gesso_pass_end(pass));
        EXPECT(gesso_buffer_request((gesso_buffer_range){.buffer = buffer}).id);
        EXPECT(gesso_texture_request(target, (gesso_region){0}).id);
    }
}
