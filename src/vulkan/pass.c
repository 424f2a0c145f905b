/* Render passes and their dynamic state. */
#include "barriers.h"
#include "draw.h"
#include "vk_formats.h"

#include <string.h>

static const VkAttachmentLoadOp load_ops[GESSO_LOAD_COUNT] = {
    [GESSO_LOAD_CLEAR] = VK_ATTACHMENT_LOAD_OP_CLEAR,
    [GESSO_LOAD_KEEP] = VK_ATTACHMENT_LOAD_OP_LOAD,
    [GESSO_LOAD_DISCARD] = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
};

static const VkAttachmentStoreOp store_ops[GESSO_STORE_COUNT] = {
    [GESSO_STORE_KEEP] = VK_ATTACHMENT_STORE_OP_STORE,
    [GESSO_STORE_DISCARD] = VK_ATTACHMENT_STORE_OP_DONT_CARE,
};

/* The latest pass, whose end is held back in case the next one draws on. */
static gso_render_pass latest;
static bool stores_depth; /* the render pass that is open, or held, began so */

/* A store counts as a write even if nothing changed, so a read-only attachment has none. */
static VkRenderingAttachmentInfo attach(const gso_view *view, gesso_load load, gesso_store store) {
    bool read_only = view->purpose == GSO_VIEW_READ_ONLY_DEPTH;
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = view->api.view,
        .imageLayout = view->api.layout,
        .loadOp = read_only ? VK_ATTACHMENT_LOAD_OP_LOAD : load_ops[load],
        .storeOp = read_only ? VK_ATTACHMENT_STORE_OP_NONE : store_ops[store],
    };
}

static VkRenderingAttachmentInfo attach_color(const gso_color_target *target) {
    VkRenderingAttachmentInfo attachment = attach(target->view, target->load, target->store);
    memcpy(&attachment.clearValue.color, &target->clear, sizeof target->clear);
    if (target->resolve) {
        const gso_view *resolve = target->resolve;
        attachment.resolveMode = target->view->api.integer ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT
                                                           : VK_RESOLVE_MODE_AVERAGE_BIT;
        attachment.resolveImageView = resolve->api.view;
        attachment.resolveImageLayout = resolve->api.layout;
    }
    return attachment;
}

static VkRenderingAttachmentInfo attach_depth(const gso_depth_target *target, gesso_load load) {
    VkRenderingAttachmentInfo attachment = attach(target->view, load, target->store);
    attachment.clearValue.depthStencil =
        (VkClearDepthStencilValue){target->clear, target->stencil_clear};
    if (target->unchanged) {
        attachment.storeOp = VK_ATTACHMENT_STORE_OP_NONE;
    }
    return attachment;
}

static void begin_rendering(const gso_render_pass *pass) {
    VkRenderingAttachmentInfo colors[GESSO_MAX_COLOR_TARGETS];
    VkRenderingAttachmentInfo depth;
    VkRenderingAttachmentInfo stencil;
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {pass->width, pass->height},
        .layerCount = (pass->depth.view ? pass->depth.view : pass->color[0].view)->range.layers,
        .colorAttachmentCount = pass->formats.color_count,
        .pColorAttachments = colors,
    };
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        colors[i] = attach_color(&pass->color[i]);
    }
    if (pass->depth.view) {
        depth = attach_depth(&pass->depth, pass->depth.load);
        stencil = attach_depth(&pass->depth, pass->depth.stencil_load);
        info.pDepthAttachment = &depth;
        info.pStencilAttachment =
            gesso_format_describe(pass->formats.depth)->stencil ? &stencil : NULL;
    }
    stores_depth = !pass->depth.unchanged;
    vkCmdBeginRendering(gso_vk_commands(), &info);
}

static void end_rendering(void) {
    vkCmdEndRendering(gso_vk.commands);
}

static bool can_be_continued(const gso_render_pass *pass) {
    bool plain = pass->depth.store == GESSO_STORE_KEEP;
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        plain &= pass->color[i].store == GESSO_STORE_KEEP && !pass->color[i].resolve;
    }
    return plain;
}

static bool continues_latest(const gso_render_pass *pass) {
    const gso_depth_target *depth = &pass->depth;
    bool stencil = gesso_format_describe(pass->formats.depth)->stencil;
    bool same = pass->formats.color_count == latest.formats.color_count &&
                depth->view == latest.depth.view && (stores_depth || depth->unchanged) &&
                (!depth->view || depth->load != GESSO_LOAD_CLEAR) &&
                (!stencil || depth->stencil_load != GESSO_LOAD_CLEAR);
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        const gso_color_target *color = &pass->color[i];
        same &= color->view == latest.color[i].view && color->load != GESSO_LOAD_CLEAR &&
                !color->resolve;
    }
    return same;
}

/* Going on with the latest pass saves a barrier, and on a tiled GPU a store and a load. */
bool gso_begin_render_pass(const gso_render_pass *pass) {
    if (gso_vk_can_join(end_rendering) && continues_latest(pass)) {
        gso_vk_hold(NULL);
    } else {
        begin_rendering(pass);
    }
    gso_vk_forget_bindings();
    return true;
}

void gso_end_render_pass(const gso_render_pass *pass) {
    gso_vk_forget_bindings();
    if (can_be_continued(pass)) {
        latest = *pass;
        gso_vk_hold(end_rendering);
        return;
    }
    end_rendering();
}

/* A negative height turns Vulkan's clip space, where y points down, into Gesso's. */
void gso_set_viewport(const gesso_viewport *viewport) {
    const VkViewport flipped = {
        .x = (float)viewport->x,
        .y = (float)(viewport->y + viewport->height),
        .width = (float)viewport->width,
        .height = -(float)viewport->height,
        .minDepth = viewport->min_depth,
        .maxDepth = viewport->max_depth.value,
    };
    vkCmdSetViewport(gso_vk.commands, 0, 1, &flipped);
}

void gso_set_scissor(const gesso_rect *scissor) {
    const VkRect2D area = {{scissor->x, scissor->y},
                           {(uint32_t)scissor->width, (uint32_t)scissor->height}};
    vkCmdSetScissor(gso_vk.commands, 0, 1, &area);
}

void gso_set_stencil_reference(uint8_t reference) {
    vkCmdSetStencilReference(gso_vk.commands, VK_STENCIL_FACE_FRONT_AND_BACK, reference);
}

void gso_set_blend_constant(const gesso_color *constant) {
    const float channels[] = {constant->r, constant->g, constant->b, constant->a};
    vkCmdSetBlendConstants(gso_vk.commands, channels);
}
