/* What a tiled GPU gains by: barriers that name few stages, and stores that are left out. */
#include "harness/harness.h"
#include "vulkan/context.h"

#include "vulkan_doubling.glsl.h"
#include "vulkan_reader.glsl.h"

#define VERTEX VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT
#define FRAGMENT VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT
#define COMPUTING VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT
#define SHADERS (VERTEX | FRAGMENT | COMPUTING)

static struct VolkDeviceTable real;

static struct tally {
    VkPipelineStageFlags2 awaited, held_up; /* the shader stages on each side of the barriers */
    int passes;
    VkAttachmentStoreOp depth_store;
} seen;

static VKAPI_ATTR void VKAPI_CALL barrier(VkCommandBuffer commands, const VkDependencyInfo *info) {
    for (uint32_t i = 0; i < info->memoryBarrierCount; i++) {
        seen.awaited |= info->pMemoryBarriers[i].srcStageMask & SHADERS;
        seen.held_up |= info->pMemoryBarriers[i].dstStageMask & SHADERS;
    }
    for (uint32_t i = 0; i < info->imageMemoryBarrierCount; i++) {
        seen.awaited |= info->pImageMemoryBarriers[i].srcStageMask & SHADERS;
        seen.held_up |= info->pImageMemoryBarriers[i].dstStageMask & SHADERS;
    }
    real.vkCmdPipelineBarrier2(commands, info);
}

static VKAPI_ATTR void VKAPI_CALL begin_rendering(VkCommandBuffer commands,
                                                  const VkRenderingInfo *info) {
    seen.passes++;
    if (info->pDepthAttachment) {
        seen.depth_store = info->pDepthAttachment->storeOp;
    }
    real.vkCmdBeginRendering(commands, info);
}

static void start_watching(void) {
    volkLoadDeviceTable(&real, gso_vk.device);
    seen = (struct tally){0};
    vkCmdPipelineBarrier2 = barrier;
    vkCmdBeginRendering = begin_rendering;
}

static void fill(gesso_texture target, rgba color) {
    EXPECT(gesso_pass_end(
        gesso_pass_begin(&(gesso_pass_desc){.color[0] = {target, .clear = color_of(color)}})));
}

static picture show_texture(gesso_bytes shader, gesso_texture source) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(shader));
    gesso_texture_activate(pass, VULKAN_READER_IMAGE, source, GESSO_DEFAULT_SAMPLER);
    draw_cover(pass, GESSO_NO_BYTES);
    return end_and_read(pass, target);
}

/* It is too large for a sheet, so the draws sample the target itself on any device. */
static gesso_texture large_target(void) {
    return make_target(GESSO_FORMAT_RGBA8, 512, 256);
}

CASE(vulkan_tiling, a_target_that_fragments_read_holds_up_no_vertices) {
    gesso_texture source = large_target();
    start_watching();
    fill(source, RED);
    EXPECT_FILLED(show_texture(vulkan_reader_shader, source), RED);
    fill(source, GREEN);
    EXPECT_FILLED(show_texture(vulkan_reader_shader, source), GREEN);
    EXPECT_EQ(seen.held_up, FRAGMENT);
    EXPECT_EQ(seen.awaited, FRAGMENT);
}

CASE(vulkan_tiling, a_stage_that_starts_to_read_a_texture_is_named_from_then_on) {
    gesso_texture source = large_target();
    gesso_texture other = large_target();
    fill(source, RED);
    EXPECT_FILLED(show_texture(vulkan_reader_shader, source), RED);
    start_watching();
    EXPECT_FILLED(show_texture(vulkan_reader_shader_early, source), RED);
    EXPECT_EQ(seen.held_up, VERTEX | FRAGMENT);

    start_watching();
    fill(source, GREEN);
    EXPECT_FILLED(show_texture(vulkan_reader_shader_early, source), GREEN);
    EXPECT_EQ(seen.awaited, VERTEX | FRAGMENT);
    EXPECT_EQ(seen.held_up, VERTEX | FRAGMENT);

    start_watching();
    fill(other, BLUE);
    EXPECT_FILLED(show_texture(vulkan_reader_shader, other), BLUE);
    EXPECT_EQ(seen.held_up, FRAGMENT);
}

/* Doubles the colour in the buffer, and then shows it. */
static picture double_and_show(gesso_bytes shader, gesso_buffer color) {
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, kept_pipeline(vulkan_doubling_shader));
    gesso_storage_activate(pass, 0, (gesso_buffer_range){.buffer = color});
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    EXPECT(gesso_pass_end(pass));

    gesso_texture target = usual_target();
    pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(shader));
    gesso_storage_activate(pass, 0, (gesso_buffer_range){.buffer = color});
    draw_cover(pass, GESSO_NO_BYTES);
    return end_and_read(pass, target);
}

CASE(vulkan_tiling, storage_is_ordered_only_with_the_stage_that_reads_it) {
    const gesso_bytes shaders[] = {vulkan_reader_shader_early_stored, vulkan_reader_shader_stored};
    const VkPipelineStageFlags2 stages[] = {VERTEX, FRAGMENT};
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        const uint8_t first[4] = {1, 2, 3, 4};
        gesso_buffer color = gesso_buffer_create(
            &(gesso_buffer_desc){.data = GESSO_BYTES(first), .usage = GESSO_BUFFER_STORAGE});
        start_watching();
        EXPECT_FILLED(double_and_show(shaders[i], color), RGBA(2, 4, 6, 8));
        EXPECT_FILLED(double_and_show(shaders[i], color), RGBA(4, 8, 12, 16));
        EXPECT_EQ(seen.held_up, COMPUTING | stages[i]);
        EXPECT_EQ(seen.awaited, COMPUTING | stages[i]);
    }
}

static void draw_pass(gesso_pass_desc desc, solid shape, bool writes) {
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){
                                      .depth = {.test = GESSO_LESS, .write = writes}}));
    draw_solid(pass, shape);
    EXPECT(gesso_pass_end(pass));
}

CASE(vulkan_tiling, a_bundles_draws_count_as_the_passs) {
    gesso_pass recording = gesso_bundle_begin(NULL);
    gesso_pipeline_activate(recording,
                            gesso_pipeline_create(&(gesso_pipeline_desc){
                                .shader = gesso_shader_create(vulkan_reader_shader_early),
                                .depth = {.test = GESSO_ALWAYS, .write = true}}));
    draw_cover(recording, GESSO_NO_BYTES);
    gesso_bundle bundle = gesso_bundle_end(recording);
    gesso_texture source = large_target();
    fill(source, RED);
    gesso_pass_desc desc = {.color[0].texture = usual_target(),
                            .depth.texture = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE)};
    EXPECT(gesso_pass_end(gesso_pass_begin(&desc)));
    EXPECT(gesso_finish());
    start_watching();
    desc.depth.load = GESSO_LOAD_KEEP;
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_texture_activate(pass, VULKAN_READER_IMAGE, source, GESSO_DEFAULT_SAMPLER);
    gesso_bundle_draw(pass, bundle);
    EXPECT_FILLED(end_and_read(pass, desc.color[0].texture), RED);
    EXPECT_EQ(seen.held_up, VERTEX | FRAGMENT);
    EXPECT_EQ(seen.depth_store, VK_ATTACHMENT_STORE_OP_STORE);
}

CASE(vulkan_tiling, depth_that_is_only_tested_is_not_stored_again) {
    gesso_pass_desc desc = {.color[0].texture = usual_target(),
                            .depth.texture = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE)};
    start_watching();
    draw_pass(desc, solid_at(LEFT_HALF, RED, 0.25F), true);
    EXPECT_EQ(seen.depth_store, VK_ATTACHMENT_STORE_OP_STORE);

    desc.depth.load = GESSO_LOAD_KEEP;
    draw_pass(desc, solid_at(WHOLE, GREEN, 0.5F), false);
    EXPECT_EQ(seen.depth_store, VK_ATTACHMENT_STORE_OP_NONE);

    /* A render pass that stores no depth can go on only with draws that write none. */
    desc.color[0].load = GESSO_LOAD_KEEP;
    draw_pass(desc, solid_at(WHOLE, BLUE, 0.5F), false);
    EXPECT_EQ(seen.passes, 2);
    draw_pass(desc, solid_at(WHOLE, YELLOW, 0.5F), true);
    EXPECT_EQ(seen.passes, 3);
    EXPECT_EQ(seen.depth_store, VK_ATTACHMENT_STORE_OP_STORE);
    EXPECT_ONLY(read_picture(desc.color[0].texture), RIGHT_HALF, YELLOW, NOTHING);
    const float *depths = read_texels(desc.depth.texture, (gesso_region){0});
    EXPECT(depths[0] == 0.25F && depths[SIDE - 1] == 0.5F);
}
