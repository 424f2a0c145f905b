/* Surfaces: each frame is copied into a swap chain. */
#include "internal.h"

#include "d3d/dxgi/adapters.h"

bool gso_create_api_surface(gso_surface *surface) {
    surface->api = (gso_swap_chain){.window = surface->pane.window,
                                    .width = (uint32_t)GSO_MAX(surface->pane.width, 1),
                                    .height = (uint32_t)GSO_MAX(surface->pane.height, 1),
                                    .mode = surface->pane.mode};
    bool made = gso_swap_chain_create(&surface->api, gso_d3d11.factory, gso_d3d11.device,
                                      surface->low_latency);
    if (!made && surface->api.chain) {
        gso_destroy_api_surface(surface);
    }
    return made;
}

bool gso_query_api_surface(const gso_surface *surface, gesso_surface_features *features) {
    return gso_dxgi_query_monitor((HWND)surface->pane.window, features);
}

static HRESULT get_image(const gso_surface *surface, ID3D11Resource **image) {
    return IDXGISwapChain1_GetBuffer(surface->api.chain, 0, &IID_ID3D11Texture2D, (void **)image);
}

static void make_last_target(const gso_surface *surface) {
    static const float white[4] = {1, 1, 1, 1};
    ID3D11Resource *image = NULL;
    ID3D11RenderTargetView *view = NULL;
    if (gso_d3d11_quirks.heeds_last_target && SUCCEEDED(get_image(surface, &image)) &&
        SUCCEEDED(ID3D11Device_CreateRenderTargetView(gso_d3d11.device, image, NULL, &view))) {
        ID3D11DeviceContext1_ClearRenderTargetView(gso_d3d11.context, view, white);
    }
    gso_com_release(view);
    gso_com_release(image);
}

void gso_destroy_api_surface(gso_surface *surface) {
    make_last_target(surface);
    gso_swap_chain_destroy(&surface->api);
    /* A swap chain lasts until the next flush, and until then its window can have no other. */
    ID3D11DeviceContext1_ClearState(gso_d3d11.context);
    ID3D11DeviceContext1_Flush(gso_d3d11.context);
}

static bool copy_to_swap_chain(gso_surface *surface) {
    const gso_texture *texture = surface->view->texture;
    ID3D11Resource *image = NULL;
    if (!gso_swap_chain_resize(&surface->api, texture->width, texture->height) ||
        !gso_com_check(get_image(surface, &image), "get a swap chain's image", NULL)) {
        return false;
    }
    make_last_target(surface);
    ID3D11DeviceContext1_CopySubresourceRegion(gso_d3d11.context, image, 0, 0, 0, 0,
                                               texture->api.resource, 0, NULL);
    gso_com_release(image);
    return true;
}

bool gso_present(uint64_t serial, gso_surface *const *surfaces, size_t count) {
    bool shown = true;
    for (size_t i = 0; i < count && shown; i++) {
        gso_surface *surface = surfaces[i];
        shown =
            copy_to_swap_chain(surface) &&
            gso_swap_chain_present(&surface->api, surface->vsync, surface->paces, &surface->missed);
    }
    /* The submission ends whatever became of the windows, or a wait for it never would. */
    return gso_submit(serial) && shown;
}
