/* Surfaces: each frame is copied into a swap chain. */
#include "internal.h"

bool gso_create_api_surface(gso_surface *surface) {
    return gso_swap_chain_create(&surface->api, gso_d3d11.factory, gso_d3d11.device,
                                 surface->window);
}

void gso_destroy_api_surface(gso_surface *surface) {
    gso_swap_chain_destroy(&surface->api);
    /* A swap chain lasts until the next flush, and until then its window can have no other. */
    ID3D11DeviceContext1_ClearState(gso_d3d11.context);
    ID3D11DeviceContext1_Flush(gso_d3d11.context);
}

/* Wine encodes what it presents if the last target was sRGB, so this makes a plain one the last. */
static void end_srgb_encoding(ID3D11Resource *image) {
    static const float white[4] = {1, 1, 1, 1};
    ID3D11RenderTargetView *view = NULL;
    if (SUCCEEDED(ID3D11Device_CreateRenderTargetView(gso_d3d11.device, image, NULL, &view))) {
        ID3D11DeviceContext1_ClearRenderTargetView(gso_d3d11.context, view, white);
        gso_com_release(view);
    }
}

static bool copy_to_swap_chain(gso_surface *surface) {
    const gso_texture *texture = surface->view->texture;
    if (!gso_swap_chain_resize(&surface->api, texture->width, texture->height)) {
        return false;
    }
    ID3D11Resource *image = NULL;
    HRESULT result =
        IDXGISwapChain1_GetBuffer(surface->api.chain, 0, &IID_ID3D11Texture2D, (void **)&image);
    if (!gso_com_check(result, "get a swap chain's image", NULL)) {
        return false;
    }
    if (gso_d3d11.wined3d) {
        end_srgb_encoding(image);
    }
    ID3D11DeviceContext1_CopySubresourceRegion(gso_d3d11.context, image, 0, 0, 0, 0,
                                               texture->api.resource, 0, NULL);
    gso_com_release(image);
    return true;
}

bool gso_present(uint64_t serial, gso_surface *const *surfaces, size_t count) {
    bool shown = true;
    for (size_t i = 0; i < count && shown; i++) {
        gso_surface *surface = surfaces[i];
        shown = !gso_swap_chain_can_show(&surface->api) ||
                (copy_to_swap_chain(surface) &&
                 gso_swap_chain_present(&surface->api, surface->vsync, surface->paces));
    }
    /* The submission ends whatever became of the windows, or a wait for it never would. */
    return gso_submit(serial) && shown;
}
