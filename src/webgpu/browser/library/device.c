/* Adapters, devices and their queues. */
#include "futures.h"
#include "names.h"
#include "script.h"

#include <stddef.h>
#include <stdlib.h>

typedef struct limit {
    const char *name;
    size_t offset, size;
} limit;

#define LIMIT(name) \
    { #name, offsetof(WGPULimits, name), sizeof((WGPULimits){0}.name) }

static const limit LIMITS[] = {
    LIMIT(maxTextureDimension1D),
    LIMIT(maxTextureDimension2D),
    LIMIT(maxTextureDimension3D),
    LIMIT(maxTextureArrayLayers),
    LIMIT(maxBindGroups),
    LIMIT(maxBindGroupsPlusVertexBuffers),
    LIMIT(maxBindingsPerBindGroup),
    LIMIT(maxDynamicUniformBuffersPerPipelineLayout),
    LIMIT(maxDynamicStorageBuffersPerPipelineLayout),
    LIMIT(maxSampledTexturesPerShaderStage),
    LIMIT(maxSamplersPerShaderStage),
    LIMIT(maxStorageBuffersPerShaderStage),
    LIMIT(maxStorageTexturesPerShaderStage),
    LIMIT(maxUniformBuffersPerShaderStage),
    LIMIT(maxUniformBufferBindingSize),
    LIMIT(maxStorageBufferBindingSize),
    LIMIT(minUniformBufferOffsetAlignment),
    LIMIT(minStorageBufferOffsetAlignment),
    LIMIT(maxVertexBuffers),
    LIMIT(maxBufferSize),
    LIMIT(maxVertexAttributes),
    LIMIT(maxVertexBufferArrayStride),
    LIMIT(maxInterStageShaderVariables),
    LIMIT(maxColorAttachments),
    LIMIT(maxColorAttachmentBytesPerSample),
    LIMIT(maxComputeWorkgroupStorageSize),
    LIMIT(maxComputeInvocationsPerWorkgroup),
    LIMIT(maxComputeWorkgroupSizeX),
    LIMIT(maxComputeWorkgroupSizeY),
    LIMIT(maxComputeWorkgroupSizeZ),
    LIMIT(maxComputeWorkgroupsPerDimension),
    LIMIT(maxImmediateSize),
};

enum { LIMIT_COUNT = sizeof LIMITS / sizeof *LIMITS };

static void finish_adapter(const gso_future *future, gso_outcome outcome) {
    WGPURequestAdapterStatus status = WGPURequestAdapterStatus_Success;
    if (outcome.end == GSO_CANCELLED) {
        status = WGPURequestAdapterStatus_CallbackCancelled;
    } else if (outcome.end == GSO_REJECTED) {
        status = WGPURequestAdapterStatus_Error;
    } else if (!outcome.value) {
        status = WGPURequestAdapterStatus_Unavailable;
    }
    const WGPURequestAdapterCallbackInfo *info = &future->adapter;
    info->callback(status, outcome.value, outcome.message, info->userdata1, info->userdata2);
}

WGPUFuture wgpuInstanceRequestAdapter(WGPUInstance instance,
                                      const WGPURequestAdapterOptions *options,
                                      WGPURequestAdapterCallbackInfo callbackInfo) {
    void *gpu = gso_js_get(instance, "gpu");
    if (!gpu) {
        callbackInfo.callback(WGPURequestAdapterStatus_Unavailable, NULL,
                              gso_view_of("this browser has no WebGPU"), callbackInfo.userdata1,
                              callbackInfo.userdata2);
        return (WGPUFuture){0};
    }
    if (options) {
        gso_js_object(NEXT);
        gso_js_name("powerPreference", gso_js_power(options->powerPreference));
        gso_js_flag("forceFallbackAdapter", options->forceFallbackAdapter);
        gso_js_end();
    }
    void *promise = gso_js_make(gpu, "requestAdapter");
    gso_js_release(gpu);
    return gso_await_promise(promise, (gso_future){finish_adapter, .adapter = callbackInfo});
}

WGPUStatus wgpuAdapterGetInfo(WGPUAdapter adapter, WGPUAdapterInfo *info) {
    bool software = gso_js_get_number(adapter, "info.isFallbackAdapter", 0) != 0;
    *info = (WGPUAdapterInfo){
        .nextInChain = info->nextInChain,
        .vendor = gso_view_of(gso_js_get_text(adapter, "info.vendor")),
        .architecture = gso_view_of(gso_js_get_text(adapter, "info.architecture")),
        .device = gso_view_of(gso_js_get_text(adapter, "info.device")),
        .description = gso_view_of(gso_js_get_text(adapter, "info.description")),
        .backendType = WGPUBackendType_WebGPU,
        .adapterType = software ? WGPUAdapterType_CPU : WGPUAdapterType_Unknown,
        .subgroupMinSize = (uint32_t)gso_js_get_number(adapter, "info.subgroupMinSize", 0),
        .subgroupMaxSize = (uint32_t)gso_js_get_number(adapter, "info.subgroupMaxSize", 0),
    };
    return WGPUStatus_Success;
}

void wgpuAdapterInfoFreeMembers(WGPUAdapterInfo adapterInfo) {
    free((char *)adapterInfo.vendor.data);
    free((char *)adapterInfo.architecture.data);
    free((char *)adapterInfo.device.data);
    free((char *)adapterInfo.description.data);
}

/* WebAssembly is little-endian, so a 32-bit limit is the start of a 64-bit one. */
static WGPUStatus get_limits(const void *owner, WGPULimits *limits) {
    void *supported = gso_js_get(owner, "limits");
    for (const limit *each = LIMITS; each < LIMITS + LIMIT_COUNT; each++) {
        uint64_t value = (uint64_t)gso_js_get_number(supported, each->name, 0);
        memcpy((char *)limits + each->offset, &value, each->size);
    }
    gso_js_release(supported);
    return WGPUStatus_Success;
}

WGPUStatus wgpuAdapterGetLimits(WGPUAdapter adapter, WGPULimits *limits) {
    return get_limits(adapter, limits);
}

WGPUStatus wgpuDeviceGetLimits(WGPUDevice device, WGPULimits *limits) {
    return get_limits(device, limits);
}

/* A browser refuses a limit that it does not know. That reads as 0, which asks for nothing. */
static void add_limits(const WGPULimits *limits) {
    gso_js_object("requiredLimits");
    for (const limit *each = LIMITS; each < LIMITS + LIMIT_COUNT; each++) {
        uint64_t value = 0;
        memcpy(&value, (const char *)limits + each->offset, each->size);
        if (value != 0 && value != UINT64_MAX >> (64 - 8 * each->size)) {
            gso_js_number(each->name, (double)value);
        }
    }
    gso_js_end();
}

WGPUBool wgpuAdapterHasFeature(WGPUAdapter adapter, WGPUFeatureName feature) {
    void *features = gso_js_get(adapter, "features");
    gso_js_name(NEXT, gso_js_feature(feature));
    bool has = gso_js_ask(features, "has");
    gso_js_release(features);
    return has;
}

/* wgpuDeviceDestroy cancels this, so a loss that the browser reports has another cause. */
static void finish_loss(const gso_future *future, gso_outcome outcome) {
    const WGPUDeviceLostCallbackInfo *info = &future->lost;
    gso_js_release(outcome.value);
    if (info->callback) {
        info->callback(&future->losing,
                       outcome.end == GSO_CANCELLED ? WGPUDeviceLostReason_Destroyed
                                                    : WGPUDeviceLostReason_Unknown,
                       outcome.message, info->userdata1, info->userdata2);
    }
}

static void finish_device(const gso_future *future, gso_outcome outcome) {
    static const WGPURequestDeviceStatus statuses[] = {
        [GSO_FULFILLED] = WGPURequestDeviceStatus_Success,
        [GSO_REJECTED] = WGPURequestDeviceStatus_Error,
        [GSO_CANCELLED] = WGPURequestDeviceStatus_CallbackCancelled,
    };
    WGPUDevice device = outcome.value;
    if (device) {
        gso_js_follow_device(device);
        gso_await_promise(gso_js_get(device, "lost"),
                          (gso_future){finish_loss, .lost = future->lost, .errors = future->errors,
                                       .losing = device});
    }
    const WGPURequestDeviceCallbackInfo *info = &future->device;
    info->callback(statuses[outcome.end], device, outcome.message, info->userdata1,
                   info->userdata2);
}

WGPUFuture wgpuAdapterRequestDevice(WGPUAdapter adapter, const WGPUDeviceDescriptor *descriptor,
                                    WGPURequestDeviceCallbackInfo callbackInfo) {
    const WGPUDeviceDescriptor *wanted = descriptor ? descriptor : &(WGPUDeviceDescriptor){0};
    gso_js_descriptor(wanted->label);
    gso_js_array("requiredFeatures");
    for (size_t i = 0; i < wanted->requiredFeatureCount; i++) {
        gso_js_name(NEXT, gso_js_feature(wanted->requiredFeatures[i]));
    }
    gso_js_end();
    if (wanted->requiredLimits) {
        add_limits(wanted->requiredLimits);
    }
    return gso_await_promise(gso_js_create(adapter, "requestDevice"),
                             (gso_future){finish_device, .device = callbackInfo,
                                          .lost = wanted->deviceLostCallbackInfo,
                                          .errors = wanted->uncapturedErrorCallbackInfo});
}

void wgpuDeviceDestroy(WGPUDevice device) {
    gso_js_call(device, "destroy");
    gso_forget_device(device);
}

void wgpuDeviceRelease(WGPUDevice device) {
    gso_forget_device(device);
    gso_js_release(device);
}

void wgpuDevicePushErrorScope(WGPUDevice device, WGPUErrorFilter filter) {
    gso_js_name(NEXT, gso_js_error_filter(filter));
    gso_js_call(device, "pushErrorScope");
}

static void finish_scope(const gso_future *future, gso_outcome outcome) {
    static const WGPUPopErrorScopeStatus statuses[] = {
        [GSO_FULFILLED] = WGPUPopErrorScopeStatus_Success,
        [GSO_REJECTED] = WGPUPopErrorScopeStatus_Error,
        [GSO_CANCELLED] = WGPUPopErrorScopeStatus_CallbackCancelled,
    };
    WGPUErrorType type = outcome.value ? gso_js_error_type(outcome.value) : WGPUErrorType_NoError;
    gso_js_release(outcome.value);
    const WGPUPopErrorScopeCallbackInfo *info = &future->scope;
    info->callback(statuses[outcome.end], type, outcome.message, info->userdata1, info->userdata2);
}

WGPUFuture wgpuDevicePopErrorScope(WGPUDevice device, WGPUPopErrorScopeCallbackInfo callbackInfo) {
    return gso_await_promise(gso_js_make(device, "popErrorScope"),
                             (gso_future){finish_scope, .scope = callbackInfo});
}

WGPUQueue wgpuDeviceGetQueue(WGPUDevice device) {
    return gso_js_get(device, "queue");
}

void wgpuQueueSubmit(WGPUQueue queue, size_t commandCount, const WGPUCommandBuffer *commands) {
    gso_js_array(NEXT);
    for (size_t i = 0; i < commandCount; i++) {
        gso_js_handle(NEXT, commands[i]);
    }
    gso_js_end();
    gso_js_call(queue, "submit");
}

void wgpuQueueWriteBuffer(WGPUQueue queue, WGPUBuffer buffer, uint64_t bufferOffset,
                          const void *data, size_t size) {
    gso_js_handle(NEXT, buffer);
    gso_js_size(NEXT, bufferOffset);
    gso_js_bytes(NEXT, data, size);
    gso_js_call(queue, "writeBuffer");
}

static void finish_work(const gso_future *future, gso_outcome outcome) {
    static const WGPUQueueWorkDoneStatus statuses[] = {
        [GSO_FULFILLED] = WGPUQueueWorkDoneStatus_Success,
        [GSO_REJECTED] = WGPUQueueWorkDoneStatus_Error,
        [GSO_CANCELLED] = WGPUQueueWorkDoneStatus_CallbackCancelled,
    };
    const WGPUQueueWorkDoneCallbackInfo *info = &future->work;
    info->callback(statuses[outcome.end], outcome.message, info->userdata1, info->userdata2);
}

WGPUFuture wgpuQueueOnSubmittedWorkDone(WGPUQueue queue,
                                        WGPUQueueWorkDoneCallbackInfo callbackInfo) {
    return gso_await_promise(gso_js_make(queue, "onSubmittedWorkDone"),
                             (gso_future){finish_work, .work = callbackInfo});
}

GSO_DEFINE_RELEASE(Adapter, adapter)
GSO_DEFINE_RELEASE(Queue, queue)
