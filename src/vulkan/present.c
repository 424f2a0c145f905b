/* Showing surfaces: a blit from each texture to an image of its swap chain, then one present. */
#include "barriers.h"
#include "resources.h"
#include "submit.h"
#include "swapchain.h"

/* One element in each array for each window of this present. */
typedef struct batch {
    uint32_t count;
    VkSemaphoreSubmitInfo *waits, *signals;
    uint64_t *ids;
    VkSemaphore *drawn;
    VkSwapchainKHR *swapchains;
    gso_surface **surfaces;
    uint32_t *indices;
    VkResult *results;
} batch;

/* Holds a batch's arrays, so that a steady frame allocates nothing. */
static gso_array room;

static const VkImageSubresourceRange whole_image = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static bool start_batch(batch *started, size_t capacity) {
    const size_t for_each = 2 * sizeof(VkSemaphoreSubmitInfo) + sizeof(uint64_t) +
                            sizeof(VkSemaphore) + sizeof(VkSwapchainKHR) + sizeof(gso_surface *) +
                            sizeof(uint32_t) + sizeof(VkResult);
    *started = (batch){0};
    room.size = 0;
    if (!gso_array_reserve(&room, capacity * for_each)) {
        return false;
    }
    started->waits = gso_array_push(&room, capacity * sizeof(VkSemaphoreSubmitInfo));
    started->signals = gso_array_push(&room, capacity * sizeof(VkSemaphoreSubmitInfo));
    started->ids = gso_array_push(&room, capacity * sizeof(uint64_t));
    started->drawn = gso_array_push(&room, capacity * sizeof(VkSemaphore));
    started->swapchains = gso_array_push(&room, capacity * sizeof(VkSwapchainKHR));
    started->surfaces = gso_array_push(&room, capacity * sizeof(gso_surface *));
    started->indices = gso_array_push(&room, capacity * sizeof(uint32_t));
    started->results = gso_array_push(&room, capacity * sizeof(VkResult));
    return true;
}

void gso_vk_stop_presenting(void) {
    gso_array_free(&room);
}

/*
 * A blit converts between sRGB and linear if only one side is sRGB. A copy never does, so such a
 * texture is first copied to a relay in its twin format. Without memory for one, colours are off.
 */
static gso_texture *in_encoding_of(gso_vk_swapchain *chain, gso_texture *source) {
    const gesso_format_info *format = gesso_format_describe(source->format);
    if (format->srgb == chain->srgb) {
        return source;
    }
    gso_texture *relay = &chain->relay;
    gso_access before = GSO_ACCESS_COPY_SOURCE;
    if (!relay->api.image) {
        *relay = *source;
        relay->format = format->twin;
        relay->usage = 0;
        relay->label = "gesso window relay";
        relay->api = (api_texture){0};
        if (!gso_create_api_texture(relay)) {
            return source;
        }
        before = GSO_ACCESS_NONE;
    }
    const gso_subresources all = {.levels = 1, .layers = 1};
    const gso_box box = {.width = source->width, .height = source->height, .depth = 1};
    gso_texture_barrier(relay, all, before, GSO_ACCESS_COPY_TARGET);
    gso_copy_api_texture(relay, &box, source, &box);
    gso_texture_barrier(relay, all, GSO_ACCESS_COPY_TARGET, GSO_ACCESS_COPY_SOURCE);
    return relay;
}

/* The sizes differ only until the program follows a resize, and till then the picture stretches. */
static void blit(const gso_texture *source, VkImage target, VkExtent2D extent) {
    const VkPipelineStageFlags2 stage = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
    const gso_vk_scope acquired = {stage, VK_ACCESS_2_NONE, VK_IMAGE_LAYOUT_UNDEFINED};
    const gso_vk_scope written = gso_vk_texture_scope(source->format, GSO_ACCESS_COPY_TARGET);
    const gso_vk_scope shown = {stage, VK_ACCESS_2_NONE, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    const VkImageBlit region = {
        .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .srcOffsets[1] = {(int32_t)source->width, (int32_t)source->height, 1},
        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .dstOffsets[1] = {(int32_t)extent.width, (int32_t)extent.height, 1},
    };
    gso_vk_image_barrier(target, whole_image, acquired, written);
    vkCmdBlitImage(gso_vk_commands(), source->api.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                   target, written.layout, 1, &region, VK_FILTER_NEAREST);
    gso_vk_image_barrier(target, whole_image, written, shown);
}

static VkSemaphoreSubmitInfo at_stage(VkSemaphore semaphore, VkPipelineStageFlags2 stage) {
    return (VkSemaphoreSubmitInfo){
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
        .semaphore = semaphore,
        .stageMask = stage,
    };
}

static void add_surface(batch *shown, gso_surface *surface, uint64_t serial) {
    gso_vk_swapchain *chain = surface->api.swapchain;
    uint32_t index = 0;
    if (!gso_vk_acquire(surface, &index)) {
        return;
    }
    const gso_vk_window_image *target = &chain->images[index];
    blit(in_encoding_of(chain, surface->view->texture), target->image, chain->extent);

    uint32_t at = shown->count++;
    shown->waits[at] =
        at_stage(chain->acquired[gso_vk_current_slot()], VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT);
    shown->signals[at] = at_stage(target->drawn, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    shown->ids[at] = serial;
    shown->drawn[at] = target->drawn;
    shown->swapchains[at] = chain->swapchain;
    shown->surfaces[at] = surface;
    shown->indices[at] = index;
    shown->results[at] = VK_RESULT_MAX_ENUM;
}

/* The wait only lowers the latency, so whatever goes wrong with it is left to the next acquire. */
static void finish_present(gso_surface *surface, uint64_t id, VkResult result) {
    enum { LIMIT_NS = 100 * 1000 * 1000 };
    gso_vk_swapchain *chain = surface->api.swapchain;
    chain->was_optimal |= result == VK_SUCCESS;
    if (gso_vk_note_outcome(surface, result) && gso_vk.awaits_presents && surface->vsync &&
        surface->paces) {
        vkWaitForPresentKHR(gso_vk.device, chain->swapchain, id, LIMIT_NS);
    }
}

static void present(const batch *shown) {
    const VkPresentIdKHR ids = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_ID_KHR,
        .swapchainCount = shown->count,
        .pPresentIds = shown->ids,
    };
    const VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .pNext = gso_vk.awaits_presents ? &ids : NULL,
        .waitSemaphoreCount = shown->count,
        .pWaitSemaphores = shown->drawn,
        .swapchainCount = shown->count,
        .pSwapchains = shown->swapchains,
        .pImageIndices = shown->indices,
        .pResults = shown->results,
    };
    VkResult overall = vkQueuePresentKHR(gso_vk.present_queue, &info);
    if (overall == VK_ERROR_DEVICE_LOST) {
        gso_vk_note_loss();
        return;
    }
    for (uint32_t i = 0; i < shown->count; i++) {
        bool answered = shown->results[i] != VK_RESULT_MAX_ENUM;
        finish_present(shown->surfaces[i], shown->ids[i], answered ? shown->results[i] : overall);
    }
}

/* The frame's own work goes first, so that the GPU is busy while we wait for window images. */
bool gso_present(uint64_t serial, gso_surface *const *surfaces, size_t count) {
    if (!gso_vk_send_ahead()) {
        return false;
    }
    batch shown;
    bool sound = start_batch(&shown, count);
    for (size_t i = 0; sound && !gso_vk.lost && i < count; i++) {
        add_surface(&shown, surfaces[i], serial);
    }
    if (gso_vk.lost ||
        !gso_vk_send(serial, (gso_vk_semaphores){shown.count, shown.waits, shown.signals})) {
        return false;
    }
    if (shown.count) {
        present(&shown);
    }
    for (size_t i = 0; sound && i < count; i++) {
        sound = !surfaces[i]->api.swapchain->failed;
    }
    return gso_vk_check_not_lost() && sound;
}
