#include "vk_formats.h"

#define AS(ours, theirs) [GESSO_FORMAT_##ours] = VK_FORMAT_##theirs
#define INTEGERS(ours, theirs) AS(ours##_UINT, theirs##_UINT), AS(ours##_SINT, theirs##_SINT)
#define NORMALISED(ours, theirs) AS(ours, theirs##_UNORM), AS(ours##_SNORM, theirs##_SNORM)
#define BLOCKS(ours, theirs) AS(ours, theirs##_UNORM_BLOCK), AS(ours##_SRGB, theirs##_SRGB_BLOCK)
#define SIGNED_BLOCKS(ours, theirs) \
    AS(ours, theirs##_UNORM_BLOCK), AS(ours##_SNORM, theirs##_SNORM_BLOCK)
#define ASTC(width, height) BLOCKS(ASTC_##width##X##height, ASTC_##width##x##height)

/* R3G3B2, R8G8B8 and A8 are left to common: Vulkan 1.3 lacks two, and few devices have the other.
 */
/* clang-format off */
static const VkFormat texel_formats[GESSO_FORMAT_COUNT] = {
    NORMALISED(R8, R8),               INTEGERS(R8, R8),
    NORMALISED(RG8, R8G8),            INTEGERS(RG8, R8G8),
    NORMALISED(RGBA8, R8G8B8A8),      INTEGERS(RGBA8, R8G8B8A8),
    NORMALISED(R16, R16),             INTEGERS(R16, R16),
    NORMALISED(RG16, R16G16),         INTEGERS(RG16, R16G16),
    NORMALISED(RGBA16, R16G16B16A16), INTEGERS(RGBA16, R16G16B16A16),
    AS(R32F, R32_SFLOAT),             INTEGERS(R32, R32),
    AS(RG32F, R32G32_SFLOAT),         INTEGERS(RG32, R32G32),
    AS(RGBA32F, R32G32B32A32_SFLOAT), INTEGERS(RGBA32, R32G32B32A32),

    AS(RGBA8_SRGB, R8G8B8A8_SRGB),    AS(R16F, R16_SFLOAT),
    AS(BGRA8, B8G8R8A8_UNORM),        AS(RG16F, R16G16_SFLOAT),
    AS(BGRA8_SRGB, B8G8R8A8_SRGB),    AS(RGBA16F, R16G16B16A16_SFLOAT),

    AS(RGB10A2, A2B10G10R10_UNORM_PACK32),   AS(R5G6B5, R5G6B5_UNORM_PACK16),
    AS(R11G11B10F, B10G11R11_UFLOAT_PACK32), AS(A4R4G4B4, A4R4G4B4_UNORM_PACK16),
    AS(RGB9E5, E5B9G9R9_UFLOAT_PACK32),      AS(A1R5G5B5, A1R5G5B5_UNORM_PACK16),

    AS(DEPTH16, D16_UNORM),   AS(DEPTH24_STENCIL8, D24_UNORM_S8_UINT),
    AS(DEPTH32F, D32_SFLOAT), AS(DEPTH32F_STENCIL8, D32_SFLOAT_S8_UINT),

    BLOCKS(BC1, BC1_RGBA), SIGNED_BLOCKS(BC4, BC4),
    BLOCKS(BC2, BC2),      SIGNED_BLOCKS(BC5, BC5),
    BLOCKS(BC3, BC3),      AS(BC6H_UFLOAT, BC6H_UFLOAT_BLOCK),
    BLOCKS(BC7, BC7),      AS(BC6H_SFLOAT, BC6H_SFLOAT_BLOCK),

    BLOCKS(ETC2_RGB8, ETC2_R8G8B8),     SIGNED_BLOCKS(EAC_R11, EAC_R11),
    BLOCKS(ETC2_RGB8A1, ETC2_R8G8B8A1), SIGNED_BLOCKS(EAC_RG11, EAC_R11G11),
    BLOCKS(ETC2_RGBA8, ETC2_R8G8B8A8),

    ASTC(4, 4), ASTC(5, 4),  ASTC(5, 5),  ASTC(6, 5),  ASTC(6, 6),   ASTC(8, 5),   ASTC(8, 6),
    ASTC(8, 8), ASTC(10, 5), ASTC(10, 6), ASTC(10, 8), ASTC(10, 10), ASTC(12, 10), ASTC(12, 12),
};
/* clang-format on */

/* Every device reads all of these from a vertex buffer. */
static const VkFormat vertex_formats[GESSO_VERTEX_FORMAT_COUNT] = {
    [GESSO_VERTEX_FLOAT] = VK_FORMAT_R32_SFLOAT,
    [GESSO_VERTEX_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
    [GESSO_VERTEX_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
    [GESSO_VERTEX_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [GESSO_VERTEX_UINT] = VK_FORMAT_R32_UINT,
    [GESSO_VERTEX_UINT2] = VK_FORMAT_R32G32_UINT,
    [GESSO_VERTEX_UINT3] = VK_FORMAT_R32G32B32_UINT,
    [GESSO_VERTEX_UINT4] = VK_FORMAT_R32G32B32A32_UINT,
    [GESSO_VERTEX_SINT] = VK_FORMAT_R32_SINT,
    [GESSO_VERTEX_SINT2] = VK_FORMAT_R32G32_SINT,
    [GESSO_VERTEX_SINT3] = VK_FORMAT_R32G32B32_SINT,
    [GESSO_VERTEX_SINT4] = VK_FORMAT_R32G32B32A32_SINT,
    [GESSO_VERTEX_HALF2] = VK_FORMAT_R16G16_SFLOAT,
    [GESSO_VERTEX_HALF4] = VK_FORMAT_R16G16B16A16_SFLOAT,
    [GESSO_VERTEX_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
    [GESSO_VERTEX_SNORM8X4] = VK_FORMAT_R8G8B8A8_SNORM,
    [GESSO_VERTEX_UINT8X4] = VK_FORMAT_R8G8B8A8_UINT,
    [GESSO_VERTEX_SINT8X4] = VK_FORMAT_R8G8B8A8_SINT,
    [GESSO_VERTEX_UNORM16X2] = VK_FORMAT_R16G16_UNORM,
    [GESSO_VERTEX_UNORM16X4] = VK_FORMAT_R16G16B16A16_UNORM,
    [GESSO_VERTEX_SNORM16X2] = VK_FORMAT_R16G16_SNORM,
    [GESSO_VERTEX_SNORM16X4] = VK_FORMAT_R16G16B16A16_SNORM,
    [GESSO_VERTEX_UINT16X2] = VK_FORMAT_R16G16_UINT,
    [GESSO_VERTEX_UINT16X4] = VK_FORMAT_R16G16B16A16_UINT,
    [GESSO_VERTEX_SINT16X2] = VK_FORMAT_R16G16_SINT,
    [GESSO_VERTEX_SINT16X4] = VK_FORMAT_R16G16B16A16_SINT,
    [GESSO_VERTEX_UNORM10X3_2] = VK_FORMAT_A2B10G10R10_UNORM_PACK32,
};

VkFormat gso_vk_format(gesso_format format) {
    return texel_formats[format];
}

VkFormat gso_vk_vertex_format(gesso_vertex_format format) {
    return vertex_formats[format];
}

/* The two enums run in the same order. */
VkCompareOp gso_vk_compare(gesso_compare compare) {
    return compare ? (VkCompareOp)(compare - GESSO_NEVER) : VK_COMPARE_OP_ALWAYS;
}

VkImageAspectFlags gso_vk_aspects(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    if (info->stencil) {
        return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    }
    return info->depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

VkImageUsageFlags gso_vk_attachment_usage(gesso_format format) {
    return gesso_format_describe(format)->depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
}

/* The sample counts of such an image, or 0 if there can be none. */
static VkSampleCountFlags image_support(gesso_format format, VkImageType type,
                                        VkImageUsageFlags usage) {
    VkImageFormatProperties properties;
    VkResult result = vkGetPhysicalDeviceImageFormatProperties(
        gso_vk.adapter.physical, texel_formats[format], type, VK_IMAGE_TILING_OPTIMAL,
        GSO_VK_BASE_USAGE | usage, 0, &properties);
    return result == VK_SUCCESS ? properties.sampleCounts : 0;
}

/* Whether GLSL has a layout qualifier for it, without which no shader can bind it as storage. */
static bool has_qualifier(gesso_format format) {
    return format <= GESSO_FORMAT_R11G11B10F && format != GESSO_FORMAT_BGRA8 &&
           !gesso_format_describe(format)->srgb;
}

gesso_format_features gso_vk_format_features(gesso_format format) {
    const VkFormatFeatureFlags basics = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT |
                                        VK_FORMAT_FEATURE_TRANSFER_SRC_BIT |
                                        VK_FORMAT_FEATURE_TRANSFER_DST_BIT;
    const VkFormatFeatureFlags attachments =
        VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    VkFormatProperties properties = {0};
    bool misread = gso_vk_quirks.misreads_signed_eac &&
                   (format == GESSO_FORMAT_EAC_R11_SNORM || format == GESSO_FORMAT_EAC_RG11_SNORM);
    if (texel_formats[format] && !misread) {
        vkGetPhysicalDeviceFormatProperties(gso_vk.adapter.physical, texel_formats[format],
                                            &properties);
    }
    VkFormatFeatureFlags has = properties.optimalTilingFeatures;
    if ((has & basics) != basics) {
        return (gesso_format_features){0};
    }
    gesso_format_features features = {
        .sample = true,
        .filter = has & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT,
        .render = has & attachments,
        .blend = (has & attachments) && (has & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT),
        .storage = (has & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) && has_qualifier(format),
        .storage_load = true,
        .volume =
            !gesso_format_describe(format)->depth && image_support(format, VK_IMAGE_TYPE_3D, 0),
        .sample_counts = VK_SAMPLE_COUNT_1_BIT,
    };
    if (features.render) {
        features.sample_counts |=
            image_support(format, VK_IMAGE_TYPE_2D, gso_vk_attachment_usage(format));
    }
    return features;
}
