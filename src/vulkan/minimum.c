#include "minimum.h"

#include "vk_formats.h"

void gso_vk_lower_limits(VkPhysicalDeviceLimits *limits) {
    limits->maxImageDimension2D = 4096;
    limits->maxImageDimension3D = 256;
    limits->maxImageArrayLayers = 256;
    limits->maxColorAttachments = 4;
    limits->maxStorageBufferRange = 1U << 27;
    limits->maxMemoryAllocationCount = 4096;
    limits->maxSamplerAllocationCount = 4000;
    limits->maxSamplerLodBias = 2;
    limits->maxPerStageDescriptorStorageBuffers = 4;
    limits->maxPerStageDescriptorStorageImages = 4;
    limits->maxComputeSharedMemorySize = 16384;
    limits->maxComputeWorkGroupInvocations = 128;
    for (size_t axis = 0; axis < 3; axis++) {
        limits->maxComputeWorkGroupCount[axis] = 65535;
        limits->maxComputeWorkGroupSize[axis] = axis < 2 ? 128 : 64;
    }
    limits->minUniformBufferOffsetAlignment = 256;
    limits->nonCoherentAtomSize = 256;
}

enum { SAMPLE = 1, FILTER = 2, RENDER = 4, BLEND = 8, STORAGE = 16 };
enum { TEXTURE = SAMPLE | FILTER, TARGET = SAMPLE | RENDER, COLOR = TEXTURE | RENDER | BLEND };

#define HAS(format, features) [GESSO_FORMAT_##format] = (features)
#define INTEGERS(format, features) HAS(format##_UINT, features), HAS(format##_SINT, features)

/* No family of compressed formats is required, and of the larger depth formats only a choice. */
/* clang-format off */
static const uint8_t required[GESSO_FORMAT_COUNT] = {
    HAS(R8, COLOR),              HAS(R8_SNORM, TEXTURE),              INTEGERS(R8, TARGET),
    HAS(RG8, COLOR),             HAS(RG8_SNORM, TEXTURE),             INTEGERS(RG8, TARGET),
    HAS(RGBA8, COLOR | STORAGE), HAS(RGBA8_SNORM, TEXTURE | STORAGE), INTEGERS(RGBA8, TARGET | STORAGE),
    HAS(RGBA8_SRGB, COLOR),      HAS(BGRA8, COLOR),                   HAS(BGRA8_SRGB, COLOR),

    HAS(R16F, COLOR),               INTEGERS(R16, TARGET),
    HAS(RG16F, COLOR),              INTEGERS(RG16, TARGET),
    HAS(RGBA16F, COLOR | STORAGE),  INTEGERS(RGBA16, TARGET | STORAGE),
    HAS(R32F, TARGET | STORAGE),    INTEGERS(R32, TARGET | STORAGE),
    HAS(RG32F, TARGET | STORAGE),   INTEGERS(RG32, TARGET | STORAGE),
    HAS(RGBA32F, TARGET | STORAGE), INTEGERS(RGBA32, TARGET | STORAGE),

    HAS(RGB10A2, COLOR),      HAS(R5G6B5, COLOR),   HAS(A1R5G5B5, COLOR),
    HAS(R11G11B10F, TEXTURE), HAS(RGB9E5, TEXTURE),

    HAS(DEPTH16, TARGET),          HAS(DEPTH32F, TARGET),
    HAS(DEPTH24_STENCIL8, TARGET), HAS(DEPTH32F_STENCIL8, TARGET),
};
/* clang-format on */

void gso_vk_lower_formats(gesso_format_features formats[GESSO_FORMAT_COUNT]) {
    for (gesso_format format = 0; format < GESSO_FORMAT_COUNT; format++) {
        gesso_format_features *has = &formats[format];
        has->sample &= (required[format] & SAMPLE) != 0;
        has->filter &= (required[format] & FILTER) != 0;
        has->render &= (required[format] & RENDER) != 0;
        has->blend &= (required[format] & BLEND) != 0;
        has->storage &= (required[format] & STORAGE) != 0;
        has->sample_counts &=
            VK_SAMPLE_COUNT_1_BIT | (gso_is_integer(format) ? 0U : VK_SAMPLE_COUNT_4_BIT);
    }
    if (formats[GESSO_FORMAT_DEPTH32F_STENCIL8].render) {
        formats[GESSO_FORMAT_DEPTH24_STENCIL8] = (gesso_format_features){0};
    }
}
