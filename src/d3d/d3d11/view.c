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

/*
 * Only an array view can choose a layer, level 10_0 sees a cube only as a cube, and no view has a
 * swizzle. Common never activates a view that the API lacks.
 */
static HRESULT create_sampled(gso_view *view) {
    const gso_texture *texture = view->texture;
    view->limits.no_swizzle = gso_swizzles_any(view->swizzles);
    view->limits.unusable =
        view->limits.no_swizzle || (view->kind == GESSO_TEXTURE_2D && texture->layers > 1) ||
        (gso_d3d11.level == D3D_FEATURE_LEVEL_10_0 && texture->kind == GESSO_TEXTURE_CUBE &&
         view->kind != GESSO_TEXTURE_CUBE);
    if (view->limits.unusable ||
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
            (D3D11_TEX2D_ARRAY_RTV){first_level(view), view->range.first_layer, view->range.layers};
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
            (D3D11_TEX2D_ARRAY_DSV){first_level(view), view->range.first_layer, view->range.layers};
    } else {
        desc.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2D;
        desc.Texture2D.MipSlice = first_level(view);
    }
    return ID3D11Device_CreateDepthStencilView(gso_d3d11.device, texture->api.resource, &desc,
                                               &view->api.depth);
}

static gso_view_limits limits_of_attachment(const gso_view *view) {
    const gso_d3d11_quirk_set *quirks = &gso_d3d11_quirks;
    const gso_texture *texture = view->texture;
    const gesso_format_info *info = gesso_format_describe(view->format);
    bool layered = texture->kind == GESSO_TEXTURE_3D || texture->layers > 1;
    bool first_image = view->range.first_level == 0 && view->range.first_layer == 0;
    return (gso_view_limits){
        .unusable = (quirks->draws_to_first_slice && texture->depth > 1) ||
                    (quirks->drops_sampled_layers && texture->layers > 1 && !info->depth),
        .only_alone = quirks->attaches_whole_arrays && layered &&
                      gso_d3d11_resource_format(texture) != gso_dxgi_format(view->format),
        .no_resolve = quirks->resolves_wrongly && (!first_image || info->srgb),
    };
}

static HRESULT create_view(gso_view *view) {
    if (view->purpose == GSO_VIEW_SAMPLED) {
        return create_sampled(view);
    }
    if (view->purpose == GSO_VIEW_STORAGE) {
        return create_storage(view);
    }
    view->limits = limits_of_attachment(view);
    return gesso_format_describe(view->format)->depth ? create_depth(view) : create_color(view);
}

bool gso_create_api_view(gso_view *view) {
    return gso_com_check(create_view(view), "create a view of texture", view->texture->label);
}

void gso_destroy_api_view(gso_view *view) {
    gso_com_release(view->api.any);
}
