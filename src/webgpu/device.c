/* Making the device, with the optional features that Gesso has a use for. */
#include "bindings.h"
#include "cache.h"

enum { MESSAGE_BYTES = 256 };

static const WGPUFeatureName wanted_features[] = {
    WGPUFeatureName_ClipDistances,           WGPUFeatureName_Depth32FloatStencil8,
    WGPUFeatureName_DepthClipControl,        WGPUFeatureName_DualSourceBlending,
    WGPUFeatureName_Float32Blendable,        WGPUFeatureName_Float32Filterable,
    WGPUFeatureName_IndirectFirstInstance,   WGPUFeatureName_PrimitiveIndex,
    WGPUFeatureName_RG11B10UfloatRenderable, WGPUFeatureName_TextureComponentSwizzle,
    WGPUFeatureName_TextureCompressionASTC,  WGPUFeatureName_TextureCompressionASTCSliced3D,
    WGPUFeatureName_TextureCompressionBC,    WGPUFeatureName_TextureCompressionBCSliced3D,
    WGPUFeatureName_TextureCompressionETC2,  WGPUFeatureName_TextureFormatsTier1,
    WGPUFeatureName_TextureFormatsTier2,     WGPUFeatureName_TimestampQuery,
};

typedef struct request {
    bool done;
    char message[MESSAGE_BYTES];
} request;

static void take_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                        void *user, void *unused) {
    (void)unused;
    request *asked = user;
    asked->done = true;
    gso_wgpu_copy_text(asked->message, sizeof asked->message, message);
    gso_wgpu.device = status == WGPURequestDeviceStatus_Success ? device : NULL;
}

/* Programs can count on float depth with stencil elsewhere, so even the least device has that. */
static size_t choose_features(bool minimum_caps, WGPUFeatureName *chosen) {
    size_t count = 0;
    for (size_t i = 0; i < GSO_COUNT_OF(wanted_features); i++) {
        bool allowed = !minimum_caps || wanted_features[i] == WGPUFeatureName_Depth32FloatStencil8;
        if (allowed && wgpuAdapterHasFeature(gso_wgpu.adapter, wanted_features[i])) {
            chosen[count++] = wanted_features[i];
            gso_wgpu.features |= 1U << wanted_features[i];
        }
    }
    return count;
}

/* A device that asks for nothing gets just what WebGPU guarantees. */
static bool request_device(bool minimum_caps) {
    WGPUFeatureName features[GSO_COUNT_OF(wanted_features)];
    WGPULimits limits = {0};
    WGPUDeviceDescriptor desc = {.label = gso_wgpu_text("gesso"), .requiredFeatures = features};
    gso_wgpu.features = 0;
    desc.requiredFeatureCount = choose_features(minimum_caps, features);
    if (!minimum_caps && wgpuAdapterGetLimits(gso_wgpu.adapter, &limits) == WGPUStatus_Success) {
        desc.requiredLimits = &limits;
    }
    gso_wgpu_listen(&desc);

    request asked = {0};
    const WGPURequestDeviceCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowProcessEvents, .callback = take_device, .userdata1 = &asked};
    gso_wgpu_await(wgpuAdapterRequestDevice(gso_wgpu.adapter, &desc, callback), &asked.done);
    return gso_wgpu.device ||
           gso_fail(GESSO_ERROR_NO_DEVICE, "WebGPU could not make a device: %s", asked.message);
}

bool gso_create_api_device(const gesso_desc *desc, gso_device_info *info) {
    gso_wgpu.devices_made++;
    gso_wgpu.debug = desc->debug;
    if (!request_device(desc->minimum_caps)) {
        return false;
    }
    gso_wgpu.queue = wgpuDeviceGetQueue(gso_wgpu.device);
    gso_wgpu_find_driver_quirks(gso_wgpu.adapter);
    gso_wgpu_describe_device(info);
    if (!gso_wgpu_start_queries()) {
        gso_destroy_api_device();
        return false;
    }
    return true;
}

void gso_destroy_api_device(void) {
    gso_wgpu_stop_submissions();
    gso_wgpu_stop_groups();
    gso_wgpu_stop_queries();
    gso_wgpu_stop_buffers();
    gso_wgpu_stop_cache();
    gso_wgpu_stop_bind_groups();
    gso_wgpu_stop_programs();
    wgpuQueueRelease(gso_wgpu.queue);
    wgpuDeviceDestroy(gso_wgpu.device);
    wgpuDeviceRelease(gso_wgpu.device);
    gso_wgpu.queue = NULL;
    gso_wgpu.device = NULL;
}
