/*
 * wgpu-native 27 follows a draft of webgpu.h from November 2024. It numbers formats and features in
 * another way, and some of its structures lack a member. Nor can it wait for a future. The
 * functions here take the place of its own, and translate as much as Gesso uses.
 */
#include "wgpu_native.h"

#include "bindings.h"

#include "os/os.h"

/* The library's own functions. */
static struct {
    WGPUProcCreateInstance CreateInstance;
    WGPUProcAdapterHasFeature AdapterHasFeature;
    WGPUProcAdapterRequestDevice AdapterRequestDevice;
    WGPUProcCommandEncoderBeginRenderPass CommandEncoderBeginRenderPass;
    WGPUProcDeviceCreateBindGroupLayout DeviceCreateBindGroupLayout;
    WGPUProcDeviceCreateRenderBundleEncoder DeviceCreateRenderBundleEncoder;
    WGPUProcDeviceCreateRenderPipeline DeviceCreateRenderPipeline;
    WGPUProcDeviceCreateTexture DeviceCreateTexture;
    WGPUProcDeviceGetQueue DeviceGetQueue;
    WGPUProcQueueOnSubmittedWorkDone QueueOnSubmittedWorkDone;
    WGPUProcQueueSubmit QueueSubmit;
    WGPUProcSurfaceConfigure SurfaceConfigure;
    WGPUProcSurfaceGetCapabilities SurfaceGetCapabilities;
    WGPUProcTextureCreateView TextureCreateView;
    WGPUProcCommandEncoderBeginComputePass CommandEncoderBeginComputePass;
    WGPUProcInstanceWaitAny InstanceWaitAny;

    /* These are not in webgpu.h. */
    WGPUBool (*poll)(WGPUDevice, WGPUBool wait, const uint64_t *submission);
    uint64_t (*submit)(WGPUQueue, size_t count, const WGPUCommandBuffer *);
    float (*tick_ns)(WGPUQueue);
} draft;

/* ---- Numbers ---- */

/* The draft lacks the 16-bit normalised formats, which come in three pairs. */
static WGPUTextureFormat format_in_draft(WGPUTextureFormat format) {
    uint32_t pairs = (uint32_t)(format > WGPUTextureFormat_R16Snorm) +
                     (uint32_t)(format > WGPUTextureFormat_RG16Snorm) +
                     (uint32_t)(format > WGPUTextureFormat_RGBA16Snorm);
    return (WGPUTextureFormat)(format - 2 * pairs);
}

/* Of those that a surface can have. */
static WGPUTextureFormat format_from_draft(WGPUTextureFormat format) {
    for (WGPUTextureFormat stable = WGPUTextureFormat_RGBA16Float; stable; stable--) {
        if (format_in_draft(stable) == format) {
            return stable;
        }
    }
    return WGPUTextureFormat_Undefined;
}

/* 0 if the draft has no such feature. */
static WGPUFeatureName feature_in_draft(WGPUFeatureName feature) {
    static const WGPUFeatureName in_order[] = {
        WGPUFeatureName_DepthClipControl,
        WGPUFeatureName_Depth32FloatStencil8,
        WGPUFeatureName_TimestampQuery,
        WGPUFeatureName_TextureCompressionBC,
        WGPUFeatureName_TextureCompressionBCSliced3D,
        WGPUFeatureName_TextureCompressionETC2,
        WGPUFeatureName_TextureCompressionASTC,
        WGPUFeatureName_TextureCompressionASTCSliced3D,
        WGPUFeatureName_IndirectFirstInstance,
        WGPUFeatureName_ShaderF16,
        WGPUFeatureName_RG11B10UfloatRenderable,
        WGPUFeatureName_BGRA8UnormStorage,
        WGPUFeatureName_Float32Filterable,
        WGPUFeatureName_Float32Blendable,
        WGPUFeatureName_ClipDistances,
        WGPUFeatureName_DualSourceBlending,
    };
    for (size_t i = 0; i < GSO_COUNT_OF(in_order); i++) {
        if (in_order[i] == feature) {
            return (WGPUFeatureName)(i + 1);
        }
    }
    return 0;
}

/* ---- The instance and the device ---- */

/* Its OpenGL lacks much of WebGPU, so only the other APIs are asked for. */
static WGPUInstance create_instance(const WGPUInstanceDescriptor *unused) {
    enum { INSTANCE_EXTRAS = 0x30006, VULKAN = 1, METAL = 4, DIRECT3D_12 = 8 };
    (void)unused;
    struct {
        WGPUChainedStruct chain;
        WGPUFlags backends;
        uint64_t defaults[16];
    } extras = {.chain.sType = (WGPUSType)INSTANCE_EXTRAS,
                .backends = VULKAN | METAL | DIRECT3D_12};
    /* The draft's is as long, and also zero by default. */
    return draft.CreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
}

static WGPUBool has_feature(WGPUAdapter adapter, WGPUFeatureName feature) {
    WGPUFeatureName theirs = feature_in_draft(feature);
    return theirs && draft.AdapterHasFeature(adapter, theirs);
}

static WGPUFuture request_device(WGPUAdapter adapter, const WGPUDeviceDescriptor *desc,
                                 WGPURequestDeviceCallbackInfo callback) {
    WGPUFeatureName features[WGPUFeatureName_DualSourceBlending];
    WGPUDeviceDescriptor theirs = *desc;
    theirs.requiredFeatures = features;
    for (size_t i = 0; i < desc->requiredFeatureCount; i++) {
        features[i] = feature_in_draft(desc->requiredFeatures[i]);
    }
    return draft.AdapterRequestDevice(adapter, &theirs, callback);
}

static WGPUQueue get_queue(WGPUDevice device) {
    WGPUQueue queue = draft.DeviceGetQueue(device);
    gso_wgpu_quirks.tick_ns = draft.tick_ns(queue);
    return queue;
}

/* ---- Waiting. Only work on the GPU ends after its call, so a future is a submission. ---- */

static uint64_t last_submission;
static WGPUQueueWorkDoneCallbackInfo awaited[GSO_MAX_SUBMISSIONS + 1];
static size_t awaited_count;

static void submit(WGPUQueue queue, size_t count, const WGPUCommandBuffer *commands) {
    last_submission = draft.submit(queue, count, commands);
}

/* The draft's callback has no message. */
static void tell_work_done(WGPUQueueWorkDoneStatus status, void *user, void *unused) {
    (void)unused;
    const WGPUQueueWorkDoneCallbackInfo *callback = user;
    callback->callback(status, gso_wgpu_text(NULL), callback->userdata1, callback->userdata2);
}

static WGPUFuture on_work_done(WGPUQueue queue, WGPUQueueWorkDoneCallbackInfo callback) {
    WGPUQueueWorkDoneCallbackInfo *kept = &awaited[awaited_count++ % GSO_COUNT_OF(awaited)];
    *kept = callback;
    callback.callback = (WGPUQueueWorkDoneCallback)(gso_function *)tell_work_done;
    callback.userdata1 = kept;
    draft.QueueOnSubmittedWorkDone(queue, callback);
    return (WGPUFuture){last_submission};
}

static WGPUWaitStatus wait_any(WGPUInstance instance, size_t count, WGPUFutureWaitInfo *futures,
                               uint64_t timeout) {
    (void)instance;
    (void)count;
    (void)timeout;
    draft.poll(gso_wgpu.device, true, &futures->future.id);
    futures->completed = true;
    return WGPUWaitStatus_Success;
}

/* ---- Textures and surfaces ---- */

static WGPUTexture create_texture(WGPUDevice device, const WGPUTextureDescriptor *desc) {
    WGPUTextureFormat twin = desc->viewFormatCount ? format_in_draft(desc->viewFormats[0]) : 0;
    WGPUTextureDescriptor theirs = *desc;
    theirs.format = format_in_draft(desc->format);
    theirs.viewFormats = &twin;
    return draft.DeviceCreateTexture(device, &theirs);
}

static WGPUTextureView create_view(WGPUTexture texture, const WGPUTextureViewDescriptor *desc) {
    if (!desc) {
        return draft.TextureCreateView(texture, NULL);
    }
    WGPUTextureViewDescriptor theirs = *desc;
    theirs.format = format_in_draft(desc->format);
    return draft.TextureCreateView(texture, &theirs);
}

static WGPUStatus get_capabilities(WGPUSurface surface, WGPUAdapter adapter,
                                   WGPUSurfaceCapabilities *offered) {
    WGPUStatus status = draft.SurfaceGetCapabilities(surface, adapter, offered);
    WGPUTextureFormat *formats = (WGPUTextureFormat *)(uintptr_t)offered->formats;
    for (size_t i = 0; status == WGPUStatus_Success && i < offered->formatCount; i++) {
        formats[i] = format_from_draft(formats[i]);
    }
    return status;
}

static void configure(WGPUSurface surface, const WGPUSurfaceConfiguration *configuration) {
    WGPUSurfaceConfiguration theirs = *configuration;
    theirs.format = format_in_draft(configuration->format);
    draft.SurfaceConfigure(surface, &theirs);
}

/* ---- Pipelines ---- */

typedef struct draft_layout_entry {
    const void *next;
    uint32_t binding;
    WGPUShaderStage visibility;
    WGPUBufferBindingLayout buffer;
    WGPUSamplerBindingLayout sampler;
    WGPUTextureBindingLayout texture;
    WGPUStorageTextureBindingLayout image;
} draft_layout_entry;

static WGPUBindGroupLayout create_layout(WGPUDevice device,
                                         const WGPUBindGroupLayoutDescriptor *desc) {
    draft_layout_entry entries[GSO_WGPU_MAX_BINDINGS];
    WGPUBindGroupLayoutDescriptor theirs = *desc;
    theirs.entries = (const void *)entries;
    for (size_t i = 0; i < desc->entryCount; i++) {
        const WGPUBindGroupLayoutEntry *entry = &desc->entries[i];
        entries[i] = (draft_layout_entry){
            NULL,           entry->binding, entry->visibility,    entry->buffer,
            entry->sampler, entry->texture, entry->storageTexture};
        entries[i].image.format = format_in_draft(entry->storageTexture.format);
    }
    return draft.DeviceCreateBindGroupLayout(device, &theirs);
}

typedef struct draft_attribute {
    WGPUVertexFormat format;
    uint64_t offset;
    uint32_t location;
} draft_attribute;

typedef struct draft_vertices {
    struct {
        uint32_t step_mode; /* one more than in the stable header */
        uint64_t stride;
        size_t attribute_count;
        const draft_attribute *attributes;
    } buffers[GSO_VERTEX_STREAMS];
    draft_attribute attributes[GESSO_MAX_VERTEX_ATTRIBUTES];
} draft_vertices;

static void translate_vertices(const WGPUVertexState *vertex, draft_vertices *theirs) {
    draft_attribute *next = theirs->attributes;
    for (size_t i = 0; i < vertex->bufferCount; i++) {
        const WGPUVertexBufferLayout *buffer = &vertex->buffers[i];
        theirs->buffers[i].step_mode = buffer->stepMode + 1;
        theirs->buffers[i].stride = buffer->arrayStride;
        theirs->buffers[i].attribute_count = buffer->attributeCount;
        theirs->buffers[i].attributes = next;
        for (size_t k = 0; k < buffer->attributeCount; k++) {
            const WGPUVertexAttribute *attribute = &buffer->attributes[k];
            *next++ =
                (draft_attribute){attribute->format, attribute->offset, attribute->shaderLocation};
        }
    }
}

static WGPURenderPipeline create_pipeline(WGPUDevice device,
                                          const WGPURenderPipelineDescriptor *desc) {
    WGPURenderPipelineDescriptor theirs = *desc;
    draft_vertices vertices;
    WGPUDepthStencilState depth;
    WGPUFragmentState fragment;
    WGPUColorTargetState targets[GESSO_MAX_COLOR_TARGETS];
    translate_vertices(&desc->vertex, &vertices);
    theirs.vertex.buffers = (const void *)vertices.buffers;
    if (desc->depthStencil) {
        depth = *desc->depthStencil;
        depth.format = format_in_draft(depth.format);
        theirs.depthStencil = &depth;
    }
    if (desc->fragment) {
        fragment = *desc->fragment;
        for (size_t i = 0; i < fragment.targetCount; i++) {
            targets[i] = fragment.targets[i];
            targets[i].format = format_in_draft(targets[i].format);
        }
        fragment.targets = targets;
        theirs.fragment = &fragment;
    }
    return draft.DeviceCreateRenderPipeline(device, &theirs);
}

static WGPURenderBundleEncoder begin_bundle(WGPUDevice device,
                                            const WGPURenderBundleEncoderDescriptor *desc) {
    WGPUTextureFormat colors[GESSO_MAX_COLOR_TARGETS];
    WGPURenderBundleEncoderDescriptor theirs = *desc;
    theirs.colorFormats = colors;
    theirs.depthStencilFormat = format_in_draft(desc->depthStencilFormat);
    for (size_t i = 0; i < desc->colorFormatCount; i++) {
        colors[i] = format_in_draft(desc->colorFormats[i]);
    }
    return draft.DeviceCreateRenderBundleEncoder(device, &theirs);
}

/* ---- Passes. These structures of the draft lack only their first member. ---- */

static WGPURenderPassEncoder begin_render_pass(WGPUCommandEncoder encoder,
                                               const WGPURenderPassDescriptor *desc) {
    WGPURenderPassDescriptor theirs = *desc;
    if (desc->depthStencilAttachment) {
        theirs.depthStencilAttachment = (const void *)&desc->depthStencilAttachment->view;
    }
    return draft.CommandEncoderBeginRenderPass(encoder, &theirs);
}

static WGPUComputePassEncoder begin_compute_pass(WGPUCommandEncoder encoder,
                                                 const WGPUComputePassDescriptor *desc) {
    WGPUComputePassDescriptor theirs = *desc;
    if (desc->timestampWrites) {
        theirs.timestampWrites = (const void *)&desc->timestampWrites->querySet;
    }
    return draft.CommandEncoderBeginComputePass(encoder, &theirs);
}

/* ---- Taking their place ---- */

#define REPLACE(name, ours) (draft.name = gso_wgpu##name, gso_wgpu##name = (ours))

static void replace_functions(void) {
    REPLACE(CreateInstance, create_instance);
    REPLACE(AdapterHasFeature, has_feature);
    REPLACE(AdapterRequestDevice, request_device);
    REPLACE(DeviceGetQueue, get_queue);
    REPLACE(QueueSubmit, submit);
    REPLACE(QueueOnSubmittedWorkDone, on_work_done);
    REPLACE(InstanceWaitAny, wait_any);
    REPLACE(DeviceCreateTexture, create_texture);
    REPLACE(TextureCreateView, create_view);
    REPLACE(SurfaceGetCapabilities, get_capabilities);
    REPLACE(SurfaceConfigure, configure);
    REPLACE(DeviceCreateBindGroupLayout, create_layout);
    REPLACE(DeviceCreateRenderPipeline, create_pipeline);
    REPLACE(DeviceCreateRenderBundleEncoder, begin_bundle);
    REPLACE(CommandEncoderBeginRenderPass, begin_render_pass);
    REPLACE(CommandEncoderBeginComputePass, begin_compute_pass);
}

static bool find(void *library, const char *name, void *pointer) {
    gso_function *found = gso_library_function(library, name);
    memcpy(pointer, &found, sizeof found);
    return found != NULL;
}

/* Version 27 is the first with a timestamp period, and the last with the draft's capabilities. */
bool gso_adapt_to_wgpu_native(void *library, const char *path) {
    if (!find(library, "wgpuDevicePoll", &draft.poll)) {
        return gso_library_function(library, "wgpuHasInstanceFeature") ||
               gso_fail(GESSO_ERROR_NO_DEVICE, "%s is older than the stable webgpu.h", path);
    }
    if (!find(library, "wgpuQueueSubmitForIndex", &draft.submit) ||
        !find(library, "wgpuQueueGetTimestampPeriod", &draft.tick_ns) ||
        !gso_library_function(library, "wgpuGetInstanceCapabilities")) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "%s is another wgpu-native than version 27", path);
    }
    replace_functions();
    gso_wgpu_quirks.aborts_on_faulty_commands = true;
    return true;
}
