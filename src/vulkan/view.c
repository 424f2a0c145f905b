/* Views of textures. */
#include "barriers.h"
#include "descriptors.h"
#include "vk_formats.h"

static const VkImageViewType view_types[GESSO_TEXTURE_KIND_COUNT] = {
    [GESSO_TEXTURE_2D] = VK_IMAGE_VIEW_TYPE_2D,
    [GESSO_TEXTURE_ARRAY] = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
    [GESSO_TEXTURE_CUBE] = VK_IMAGE_VIEW_TYPE_CUBE,
    [GESSO_TEXTURE_CUBE_ARRAY] = VK_IMAGE_VIEW_TYPE_CUBE_ARRAY,
    [GESSO_TEXTURE_3D] = VK_IMAGE_VIEW_TYPE_3D,
};

static const gso_access accesses[] = {
    [GSO_VIEW_SAMPLED] = GSO_ACCESS_READ,
    [GSO_VIEW_STORAGE] = GSO_ACCESS_STORAGE,
    [GSO_VIEW_ATTACHMENT] = GSO_ACCESS_ATTACHMENT,
    [GSO_VIEW_READ_ONLY_DEPTH] = GSO_ACCESS_READ,
};

/* Only what it is for: the sRGB view of a storage texture cannot be storage itself. */
static VkImageUsageFlags usage_of(const gso_view *view) {
    switch (view->purpose) {
    case GSO_VIEW_SAMPLED:
        return VK_IMAGE_USAGE_SAMPLED_BIT;
    case GSO_VIEW_STORAGE:
        return VK_IMAGE_USAGE_STORAGE_BIT;
    default:
        return gso_vk_attachment_usage(view->format);
    }
}

static VkImageAspectFlags aspects_of(const gso_view *view) {
    VkImageAspectFlags all = gso_vk_aspects(view->format);
    if (view->purpose != GSO_VIEW_SAMPLED) {
        return all;
    }
    const VkImageAspectFlags stencil = VK_IMAGE_ASPECT_STENCIL_BIT;
    return view->aspect == GESSO_ASPECT_STENCIL ? stencil : all & ~stencil;
}

static VkComponentMapping components_of(gso_swizzles swizzles) {
    static const VkComponentSwizzle theirs[GESSO_SWIZZLE_COUNT] = {
        [GESSO_SWIZZLE_SAME] = VK_COMPONENT_SWIZZLE_IDENTITY,
        [GESSO_SWIZZLE_R] = VK_COMPONENT_SWIZZLE_R,
        [GESSO_SWIZZLE_G] = VK_COMPONENT_SWIZZLE_G,
        [GESSO_SWIZZLE_B] = VK_COMPONENT_SWIZZLE_B,
        [GESSO_SWIZZLE_A] = VK_COMPONENT_SWIZZLE_A,
        [GESSO_SWIZZLE_ZERO] = VK_COMPONENT_SWIZZLE_ZERO,
        [GESSO_SWIZZLE_ONE] = VK_COMPONENT_SWIZZLE_ONE,
    };
    const uint8_t *ours = swizzles.channels;
    return (VkComponentMapping){theirs[ours[0]], theirs[ours[1]], theirs[ours[2]], theirs[ours[3]]};
}

bool gso_create_api_view(gso_view *view) {
    const gso_texture *texture = view->texture;
    if (view->format != texture->format &&
        !(texture->api.flags & VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT)) {
        return gso_fail(GESSO_ERROR_UNSUPPORTED,
                        "an imported image cannot be viewed as %s without "
                        "VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT",
                        gesso_format_describe(view->format)->name);
    }
    if (texture->kind == GESSO_TEXTURE_3D && view->kind != GESSO_TEXTURE_3D &&
        !gso_vk_draws_to_volumes(&gso_vk.adapter.subset)) {
        view->limits.unusable = view->limits.no_resolve = true;
        return true;
    }
    if (gso_swizzles_any(view->swizzles) && !gso_vk_swizzles(&gso_vk.adapter.subset)) {
        view->limits.unusable = view->limits.no_swizzle = true;
        return true;
    }
    const VkImageViewUsageCreateInfo usage = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO,
        .usage = usage_of(view),
    };
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .pNext = &usage,
        .image = texture->api.image,
        .viewType = view_types[view->kind],
        .format = gso_vk_format(view->format),
        .components = components_of(view->swizzles),
        .subresourceRange = {aspects_of(view), view->range.first_level, view->range.levels,
                             view->range.first_layer, view->range.layers},
    };
    VkResult result = vkCreateImageView(gso_vk.device, &info, NULL, &view->api.view);
    view->api.layout = gso_vk_texture_scope(view->format, accesses[view->purpose]).layout;
    view->api.integer = view->aspect == GESSO_ASPECT_STENCIL || gso_is_integer(view->format);
    view->limits.unusable = gso_vk_quirks.decodes_before_views && view->format != texture->format &&
                            gesso_format_describe(view->format)->block_width > 1;
    view->limits.no_resolve =
        gso_vk_quirks.resolves_ignore_views &&
        (view->range.first_level || view->range.first_layer || view->format != texture->format);
    return gso_vk_check(result, "create a view of the texture", texture->label);
}

void gso_destroy_api_view(gso_view *view) {
    gso_vk_forget_sets();
    vkDestroyImageView(gso_vk.device, view->api.view, NULL);
}
