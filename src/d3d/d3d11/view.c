/* Views of textures. */
#include "internal.h"

static UINT first_level(const gso_view *view) {
    return view->texture->api.hidden_levels + view->range.first_level;
}

static void shape_sampled(const gso_view *view, D3D11_SHADER_RESOURCE_VIEW_DESC *desc) {
    UINT level = first_level(view);
    gso_subresources range = view->range;
    switch (view->kind) {
    case GESSO_TEXTURE_ARRAY:
        desc->ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
        desc->Texture2DArray =
            (D3D11_TEX2D_ARRAY_SRV){level, range.levels, range.first_layer, range.layers};
        break;
    case GESSO_TEXTURE_CUBE:
        desc->ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBE;
        desc->TextureCube = (D3D11_TEXCUBE_SRV){level, range.levels};
        break;
    case GESSO_TEXTURE_CUBE_ARRAY:
        desc->ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBEARRAY;
        desc->TextureCubeArray = (D3D11_TEXCUBE_ARRAY_SRV){level, range.levels, range.first_layer,
                                                           range.layers / GESSO_CUBE_FACES};
        break;
    case GESSO_TEXTURE_3D:
        desc->ViewDimension = D3D11_SRV_DIMENSION_TEXTURE3D;
        desc->Texture3D = (D3D11_TEX3D_SRV){level, range.levels};
        break;
    default:
        desc->ViewDimension = view->texture->samples > 1 ? D3D11_SRV_DIMENSION_TEXTURE2DMS
                                                         : D3D11_SRV_DIMENSION_TEXTURE2D;
        desc->Texture2D = (D3D11_TEX2D_SRV){level, range.levels};
    }
}

bool gso_d3d11_flattens_cube(const gso_view *view) {
    return gso_d3d11.level == D3D_FEATURE_LEVEL_10_0 && view->texture->kind == GESSO_TEXTURE_CUBE &&
           view->kind != GESSO_TEXTURE_CUBE;
}

/* Common never activates a view that the feature level lacks, so that needs no object. */
static HRESULT create_sampled(gso_view *view) {
    if (gso_d3d11_flattens_cube(view) ||
        !(gso_d3d11_bind_flags(view->texture) & D3D11_BIND_SHADER_RESOURCE)) {
        return S_OK;
    }
    D3D11_SHADER_RESOURCE_VIEW_DESC desc = {
        .Format = gso_dxgi_sampled_format(view->format, view->aspect)};
    shape_sampled(view, &desc);
    return ID3D11Device_CreateShaderResourceView(gso_d3d11.device, view->texture->api.resource,
                                                 &desc, &view->api.sampled);
}

static HRESULT create_storage(gso_view *view) {
    D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {.Format = gso_dxgi_format(view->format)};
    UINT level = first_level(view);
    if (view->kind == GESSO_TEXTURE_3D) {
        desc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE3D;
        desc.Texture3D =
            (D3D11_TEX3D_UAV){level, 0, gso_d3d11_level_box(view->texture, level).depth};
    } else if (view->kind == GESSO_TEXTURE_2D) {
        desc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2D;
        desc.Texture2D.MipSlice = level;
    } else {
        desc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray =
            (D3D11_TEX2D_ARRAY_UAV){level, view->range.first_layer, view->range.layers};
    }
    return ID3D11Device_CreateUnorderedAccessView(gso_d3d11.device, view->texture->api.resource,
                                                  &desc, &view->api.storage);
}

static HRESULT create_color(gso_view *view) {
    const gso_texture *texture = view->texture;
    D3D11_RENDER_TARGET_VIEW_DESC desc = {.Format = gso_dxgi_format(view->format)};
    if (texture->samples > 1) {
        desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DMS;
    } else if (texture->kind == GESSO_TEXTURE_3D) {
        desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE3D;
        desc.Texture3D = (D3D11_TEX3D_RTV){first_level(view), view->range.first_layer, 1};
    } else if (texture->layers > 1) {
        desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray =
            (D3D11_TEX2D_ARRAY_RTV){first_level(view), view->range.first_layer, 1};
    } else {
        desc.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2D;
        desc.Texture2D.MipSlice = first_level(view);
    }
    return ID3D11Device_CreateRenderTargetView(gso_d3d11.device, texture->api.resource, &desc,
                                               &view->api.color);
}

static HRESULT create_depth(gso_view *view) {
    const gso_texture *texture = view->texture;
    D3D11_DEPTH_STENCIL_VIEW_DESC desc = {.Format = gso_dxgi_format(view->format)};
    /* The flags only allow sampling meanwhile: no pipeline that writes gets into such a pass. */
    if (view->purpose == GSO_VIEW_READ_ONLY_DEPTH && gso_d3d11.level >= D3D_FEATURE_LEVEL_11_0) {
        bool stencil = gesso_format_describe(view->format)->stencil;
        desc.Flags = D3D11_DSV_READ_ONLY_DEPTH | (stencil ? D3D11_DSV_READ_ONLY_STENCIL : 0U);
    }
    if (texture->samples > 1) {
        desc.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2DMS;
    } else if (texture->layers > 1) {
        desc.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray =
            (D3D11_TEX2D_ARRAY_DSV){first_level(view), view->range.first_layer, 1};
    } else {
        desc.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2D;
        desc.Texture2D.MipSlice = first_level(view);
    }
    return ID3D11Device_CreateDepthStencilView(gso_d3d11.device, texture->api.resource, &desc,
                                               &view->api.depth);
}

static HRESULT create_view(gso_view *view) {
    if (view->purpose == GSO_VIEW_SAMPLED) {
        return create_sampled(view);
    }
    if (view->purpose == GSO_VIEW_STORAGE) {
        return create_storage(view);
    }
    return gesso_format_describe(view->format)->depth ? create_depth(view) : create_color(view);
}

bool gso_create_api_view(gso_view *view) {
    return gso_com_check(create_view(view), "create a view of texture", view->texture->label);
}

void gso_destroy_api_view(gso_view *view) {
    gso_d3d11_destroy_target(view->api.stand_in);
    gso_com_release(view->api.any);
}

gso_d3d11_target *gso_d3d11_create_target(gesso_texture_kind kind, gesso_format format,
                                          uint32_t width, uint32_t height) {
    gso_d3d11_target *target = gso_allocate(sizeof *target);
    if (!target) {
        return NULL;
    }
    target->texture = (gso_texture){.kind = kind,
                                    .format = format,
                                    .width = width,
                                    .height = height,
                                    .depth = 1,
                                    .layers = 1,
                                    .levels = 1,
                                    .samples = 1,
                                    .usage = GESSO_TEXTURE_TARGET,
                                    .label = "gesso target",
                                    .api.typed = !gesso_format_describe(format)->depth};
    target->view = (gso_view){.texture = &target->texture,
                              .purpose = GSO_VIEW_ATTACHMENT,
                              .kind = GESSO_TEXTURE_2D,
                              .format = format,
                              .range = {.levels = 1, .layers = 1}};
    if (!gso_create_api_texture(&target->texture) || !gso_create_api_view(&target->view)) {
        gso_d3d11_destroy_target(target);
        return NULL;
    }
    return target;
}

void gso_d3d11_destroy_target(gso_d3d11_target *target) {
    if (target) {
        gso_com_release(target->view.api.any);
        gso_destroy_api_texture(&target->texture);
        gesso_free(target);
    }
}
