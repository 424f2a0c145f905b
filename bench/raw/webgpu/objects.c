#include "objects.h"

#include "support.h"

#include <stdlib.h>

enum { MAX_OBJECTS = 4 * (SCENE_MAX_MESHES + SCENE_MAX_TEXTURES) };

static struct {
    object_kind kind;
    void *object;
} owned[MAX_OBJECTS];
static size_t owned_count;

static void take_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                         WGPUStringView message, void *done, void *unused) {
    (void)message;
    (void)unused;
    if (status != WGPURequestAdapterStatus_Success) {
        fail("raw WebGPU finds no adapter");
    }
    gso_wgpu.adapter = adapter;
    *(bool *)done = true;
}

static void take_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                        void *done, void *unused) {
    (void)message;
    (void)unused;
    if (status != WGPURequestDeviceStatus_Success) {
        fail("raw WebGPU could not make a device");
    }
    gso_wgpu.device = device;
    *(bool *)done = true;
}

void create_device(void) {
    static const WGPUInstanceFeatureName waits = WGPUInstanceFeatureName_TimedWaitAny;
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowProcessEvents;
    const WGPURequestAdapterOptions fastest = {.featureLevel = WGPUFeatureLevel_Core,
                                               .powerPreference =
                                                   WGPUPowerPreference_HighPerformance};
    WGPUDeviceDescriptor desc = {0};
    bool has_adapter = false;
    bool has_device = false;
    if (!gso_load_webgpu()) {
        fail("raw WebGPU has no library");
    }
    gso_wgpu.instance = wgpuCreateInstance(
        &(WGPUInstanceDescriptor){.requiredFeatureCount = 1, .requiredFeatures = &waits});
    gso_wgpu_await(wgpuInstanceRequestAdapter(gso_wgpu.instance, &fastest,
                                              (WGPURequestAdapterCallbackInfo){
                                                  NULL, mode, take_adapter, &has_adapter, NULL}),
                   &has_adapter);
    gso_wgpu_listen(&desc);
    gso_wgpu_await(wgpuAdapterRequestDevice(
                       gso_wgpu.adapter, &desc,
                       (WGPURequestDeviceCallbackInfo){NULL, mode, take_device, &has_device, NULL}),
                   &has_device);
    gso_wgpu.queue = wgpuDeviceGetQueue(gso_wgpu.device);
}

void require_no_error(void) {
    if (!gso_wgpu_check("run the baseline", NULL)) {
        fail("raw WebGPU failed");
    }
}

void *own(object_kind kind, void *object) {
    owned[owned_count].kind = kind;
    owned[owned_count++].object = object;
    return object;
}

size_t count_objects(void) {
    return owned_count;
}

static void release(object_kind kind, void *object) {
    switch (kind) {
    case BUFFER:
        gso_wgpu_destroy_buffer(object);
        break;
    case TEXTURE:
        wgpuTextureDestroy(object);
        wgpuTextureRelease(object);
        break;
    case VIEW:
        wgpuTextureViewRelease(object);
        break;
    case SAMPLER:
        wgpuSamplerRelease(object);
        break;
    case LAYOUT:
        wgpuBindGroupLayoutRelease(object);
        break;
    case GROUP:
        wgpuBindGroupRelease(object);
        break;
    case PIPELINE:
        wgpuRenderPipelineRelease(object);
        break;
    case BUNDLE:
        wgpuRenderBundleRelease(object);
        break;
    }
}

void release_objects(size_t remaining) {
    while (owned_count > remaining) {
        owned_count--;
        release(owned[owned_count].kind, owned[owned_count].object);
    }
}

/* WebGPU writes whole words. */
WGPUBuffer create_buffer(size_t size, WGPUBufferUsage usage, const void *data) {
    const WGPUBufferDescriptor desc = {.usage = usage | WGPUBufferUsage_CopyDst,
                                       .size = round_up(size, sizeof(uint32_t))};
    WGPUBuffer made = own(BUFFER, wgpuDeviceCreateBuffer(gso_wgpu.device, &desc));
    if (data) {
        void *padded = memcpy(allocate((size_t)desc.size, 1), data, size);
        wgpuQueueWriteBuffer(gso_wgpu.queue, made, 0, padded, (size_t)desc.size);
        free(padded);
    }
    return made;
}

raw_mesh create_mesh(const scene_mesh *mesh) {
    return (raw_mesh){
        .vertices = create_buffer(scene_vertex_bytes(mesh), WGPUBufferUsage_Vertex, mesh->vertices),
        .indices = create_buffer(scene_index_bytes(mesh), WGPUBufferUsage_Index, mesh->indices),
        .index_count = mesh->index_count,
        .index_format = mesh->index_size == 2 ? WGPUIndexFormat_Uint16 : WGPUIndexFormat_Uint32,
    };
}

static WGPUTexture create_image(WGPUTextureFormat format, WGPUExtent3D size, uint32_t levels,
                                WGPUTextureUsage usage) {
    const WGPUTextureDescriptor desc = {.usage = usage,
                                        .dimension = WGPUTextureDimension_2D,
                                        .size = size,
                                        .format = format,
                                        .mipLevelCount = levels,
                                        .sampleCount = 1};
    return own(TEXTURE, wgpuDeviceCreateTexture(gso_wgpu.device, &desc));
}

WGPUTextureView create_texture(const scene_texture *texture) {
    const uint32_t layers = texture->layers ? texture->layers : 1;
    WGPUTexture image = create_image(
        WGPUTextureFormat_RGBA8Unorm, (WGPUExtent3D){texture->size, texture->size, layers},
        texture->levels, WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst);
    for (uint32_t level = 0; level < texture->levels; level++) {
        const uint32_t side = texture->size >> level;
        wgpuQueueWriteTexture(gso_wgpu.queue,
                              &(WGPUTexelCopyTextureInfo){.texture = image,
                                                          .mipLevel = level,
                                                          .aspect = WGPUTextureAspect_All},
                              texture->texels + texture->offsets[level],
                              texture->offsets[level + 1] - texture->offsets[level],
                              &(WGPUTexelCopyBufferLayout){0, side * SCENE_TEXEL_BYTES, side},
                              &(WGPUExtent3D){side, side, layers});
    }
    const WGPUTextureViewDescriptor all = {.dimension = texture->layers
                                                            ? WGPUTextureViewDimension_2DArray
                                                            : WGPUTextureViewDimension_2D,
                                           .mipLevelCount = texture->levels,
                                           .arrayLayerCount = layers,
                                           .aspect = WGPUTextureAspect_All};
    return own(VIEW, wgpuTextureCreateView(image, &all));
}

raw_texture create_target(const scene *work, uint32_t target) {
    WGPUTexture image = create_image(
        scene_is_depth(target) ? WGPUTextureFormat_Depth32Float : WGPUTextureFormat_RGBA8Unorm,
        (WGPUExtent3D){work->width, work->height, 1}, 1,
        WGPUTextureUsage_RenderAttachment |
            (target == TARGET_PICTURE ? WGPUTextureUsage_CopySrc : 0) |
            (target >= TARGET_SHADOWS ? WGPUTextureUsage_TextureBinding : 0));
    return (raw_texture){image, own(VIEW, wgpuTextureCreateView(image, NULL))};
}

WGPUSampler create_sampler(bool compares) {
    const WGPUSamplerDescriptor desc = {
        .addressModeU = WGPUAddressMode_Repeat,
        .addressModeV = WGPUAddressMode_Repeat,
        .addressModeW = WGPUAddressMode_Repeat,
        .magFilter = WGPUFilterMode_Linear,
        .minFilter = WGPUFilterMode_Linear,
        .mipmapFilter = WGPUMipmapFilterMode_Linear,
        .lodMaxClamp = SCENE_MAX_LEVELS,
        .compare = compares ? WGPUCompareFunction_Less : WGPUCompareFunction_Undefined,
        .maxAnisotropy = 1,
    };
    return own(SAMPLER, wgpuDeviceCreateSampler(gso_wgpu.device, &desc));
}

WGPUBindGroup create_group(WGPUBindGroupLayout layout, const WGPUBindGroupEntry *entries,
                           size_t count) {
    const WGPUBindGroupDescriptor desc = {
        .layout = layout, .entryCount = count, .entries = entries};
    return own(GROUP, wgpuDeviceCreateBindGroup(gso_wgpu.device, &desc));
}
