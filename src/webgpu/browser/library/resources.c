/* Buffers, textures, samplers and sets of queries. */
#include "futures.h"
#include "names.h"
#include "script.h"

#include <stdlib.h>

/* C cannot see the browser's memory, so it reads a copy of a mapped range. */
typedef struct mapped_copy {
    struct mapped_copy *next;
    WGPUBuffer buffer;
    _Alignas(16) unsigned char bytes[];
} mapped_copy;

static mapped_copy *copies;

WGPUBuffer wgpuDeviceCreateBuffer(WGPUDevice device, const WGPUBufferDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    gso_js_size("size", descriptor->size);
    gso_js_size("usage", descriptor->usage);
    return gso_js_create(device, "createBuffer");
}

static void finish_map(const gso_future *future, gso_outcome outcome) {
    static const WGPUMapAsyncStatus statuses[] = {
        [GSO_FULFILLED] = WGPUMapAsyncStatus_Success,
        [GSO_REJECTED] = WGPUMapAsyncStatus_Aborted,
        [GSO_CANCELLED] = WGPUMapAsyncStatus_CallbackCancelled,
    };
    const WGPUBufferMapCallbackInfo *info = &future->map;
    info->callback(statuses[outcome.end], outcome.message, info->userdata1, info->userdata2);
}

WGPUFuture wgpuBufferMapAsync(WGPUBuffer buffer, WGPUMapMode mode, size_t offset, size_t size,
                              WGPUBufferMapCallbackInfo callbackInfo) {
    gso_js_size(NEXT, mode);
    gso_js_number(NEXT, offset);
    gso_js_count(NEXT, size);
    return gso_await_promise(gso_js_make(buffer, "mapAsync"),
                             (gso_future){finish_map, .map = callbackInfo});
}

const void *wgpuBufferGetConstMappedRange(WGPUBuffer buffer, size_t offset, size_t size) {
    gso_js_number(NEXT, offset);
    gso_js_count(NEXT, size);
    void *range = gso_js_make(buffer, "getMappedRange");
    mapped_copy *copy =
        range ? malloc(sizeof *copy + (size_t)gso_js_get_number(range, "byteLength", 0)) : NULL;
    if (copy) {
        *copy = (mapped_copy){copies, buffer};
        copies = copy;
        gso_js_copy_out(range, copy->bytes);
    }
    gso_js_release(range);
    return copy ? copy->bytes : NULL;
}

static void free_copies(WGPUBuffer buffer) {
    for (mapped_copy **link = &copies; *link;) {
        mapped_copy *copy = *link;
        if (copy->buffer == buffer) {
            *link = copy->next;
            free(copy);
        } else {
            link = &copy->next;
        }
    }
}

void wgpuBufferUnmap(WGPUBuffer buffer) {
    free_copies(buffer);
    gso_js_call(buffer, "unmap");
}

void wgpuBufferDestroy(WGPUBuffer buffer) {
    free_copies(buffer);
    gso_js_call(buffer, "destroy");
}

void wgpuBufferRelease(WGPUBuffer buffer) {
    free_copies(buffer);
    gso_js_release(buffer);
}

WGPUTexture wgpuDeviceCreateTexture(WGPUDevice device, const WGPUTextureDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    gso_js_size("usage", descriptor->usage);
    gso_js_name("dimension", gso_js_dimension(descriptor->dimension));
    gso_js_extent("size", &descriptor->size);
    gso_js_name("format", gso_js_format(descriptor->format));
    gso_js_number("mipLevelCount", descriptor->mipLevelCount);
    gso_js_number("sampleCount", descriptor->sampleCount);
    gso_js_formats("viewFormats", descriptor->viewFormats, descriptor->viewFormatCount);
    return gso_js_create(device, "createTexture");
}

static void add_swizzle(const WGPUTextureComponentSwizzle *swizzle) {
    static const char letters[] = {
        [WGPUComponentSwizzle_Zero] = '0', [WGPUComponentSwizzle_One] = '1',
        [WGPUComponentSwizzle_R] = 'r',    [WGPUComponentSwizzle_G] = 'g',
        [WGPUComponentSwizzle_B] = 'b',    [WGPUComponentSwizzle_A] = 'a'};
    const WGPUComponentSwizzle channels[] = {swizzle->r, swizzle->g, swizzle->b, swizzle->a};
    char text[] = "rgba";
    for (size_t i = 0; i < 4; i++) {
        if (channels[i] != WGPUComponentSwizzle_Undefined) {
            text[i] = letters[channels[i]];
        }
    }
    gso_js_utf8("swizzle", text, 4);
}

WGPUTextureView wgpuTextureCreateView(WGPUTexture texture,
                                      const WGPUTextureViewDescriptor *descriptor) {
    if (!descriptor) {
        return gso_js_make(texture, "createView");
    }
    gso_js_descriptor(descriptor->label);
    gso_js_name("format", gso_js_format(descriptor->format));
    gso_js_name("dimension", gso_js_view_dimension(descriptor->dimension));
    gso_js_number("baseMipLevel", descriptor->baseMipLevel);
    gso_js_count("mipLevelCount", descriptor->mipLevelCount);
    gso_js_number("baseArrayLayer", descriptor->baseArrayLayer);
    gso_js_count("arrayLayerCount", descriptor->arrayLayerCount);
    gso_js_name("aspect", gso_js_aspect(descriptor->aspect));
    gso_js_size("usage", descriptor->usage);
    for (const WGPUChainedStruct *next = descriptor->nextInChain; next; next = next->next) {
        if (next->sType == WGPUSType_TextureComponentSwizzleDescriptor) {
            add_swizzle(&((const WGPUTextureComponentSwizzleDescriptor *)next)->swizzle);
        }
    }
    return gso_js_create(texture, "createView");
}

void wgpuTextureDestroy(WGPUTexture texture) {
    gso_js_call(texture, "destroy");
}

WGPUSampler wgpuDeviceCreateSampler(WGPUDevice device, const WGPUSamplerDescriptor *descriptor) {
    if (!descriptor) {
        return gso_js_make(device, "createSampler");
    }
    gso_js_descriptor(descriptor->label);
    gso_js_name("addressModeU", gso_js_address_mode(descriptor->addressModeU));
    gso_js_name("addressModeV", gso_js_address_mode(descriptor->addressModeV));
    gso_js_name("addressModeW", gso_js_address_mode(descriptor->addressModeW));
    gso_js_name("magFilter", gso_js_filter(descriptor->magFilter));
    gso_js_name("minFilter", gso_js_filter(descriptor->minFilter));
    gso_js_name("mipmapFilter", gso_js_mip_filter(descriptor->mipmapFilter));
    gso_js_number("lodMinClamp", descriptor->lodMinClamp);
    gso_js_number("lodMaxClamp", descriptor->lodMaxClamp);
    gso_js_name("compare", gso_js_comparison(descriptor->compare));
    gso_js_number("maxAnisotropy", descriptor->maxAnisotropy);
    return gso_js_create(device, "createSampler");
}

WGPUQuerySet wgpuDeviceCreateQuerySet(WGPUDevice device, const WGPUQuerySetDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    gso_js_name("type", gso_js_query_type(descriptor->type));
    gso_js_number("count", descriptor->count);
    return gso_js_create(device, "createQuerySet");
}

GSO_DEFINE_RELEASE(QuerySet, querySet)
GSO_DEFINE_RELEASE(Sampler, sampler)
GSO_DEFINE_RELEASE(Texture, texture)
GSO_DEFINE_RELEASE(TextureView, textureView)
