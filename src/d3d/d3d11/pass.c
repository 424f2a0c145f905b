/* Render passes: clears, targets, resolves and discards. */
#include "internal.h"

static void discard(const gso_view *view) {
    ID3D11DeviceContext1_DiscardView(gso_d3d11.context, view->api.any);
}

static void load_depth(const gso_depth_target *target) {
    bool stencil = gesso_format_describe(target->view->format)->stencil;
    if (target->load == GESSO_LOAD_DISCARD &&
        (!stencil || target->stencil_load == GESSO_LOAD_DISCARD)) {
        discard(target->view);
    }
    UINT cleared = target->load == GESSO_LOAD_CLEAR ? D3D11_CLEAR_DEPTH : 0;
    cleared |= stencil && target->stencil_load == GESSO_LOAD_CLEAR ? D3D11_CLEAR_STENCIL : 0;
    if (cleared) {
        ID3D11DeviceContext1_ClearDepthStencilView(gso_d3d11.context, target->view->api.depth,
                                                   cleared, target->clear, target->stencil_clear);
    }
}

static bool writes_depth(const gso_render_pass *pass) {
    return pass->depth.view && pass->depth.view->purpose != GSO_VIEW_READ_ONLY_DEPTH;
}

bool gso_begin_render_pass(const gso_render_pass *pass) {
    ID3D11RenderTargetView *colors[GESSO_MAX_COLOR_TARGETS] = {0};
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        const gso_color_target *target = &pass->color[i];
        colors[i] = target->view->api.color;
        if (target->load == GESSO_LOAD_CLEAR) {
            ID3D11DeviceContext1_ClearRenderTargetView(gso_d3d11.context, colors[i],
                                                       target->clear.floats);
        } else if (target->load == GESSO_LOAD_DISCARD) {
            discard(target->view);
        }
    }
    if (writes_depth(pass)) {
        load_depth(&pass->depth);
    }
    ID3D11DeviceContext1_OMSetRenderTargets(gso_d3d11.context, pass->formats.color_count, colors,
                                            pass->depth.view ? pass->depth.view->api.depth : NULL);
    return true;
}

/* Nothing stays bound, so that a later write to any of it meets no hazard. */
static void unbind_all(void) {
    static ID3D11Buffer *const no_buffers[GSO_VERTEX_STREAMS];
    static const UINT zeros[GSO_VERTEX_STREAMS];
    ID3D11DeviceContext1 *context = gso_d3d11.context;
    ID3D11DeviceContext1_OMSetRenderTargets(context, 0, NULL, NULL);
    ID3D11DeviceContext1_IASetVertexBuffers(context, 0, GSO_VERTEX_STREAMS, no_buffers, zeros,
                                            zeros);
    ID3D11DeviceContext1_IASetIndexBuffer(context, NULL, DXGI_FORMAT_UNKNOWN, 0);
    gso_d3d11_unbind();
    gso_d3d11_forget_pipeline();
}

static void resolve(const gso_view *source, const gso_view *target) {
    UINT subresource = gso_d3d11_subresource(target->texture, target->range.first_level,
                                             target->range.first_layer);
    ID3D11DeviceContext1_ResolveSubresource(gso_d3d11.context, target->texture->api.resource,
                                            subresource, source->texture->api.resource, 0,
                                            gso_dxgi_format(source->format));
}

void gso_end_render_pass(const gso_render_pass *pass) {
    unbind_all();
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        const gso_color_target *target = &pass->color[i];
        if (target->resolve) {
            resolve(target->view, target->resolve);
        }
        if (target->store == GESSO_STORE_DISCARD) {
            discard(target->view);
        }
    }
    if (writes_depth(pass) && pass->depth.store == GESSO_STORE_DISCARD) {
        discard(pass->depth.view);
    }
}
