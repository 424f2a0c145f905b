/* The texture table, where the driver has descriptor indexing. See vulkan_driver.c for the hooks.
 */
#include "picking.h"
#include "vulkan/context.h"
#include "vulkan_marked.glsl.h"

static PFN_vkUpdateDescriptorSets real_update;
static uint32_t entries_written;

static VKAPI_ATTR void VKAPI_CALL update(VkDevice device, uint32_t count,
                                         const VkWriteDescriptorSet *writes, uint32_t copy_count,
                                         const VkCopyDescriptorSet *copies) {
    entries_written += writes[0].descriptorCount;
    real_update(device, count, writes, copy_count, copies);
}

/* More textures than one table holds, among changes of pipeline and of an ordinary texture. */
CASE(per_draw_vulkan, the_table_outlasts_other_bindings) {
    enum { WIDTH = GSO_TEXTURE_TABLE_SIZE + 76, RUN = 100 };
    gesso_texture *images = scratch(WIDTH * sizeof *images);
    const gesso_texture blues[] = {solid_texture(BLACK), solid_texture(BLUE)};
    picture expected = blank_picture(WIDTH, 1, NOTHING);
    for (uint32_t x = 0; x < WIDTH; x++) {
        images[x] = solid_texture(RGBA(x % 256, x / 256, 0, 255));
        expected.pixels[x] = RGBA(x % 256, x / 256, x / RUN % 2 * 255, 255);
    }
    real_update = vkUpdateDescriptorSets;
    vkUpdateDescriptorSets = update;
    entries_written = 0;

    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, WIDTH, 1);
    gesso_pipeline other = solid_pipeline((gesso_pipeline_desc){0});
    gesso_mesh square = square_mesh();
    gesso_pass pass = begin_clearing(target);
    for (uint32_t x = 0; x < WIDTH; x++) {
        if (x % RUN == RUN / 2) {
            gesso_pipeline_activate(pass, other);
            draw_area(pass, AREA(0, 0, 0, 0), RED);
        }
        const vulkan_marked_draw draw = {
            .span = {2.0F * (float)x / WIDTH - 1, 2.0F * (float)(x + 1) / WIDTH - 1}};
        gesso_pipeline_activate(pass, kept_pipeline(vulkan_marked_shader));
        gesso_texture_activate(pass, VULKAN_MARKED_SHARED_IMAGE, blues[x / RUN % 2],
                               GESSO_DEFAULT_SAMPLER);
        gesso_texture_activate(pass, VULKAN_MARKED_ALBEDO, images[x], GESSO_DEFAULT_SAMPLER);
        gesso_draw(pass, square, GESSO_BYTES(draw));
    }
    EXPECT_PICTURE(end_and_read(pass, target), expected);
    if (gso_vk.indexes_textures) {
        /* The first draw after a change can go alone, with its texture bound in the usual way. */
        EXPECT(entries_written >= WIDTH - 2 * WIDTH / RUN - 1 && entries_written <= WIDTH + 1);
    } else {
        EXPECT_EQ(entries_written, 0);
    }
}

CASE(per_draw_vulkan, a_table_of_the_program_is_written_once) {
    const gesso_texture tables[] = {make_table(RED), make_table(GREEN)};
    gesso_texture target = usual_target();
    real_update = vkUpdateDescriptorSets;
    vkUpdateDescriptorSets = update;
    entries_written = 0;
    pick_in_turn(target, tables, 40);
    EXPECT_EQ(entries_written, 2 * PICKED_AMONG);
    EXPECT_FILLED(read_picture(target), GREEN);
}

static PFN_vkAllocateDescriptorSets real_allocate;
static VkDescriptorPool last_pools[2]; /* since tables have pools of their own */
static bool pools_hold_one_set;
static uint32_t refusals;

static VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device,
                                               const VkDescriptorSetAllocateInfo *info,
                                               VkDescriptorSet *sets) {
    VkResult full = refusals % 2 ? VK_ERROR_FRAGMENTED_POOL : VK_ERROR_OUT_OF_POOL_MEMORY;
    VkDescriptorPool *last = &last_pools[info->pNext != NULL];
    bool refuses = pools_hold_one_set && info->descriptorPool == *last;
    *last = info->descriptorPool;
    VkResult result = refuses ? full : real_allocate(device, info, sets);
    refusals += result != VK_SUCCESS;
    return result;
}

/* Each pass has a table and sets of its own. */
static void draw_passes_of_two_textures(void) {
    enum { PASSES = 8 };
    const vulkan_marked_draw halves[] = {{.span = {-1, 0}}, {.span = {0, 1}}};
    gesso_mesh square = square_mesh();
    gesso_texture targets[PASSES];
    real_allocate = vkAllocateDescriptorSets;
    vkAllocateDescriptorSets = allocate;
    last_pools[0] = last_pools[1] = VK_NULL_HANDLE;
    refusals = 0;
    for (size_t i = 0; i < PASSES; i++) {
        const gesso_texture images[] = {solid_texture(RED), solid_texture(GREEN)};
        gesso_texture black = solid_texture(BLACK);
        targets[i] = usual_target();
        gesso_pass pass = begin_clearing(targets[i]);
        gesso_pipeline_activate(pass, kept_pipeline(vulkan_marked_shader));
        gesso_texture_activate(pass, VULKAN_MARKED_SHARED_IMAGE, black, GESSO_DEFAULT_SAMPLER);
        for (size_t half = 0; half < 2; half++) {
            gesso_texture_activate(pass, VULKAN_MARKED_ALBEDO, images[half], GESSO_DEFAULT_SAMPLER);
            gesso_draw(pass, square, GESSO_BYTES(halves[half]));
        }
        gesso_pass_end(pass);
    }
    EXPECT_EQ(refusals > 0, pools_hold_one_set);
    for (size_t i = 0; i < PASSES; i++) {
        EXPECT_ONLY(read_picture(targets[i]), LEFT_HALF, RED, GREEN);
    }
}

CASE(per_draw_vulkan, short_tables_share_a_pool) {
    pools_hold_one_set = false;
    draw_passes_of_two_textures();
}

CASE(per_draw_vulkan, a_pool_that_the_driver_calls_full_is_left) {
    pools_hold_one_set = true;
    draw_passes_of_two_textures();
}

static PFN_vkCreateDescriptorPool real_create_pool;
static uint32_t largest_pool;

static VKAPI_ATTR VkResult VKAPI_CALL create_pool(VkDevice device,
                                                  const VkDescriptorPoolCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkDescriptorPool *pool) {
    largest_pool = GSO_MAX(largest_pool, info->pPoolSizes[0].descriptorCount);
    return real_create_pool(device, info, allocator, pool);
}

CASE(per_draw_vulkan, no_pool_has_room_for_a_table_that_the_program_lacks) {
    real_create_pool = vkCreateDescriptorPool;
    vkCreateDescriptorPool = create_pool;
    largest_pool = 0;
    pools_hold_one_set = false;
    draw_passes_of_two_textures();
    EXPECT_EQ(largest_pool, GSO_TEXTURE_TABLE_SIZE);
}
