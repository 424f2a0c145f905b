#include "barriers.h"

#include "vk_formats.h"

#include <string.h>

enum { MAX_WAITING_IMAGES = 32 };

#define SHADER_STAGES \
    (VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT | \
     VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT)
#define DEPTH_STAGES \
    (VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT)
#define WRITES \
    (VK_ACCESS_2_SHADER_WRITE_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT | \
     VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | \
     VK_ACCESS_2_MEMORY_WRITE_BIT)

static struct waiting_barriers {
    VkImageMemoryBarrier2 images[MAX_WAITING_IMAGES];
    uint32_t image_count;
    /* Drivers make no use of a buffer barrier's range, so one global barrier serves them all. */
    VkMemoryBarrier2 global;
    bool downloaded;
    gso_vk_recorder *held;
} waiting;

/* As it is for a colour texture. */
static gso_vk_scope plain_scope(gso_access access) {
    switch (access) {
    case GSO_ACCESS_READ:
        return (gso_vk_scope){SHADER_STAGES, VK_ACCESS_2_SHADER_READ_BIT,
                              VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    case GSO_ACCESS_COPY_TARGET:
        return (gso_vk_scope){VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
                              VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
    case GSO_ACCESS_STORAGE:
        return (gso_vk_scope){VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                              VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_WRITE_BIT,
                              VK_IMAGE_LAYOUT_GENERAL};
    case GSO_ACCESS_COPY_SOURCE:
        return (gso_vk_scope){VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT,
                              VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    case GSO_ACCESS_ATTACHMENT:
        return (gso_vk_scope){VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                              VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT |
                                  VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
                              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    default:
        return (gso_vk_scope){VK_PIPELINE_STAGE_2_NONE, VK_ACCESS_2_NONE,
                              VK_IMAGE_LAYOUT_UNDEFINED};
    }
}

gso_vk_scope gso_vk_texture_scope(gesso_format format, gso_access access) {
    bool depth = gesso_format_describe(format)->depth;
    if (depth && access == GSO_ACCESS_READ) {
        return (gso_vk_scope){SHADER_STAGES | DEPTH_STAGES,
                              VK_ACCESS_2_SHADER_READ_BIT |
                                  VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
                              VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL};
    }
    if (depth && access == GSO_ACCESS_ATTACHMENT) {
        return (gso_vk_scope){DEPTH_STAGES,
                              VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                                  VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
                              VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    }
    return plain_scope(access);
}

static VkPipelineStageFlags2 stages_of(uint32_t readers) {
    return (readers & GSO_IN_VERTEX ? VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT : 0) |
           (readers & GSO_IN_FRAGMENT ? VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT : 0) |
           (readers & GSO_IN_COMPUTE ? VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT : 0);
}

static gso_vk_scope storage_scope(bool in_draws) {
    gso_vk_scope scope = plain_scope(GSO_ACCESS_STORAGE);
    scope.stages |= in_draws ? VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT : 0;
    return scope;
}

static gso_vk_scope image_scope(const gso_texture *texture, gso_access access) {
    if (access == GSO_ACCESS_STORAGE) {
        return storage_scope(texture->storage_in_draws);
    }
    gso_vk_scope scope = gso_vk_texture_scope(texture->format, access);
    if (access == GSO_ACCESS_READ) {
        scope.stages &= ~stages_of(~(texture->readers | GSO_IN_FRAGMENT));
    }
    return scope;
}

/* Outside shaders, a read is any that the buffer's usage allows. */
static gso_vk_scope buffer_scope(const gso_buffer *buffer, gso_access access) {
    uint32_t usage = buffer->usage;
    if (access != GSO_ACCESS_READ) {
        return access == GSO_ACCESS_STORAGE ? storage_scope(buffer->storage_in_draws)
                                            : plain_scope(access);
    }
    gso_vk_scope scope = plain_scope(GSO_ACCESS_COPY_SOURCE);
    if (usage & (GESSO_BUFFER_VERTEX | GESSO_BUFFER_INDEX)) {
        scope.stages |= VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT;
        scope.access |= VK_ACCESS_2_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_2_INDEX_READ_BIT;
    }
    uint32_t readers = usage & GSO_BUFFER_UNIFORM ? GSO_IN_ANY_STAGE : buffer->readers;
    if (readers) {
        scope.stages |= stages_of(readers);
        scope.access |= VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_UNIFORM_READ_BIT;
    }
    if (usage & GESSO_BUFFER_INDIRECT) {
        scope.stages |= VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT;
        scope.access |= VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT;
    }
    return scope;
}

static void add_global_barrier(gso_vk_scope before, gso_vk_scope after) {
    waiting.global.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2;
    waiting.global.srcStageMask |= before.stages;
    waiting.global.srcAccessMask |= before.access & WRITES;
    waiting.global.dstStageMask |= after.stages;
    waiting.global.dstAccessMask |= after.access;
}

/* New readers chain to the barrier that made the resource readable, through a stage that it named.
 */
static void add_readers(VkPipelineStageFlags2 named, gso_vk_scope all_readers) {
    gso_vk_commands();
    add_global_barrier((gso_vk_scope){.stages = named}, all_readers);
}

void gso_buffer_barrier(gso_buffer *buffer, gso_access before, gso_access after) {
    if (before == GSO_ACCESS_READ && after == GSO_ACCESS_READ) {
        add_readers(VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, buffer_scope(buffer, after));
    } else if (before != GSO_ACCESS_NONE) {
        add_global_barrier(buffer_scope(buffer, before), buffer_scope(buffer, after));
    }
}

static bool spans_meet(uint64_t first, uint64_t count, uint64_t other, uint64_t other_count) {
    return first < other + other_count && other < first + count;
}

static const VkImageMemoryBarrier2 *find_waiting(VkImage image, VkImageSubresourceRange range) {
    for (uint32_t i = 0; i < waiting.image_count; i++) {
        const VkImageSubresourceRange *other = &waiting.images[i].subresourceRange;
        if (waiting.images[i].image == image &&
            spans_meet(range.baseMipLevel, range.levelCount, other->baseMipLevel,
                       other->levelCount) &&
            spans_meet(range.baseArrayLayer, range.layerCount, other->baseArrayLayer,
                       other->layerCount)) {
            return &waiting.images[i];
        }
    }
    return NULL;
}

static bool repeats(const VkImageMemoryBarrier2 *earlier, VkImageSubresourceRange range,
                    gso_vk_scope before, gso_vk_scope after) {
    return earlier->oldLayout == before.layout && earlier->newLayout == after.layout &&
           earlier->srcStageMask == before.stages && earlier->dstStageMask == after.stages &&
           memcmp(&earlier->subresourceRange, &range, sizeof range) == 0;
}

void gso_vk_image_barrier(VkImage image, VkImageSubresourceRange range, gso_vk_scope before,
                          gso_vk_scope after) {
    const VkImageMemoryBarrier2 *earlier = find_waiting(image, range);
    if (earlier && repeats(earlier, range, before, after)) {
        return;
    }
    /* The barriers of one command have no order, so two for one image cannot share it. */
    if (earlier || waiting.image_count == MAX_WAITING_IMAGES) {
        gso_vk_commands();
    }
    waiting.images[waiting.image_count++] = (VkImageMemoryBarrier2){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = before.stages,
        .srcAccessMask = before.access & WRITES,
        .dstStageMask = after.stages,
        .dstAccessMask = after.access,
        .oldLayout = before.layout,
        .newLayout = after.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = range,
    };
}

/* Vulkan's 64-bit flags are no constants in C, so they cannot initialise a static variable. */
static gso_vk_scope everything(VkImageLayout layout) {
    return (gso_vk_scope){VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                          VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT, layout};
}

static bool confuses_layer(const gso_texture *texture) {
    return gso_vk_quirks.layer_misplaces_blocks && texture->levels > 1 &&
           gesso_format_describe(texture->format)->block_width > 1;
}

void gso_vk_set_copy_apart(const gso_texture *texture) {
    if (confuses_layer(texture)) {
        add_global_barrier(everything(VK_IMAGE_LAYOUT_UNDEFINED),
                           everything(VK_IMAGE_LAYOUT_UNDEFINED));
    }
}

void gso_texture_barrier(gso_texture *texture, gso_subresources range, gso_access before,
                         gso_access after) {
    const VkImageSubresourceRange images = {
        .aspectMask = gso_vk_aspects(texture->format),
        .baseMipLevel = range.first_level,
        .levelCount = range.levels,
        .baseArrayLayer = range.first_layer,
        .layerCount = texture->kind == GESSO_TEXTURE_3D ? VK_REMAINING_ARRAY_LAYERS : range.layers,
    };
    gso_vk_scope last = image_scope(texture, before);
    gso_vk_scope next = image_scope(texture, after);
    if (before == GSO_ACCESS_READ && after == GSO_ACCESS_READ) {
        add_readers(VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, next);
        return;
    }
    if (confuses_layer(texture)) {
        gso_vk_commands();
        last = everything(last.layout);
        next = everything(next.layout);
    }
    gso_vk_image_barrier(texture->api.image, images, last, next);
}

void gso_vk_hold(gso_vk_recorder *record) {
    waiting.held = record;
}

bool gso_vk_can_join(gso_vk_recorder *record) {
    bool joins = waiting.held == record && !waiting.global.srcStageMask;
    for (uint32_t i = 0; joins && i < waiting.image_count; i++) {
        VkImageLayout layout = waiting.images[i].newLayout;
        joins = waiting.images[i].oldLayout == layout && layout != VK_IMAGE_LAYOUT_GENERAL;
    }
    return joins;
}

void gso_vk_record_held(void) {
    if (waiting.held) {
        waiting.held();
        waiting.held = NULL;
    }
}

VkCommandBuffer gso_vk_commands(void) {
    gso_vk_record_held();
    bool global = waiting.global.srcStageMask != 0;
    if (global || waiting.image_count) {
        const VkDependencyInfo info = {
            .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
            .memoryBarrierCount = global ? 1 : 0,
            .pMemoryBarriers = &waiting.global,
            .imageMemoryBarrierCount = waiting.image_count,
            .pImageMemoryBarriers = waiting.images,
        };
        vkCmdPipelineBarrier2(gso_vk.commands, &info);
        waiting.global = (VkMemoryBarrier2){0};
        waiting.image_count = 0;
    }
    return gso_vk.commands;
}

void gso_vk_note_download(void) {
    waiting.downloaded = true;
}

void gso_vk_finish_barriers(void) {
    if (waiting.downloaded) {
        const gso_vk_scope host = {.stages = VK_PIPELINE_STAGE_2_HOST_BIT,
                                   .access = VK_ACCESS_2_HOST_READ_BIT};
        add_global_barrier(plain_scope(GSO_ACCESS_COPY_TARGET), host);
        waiting.downloaded = false;
    }
    gso_vk_commands();
}

void gso_vk_forget_barriers(void) {
    waiting = (struct waiting_barriers){0};
}
