/* Render passes, their dynamic state, and debug groups. */
#include "internal.h"

WGPURenderPassEncoder gso_wgpu_pass;
bool gso_wgpu_pass_only_reads_depth;

/* ---- Debug groups ---- */

/* Those of the frame, those of a pass and of its part, and the pass's label. */
enum { MAX_GROUPS = 3 * 16 + 1, NAME_BYTES = 64 };

/* Gesso's can span passes and submissions, and WebGPU's cannot. So each pass repeats those open. */
static char group_names[MAX_GROUPS][NAME_BYTES];
static uint32_t group_depth;

static bool names_group(uint32_t depth) {
    return gso_wgpu.debug && depth < MAX_GROUPS;
}

void gso_push_group(const char *name) {
    if (names_group(group_depth)) {
        char *kept = group_names[group_depth];
        size_t length = GSO_MIN(strlen(name), NAME_BYTES - 1);
        /* Half a character is no UTF-8. */
        while (length > 0 && (name[length] & 0xC0) == 0x80) {
            length--;
        }
        gso_wgpu_copy_text(kept, NAME_BYTES, (WGPUStringView){name, length});
        if (gso_wgpu_pass) {
            wgpuRenderPassEncoderPushDebugGroup(gso_wgpu_pass, gso_wgpu_text(kept));
        }
    }
    group_depth++;
}

void gso_pop_group(void) {
    if (names_group(--group_depth) && gso_wgpu_pass) {
        wgpuRenderPassEncoderPopDebugGroup(gso_wgpu_pass);
    }
}

WGPUStringView gso_wgpu_group_name(void) {
    return gso_wgpu_text(names_group(group_depth - 1) ? group_names[group_depth - 1] : NULL);
}

void gso_wgpu_stop_groups(void) {
    group_depth = 0;
}

/* ---- Passes ---- */

/* WebGPU leaves nothing undefined, and a clear is the cheaper of its two ways. */
static WGPULoadOp load_op(gesso_load load) {
    return load == GESSO_LOAD_KEEP ? WGPULoadOp_Load : WGPULoadOp_Clear;
}

static WGPUStoreOp store_op(gesso_store store) {
    return store == GESSO_STORE_KEEP ? WGPUStoreOp_Store : WGPUStoreOp_Discard;
}

static double clear_channel(const gso_color_target *color, size_t channel) {
    switch (gso_format_scalar(color->view->format)) {
    case GSO_SCALAR_UINT:
        return color->clear.uints[channel];
    case GSO_SCALAR_SINT:
        return color->clear.sints[channel];
    default:
        return color->clear.floats[channel];
    }
}

/* Dawn would discard every slice of a 3D level with the one. Common makes that one zero anyway. */
static WGPURenderPassColorAttachment color_attachment(const gso_color_target *color) {
    const gso_view *view = color->view;
    bool slice = view->texture->kind == GESSO_TEXTURE_3D;
    return (WGPURenderPassColorAttachment){
        .view = view->api.handle,
        .depthSlice = slice ? view->range.first_layer : WGPU_DEPTH_SLICE_UNDEFINED,
        .resolveTarget = color->resolve ? color->resolve->api.handle : NULL,
        .loadOp = load_op(color->load),
        .storeOp = slice ? WGPUStoreOp_Store : store_op(color->store),
        .clearValue = {clear_channel(color, 0), clear_channel(color, 1), clear_channel(color, 2),
                       clear_channel(color, 3)},
    };
}

static WGPURenderPassDepthStencilAttachment depth_attachment(const gso_depth_target *depth) {
    bool read_only = depth->view->purpose == GSO_VIEW_READ_ONLY_DEPTH;
    WGPURenderPassDepthStencilAttachment attachment = {.view = depth->view->api.handle,
                                                       .depthClearValue = depth->clear,
                                                       .depthReadOnly = read_only,
                                                       .stencilClearValue = depth->stencil_clear,
                                                       .stencilReadOnly = read_only};
    if (!read_only) {
        attachment.depthLoadOp = load_op(depth->load);
        attachment.depthStoreOp = store_op(depth->store);
    }
    if (!read_only && gesso_format_describe(depth->view->format)->stencil) {
        attachment.stencilLoadOp = load_op(depth->stencil_load);
        attachment.stencilStoreOp = store_op(depth->store);
    }
    return attachment;
}

bool gso_begin_render_pass(const gso_render_pass *pass) {
    if (!gso_wgpu_check_target_bytes(&pass->formats)) {
        return false;
    }
    WGPURenderPassColorAttachment colors[GESSO_MAX_COLOR_TARGETS];
    WGPURenderPassDepthStencilAttachment depth;
    WGPURenderPassDescriptor desc = {.label = gso_wgpu_group_name(),
                                     .colorAttachmentCount = pass->formats.color_count,
                                     .colorAttachments = colors,
                                     .occlusionQuerySet = gso_wgpu_occlusion_set()};
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        colors[i] = color_attachment(&pass->color[i]);
    }
    if (pass->depth.view) {
        depth = depth_attachment(&pass->depth);
        desc.depthStencilAttachment = &depth;
    }
    gso_wgpu_pass_only_reads_depth = pass->depth.view && depth.depthReadOnly;
    gso_wgpu_pass = wgpuCommandEncoderBeginRenderPass(gso_wgpu_encoder(), &desc);
    for (uint32_t i = 0; i < group_depth && names_group(i); i++) {
        wgpuRenderPassEncoderPushDebugGroup(gso_wgpu_pass, gso_wgpu_text(group_names[i]));
    }
    gso_wgpu_forget_state();
    return true;
}

void gso_end_render_pass(const gso_render_pass *pass) {
    (void)pass;
    for (uint32_t i = 0; i < group_depth && names_group(i); i++) {
        wgpuRenderPassEncoderPopDebugGroup(gso_wgpu_pass);
    }
    wgpuRenderPassEncoderEnd(gso_wgpu_pass);
    wgpuRenderPassEncoderRelease(gso_wgpu_pass);
    gso_wgpu_pass = NULL;
    gso_wgpu_resolve_queries();
}

void gso_set_viewport(const gesso_viewport *viewport) {
    wgpuRenderPassEncoderSetViewport(gso_wgpu_pass, (float)viewport->x, (float)viewport->y,
                                     (float)viewport->width, (float)viewport->height,
                                     viewport->min_depth, viewport->max_depth.value);
}

void gso_set_scissor(const gesso_rect *scissor) {
    wgpuRenderPassEncoderSetScissorRect(gso_wgpu_pass, (uint32_t)scissor->x, (uint32_t)scissor->y,
                                        (uint32_t)scissor->width, (uint32_t)scissor->height);
}

void gso_set_stencil_reference(uint8_t reference) {
    wgpuRenderPassEncoderSetStencilReference(gso_wgpu_pass, reference);
}

void gso_set_blend_constant(const gesso_color *constant) {
    wgpuRenderPassEncoderSetBlendConstant(
        gso_wgpu_pass, &(WGPUColor){constant->r, constant->g, constant->b, constant->a});
}
