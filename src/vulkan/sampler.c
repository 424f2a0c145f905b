/* Samplers. */
#include "descriptors.h"
#include "vk_formats.h"

static const VkSamplerAddressMode address_modes[GESSO_WRAP_COUNT] = {
    [GESSO_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
    [GESSO_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
    [GESSO_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    [GESSO_WRAP_BORDER] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
};

static const struct border {
    VkBorderColor floats, integers;
} borders[GESSO_BORDER_COUNT] = {
    [GESSO_BORDER_TRANSPARENT] = {VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
                                  VK_BORDER_COLOR_INT_TRANSPARENT_BLACK},
    [GESSO_BORDER_BLACK] = {VK_BORDER_COLOR_FLOAT_OPAQUE_BLACK, VK_BORDER_COLOR_INT_OPAQUE_BLACK},
    [GESSO_BORDER_WHITE] = {VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE, VK_BORDER_COLOR_INT_OPAQUE_WHITE},
};

static VkFilter filter_of(gesso_filter filter) {
    return filter == GESSO_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
}

static bool create(const gesso_sampler_desc *desc, VkBorderColor border, VkSampler *sampler) {
    if (gso_vk.samplers == gso_vk.limits.maxSamplerAllocationCount) {
        return gso_fail(GESSO_ERROR_LIMIT, "the device holds no more than %u samplers at once",
                        gso_vk.samplers);
    }
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter_of(desc->mag_filter),
        .minFilter = filter_of(desc->min_filter),
        .mipmapMode = desc->mip_filter == GESSO_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                              : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = address_modes[desc->wrap_u],
        .addressModeV = address_modes[desc->wrap_v],
        .addressModeW = address_modes[desc->wrap_w],
        .mipLodBias = desc->lod_bias,
        .anisotropyEnable = desc->anisotropy > 1,
        .maxAnisotropy = (float)desc->anisotropy,
        .compareEnable = desc->compare != GESSO_COMPARE_NONE,
        .compareOp = gso_vk_compare(desc->compare),
        .minLod = desc->min_lod,
        .maxLod = desc->max_lod.value,
        .borderColor = border,
    };
    VkResult result = vkCreateSampler(gso_vk.device, &info, NULL, sampler);
    if (!gso_vk_check(result, "create the sampler", desc->label)) {
        return false;
    }
    gso_vk.samplers++;
    gso_vk_name(VK_OBJECT_TYPE_SAMPLER, (uint64_t)*sampler, desc->label);
    return true;
}

static void destroy(VkSampler sampler) {
    vkDestroySampler(gso_vk.device, sampler, NULL);
    gso_vk.samplers--;
}

bool gso_create_api_sampler(gso_sampler *sampler) {
    const gesso_sampler_desc *desc = &sampler->desc;
    if (!create(desc, borders[desc->border].floats, &sampler->api.for_floats)) {
        return false;
    }
    sampler->api.for_integers = sampler->api.for_floats;
    bool bordered = desc->wrap_u == GESSO_WRAP_BORDER || desc->wrap_v == GESSO_WRAP_BORDER ||
                    desc->wrap_w == GESSO_WRAP_BORDER;
    if (bordered && !create(desc, borders[desc->border].integers, &sampler->api.for_integers)) {
        destroy(sampler->api.for_floats);
        return false;
    }
    return true;
}

void gso_destroy_api_sampler(gso_sampler *sampler) {
    gso_vk_forget_sets();
    if (sampler->api.for_integers != sampler->api.for_floats) {
        destroy(sampler->api.for_integers);
    }
    destroy(sampler->api.for_floats);
}
