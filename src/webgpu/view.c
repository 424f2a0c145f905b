/* Views of textures, and samplers. */
#include "internal.h"

WGPUTextureViewDimension gso_wgpu_dimension(gesso_texture_kind kind) {
    static const WGPUTextureViewDimension dimensions[GESSO_TEXTURE_KIND_COUNT] = {
        [GESSO_TEXTURE_2D] = WGPUTextureViewDimension_2D,
        [GESSO_TEXTURE_ARRAY] = WGPUTextureViewDimension_2DArray,
        [GESSO_TEXTURE_CUBE] = WGPUTextureViewDimension_Cube,
        [GESSO_TEXTURE_CUBE_ARRAY] = WGPUTextureViewDimension_CubeArray,
        [GESSO_TEXTURE_3D] = WGPUTextureViewDimension_3D,
    };
    return dimensions[kind];
}

/* Only what it is for, as an sRGB view cannot be storage. A surface samples an attachment view. */
static WGPUTextureUsage usage_of(const gso_view *view) {
    switch (view->purpose) {
    case GSO_VIEW_SAMPLED:
        return WGPUTextureUsage_TextureBinding;
    case GSO_VIEW_STORAGE:
        return WGPUTextureUsage_StorageBinding;
    default:
        return WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding;
    }
}

static WGPUTextureAspect aspect_of(const gso_view *view) {
    if (view->purpose != GSO_VIEW_SAMPLED || !gesso_format_describe(view->format)->stencil) {
        return WGPUTextureAspect_All;
    }
    return view->aspect == GESSO_ASPECT_STENCIL ? WGPUTextureAspect_StencilOnly
                                                : WGPUTextureAspect_DepthOnly;
}

static WGPUComponentSwizzle swizzle_of(const gso_view *view, uint32_t channel) {
    static const WGPUComponentSwizzle theirs[GESSO_SWIZZLE_COUNT] = {
        [GESSO_SWIZZLE_R] = WGPUComponentSwizzle_R,
        [GESSO_SWIZZLE_G] = WGPUComponentSwizzle_G,
        [GESSO_SWIZZLE_B] = WGPUComponentSwizzle_B,
        [GESSO_SWIZZLE_A] = WGPUComponentSwizzle_A,
        [GESSO_SWIZZLE_ZERO] = WGPUComponentSwizzle_Zero,
        [GESSO_SWIZZLE_ONE] = WGPUComponentSwizzle_One,
    };
    return theirs[gso_swizzle_of(view->swizzles, channel)];
}

static bool can_swizzle(const gso_view *view) {
    bool has_one = memchr(view->swizzles.channels, GESSO_SWIZZLE_ONE, 4) != NULL;
    return gso_wgpu_has(WGPUFeatureName_TextureComponentSwizzle) &&
           !(has_one && gso_wgpu_quirks.misgathers_ones);
}

/* An attachment in a 3D texture is a view of the whole level, and the pass names the slice. */
static WGPUTextureView create_view(const gso_view *view) {
    const gso_texture *texture = view->texture;
    bool volume = texture->kind == GESSO_TEXTURE_3D;
    WGPUTextureAspect aspect = aspect_of(view);
    WGPUTextureComponentSwizzleDescriptor swizzles = {
        .chain.sType = WGPUSType_TextureComponentSwizzleDescriptor,
        .swizzle = {swizzle_of(view, 0), swizzle_of(view, 1), swizzle_of(view, 2),
                    swizzle_of(view, 3)}};
    const WGPUTextureViewDescriptor desc = {
        .nextInChain = gso_swizzles_any(view->swizzles) ? &swizzles.chain : NULL,
        .label = gso_wgpu_text(texture->label),
        .format = aspect == WGPUTextureAspect_All ? gso_wgpu_format(view->format)
                                                  : WGPUTextureFormat_Undefined,
        .dimension = gso_wgpu_dimension(volume ? GESSO_TEXTURE_3D : view->kind),
        .baseMipLevel = texture->api.hidden_levels + view->range.first_level,
        .mipLevelCount = view->range.levels,
        .baseArrayLayer = volume ? 0 : view->range.first_layer,
        .arrayLayerCount = volume ? 1 : view->range.layers,
        .aspect = aspect,
        .usage = usage_of(view),
    };
    return wgpuTextureCreateView(texture->api.handle, &desc);
}

bool gso_create_api_view(gso_view *view) {
    if (gso_swizzles_any(view->swizzles) && !can_swizzle(view)) {
        view->limits.unusable = view->limits.no_swizzle = true;
        return true;
    }
    bool twin = view->format != view->texture->format;
    bool first_image = view->range.first_level == 0 && view->range.first_layer == 0;
    view->limits.unusable = gso_wgpu_quirks.decodes_before_views && twin &&
                            gesso_format_describe(view->format)->block_width > 1;
    view->limits.no_resolve = !gso_wgpu_resolves(view->format) ||
                              (gso_wgpu_quirks.resolves_ignore_views && (twin || !first_image));
    view->api = (api_view){.handle = create_view(view),
                           .id = gso_wgpu_new_id(),
                           .unfilterable = !gso_wgpu_format_features(view->format).filter};
    if (!gso_wgpu_check("create a view of texture", view->texture->label)) {
        gso_destroy_api_view(view);
        return false;
    }
    return true;
}

void gso_destroy_api_view(gso_view *view) {
    if (view->api.handle) {
        wgpuTextureViewRelease(view->api.handle);
    }
}

/* ---- Samplers ---- */

WGPUCompareFunction gso_wgpu_compare(gesso_compare compare) {
    _Static_assert((int)GESSO_NEVER == WGPUCompareFunction_Never &&
                       (int)GESSO_ALWAYS == WGPUCompareFunction_Always,
                   "both enums have the same order");
    return (WGPUCompareFunction)compare;
}

static WGPUAddressMode address_mode(gesso_wrap wrap) {
    return wrap == GESSO_WRAP_REPEAT   ? WGPUAddressMode_Repeat
           : wrap == GESSO_WRAP_MIRROR ? WGPUAddressMode_MirrorRepeat
                                       : WGPUAddressMode_ClampToEdge;
}

static WGPUFilterMode filter_mode(gesso_filter filter) {
    return filter == GESSO_FILTER_LINEAR ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
}

bool gso_create_api_sampler(gso_sampler *sampler) {
    const gesso_sampler_desc *ours = &sampler->desc;
    const WGPUSamplerDescriptor desc = {
        .label = gso_wgpu_text(ours->label),
        .addressModeU = address_mode(ours->wrap_u),
        .addressModeV = address_mode(ours->wrap_v),
        .addressModeW = address_mode(ours->wrap_w),
        .magFilter = filter_mode(ours->mag_filter),
        .minFilter = filter_mode(ours->min_filter),
        .mipmapFilter = ours->mip_filter == GESSO_FILTER_LINEAR ? WGPUMipmapFilterMode_Linear
                                                                : WGPUMipmapFilterMode_Nearest,
        .lodMinClamp = ours->min_lod,
        .lodMaxClamp = ours->max_lod.value,
        .compare = gso_wgpu_compare(ours->compare),
        .maxAnisotropy = (uint16_t)ours->anisotropy,
    };
    sampler->api =
        (api_sampler){wgpuDeviceCreateSampler(gso_wgpu.device, &desc), gso_wgpu_new_id()};
    if (!gso_wgpu_check("create sampler", ours->label)) {
        gso_destroy_api_sampler(sampler);
        return false;
    }
    return true;
}

void gso_destroy_api_sampler(gso_sampler *sampler) {
    wgpuSamplerRelease(sampler->api.handle);
}
