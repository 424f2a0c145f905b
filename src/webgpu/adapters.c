/* The instance and its adapters. WebGPU lists none, so each kind is asked for in turn. */
#include "internal.h"

#include <stdio.h>

const char gso_backend_name[] = "webgpu";

gso_wgpu_context gso_wgpu;

static const WGPURequestAdapterOptions wishes[] = {
    {.featureLevel = WGPUFeatureLevel_Core, .powerPreference = WGPUPowerPreference_HighPerformance},
    {.featureLevel = WGPUFeatureLevel_Core, .powerPreference = WGPUPowerPreference_LowPower},
    {.featureLevel = WGPUFeatureLevel_Core, .forceFallbackAdapter = true},
};

static WGPUAdapter adapters[GSO_COUNT_OF(wishes)];

typedef struct request {
    bool done;
    WGPUAdapter adapter;
} request;

void gso_wgpu_copy_text(char *to, size_t room, WGPUStringView text) {
    size_t length = text.length == WGPU_STRLEN ? room : GSO_MIN(text.length, room);
    snprintf(to, room, "%.*s", (int)length, text.data && length ? text.data : "");
}

void gso_wgpu_await(WGPUFuture future, const bool *done) {
    while (!*done) {
        gso_wait_for_future(gso_wgpu.instance, future);
    }
}

static void take_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                         WGPUStringView message, void *asked, void *unused) {
    (void)message;
    (void)unused;
    *(request *)asked =
        (request){true, status == WGPURequestAdapterStatus_Success ? adapter : NULL};
}

static WGPUAdapter request_adapter(const WGPURequestAdapterOptions *wish) {
    request asked = {0};
    const WGPURequestAdapterCallbackInfo callback = {
        .mode = WGPUCallbackMode_AllowProcessEvents, .callback = take_adapter, .userdata1 = &asked};
    gso_wgpu_await(wgpuInstanceRequestAdapter(gso_wgpu.instance, wish, callback), &asked.done);
    return asked.adapter;
}

static gesso_adapter_kind kind_of(WGPUAdapterType type) {
    switch (type) {
    case WGPUAdapterType_DiscreteGPU:
        return GESSO_ADAPTER_DISCRETE;
    case WGPUAdapterType_IntegratedGPU:
        return GESSO_ADAPTER_INTEGRATED;
    case WGPUAdapterType_CPU:
        return GESSO_ADAPTER_SOFTWARE;
    default:
        return GESSO_ADAPTER_UNKNOWN;
    }
}

/* False for Dawn's last resort, which takes every call and draws nothing. */
static bool describe(WGPUAdapter adapter, gesso_adapter *described) {
    WGPUAdapterInfo info = {0};
    if (wgpuAdapterGetInfo(adapter, &info) != WGPUStatus_Success) {
        return false;
    }
    /* A browser withholds some of these, or all. */
    const WGPUStringView names[] = {info.device, info.description, info.architecture, info.vendor,
                                    gso_wgpu_text("WebGPU")};
    *described = (gesso_adapter){.kind = kind_of(info.adapterType)};
    for (size_t i = 0; !described->name[0]; i++) {
        gso_wgpu_copy_text(described->name, sizeof described->name, names[i]);
    }
    bool draws = info.backendType != WGPUBackendType_Null;
    wgpuAdapterInfoFreeMembers(info);
    return draws;
}

static bool is_listed(const gso_adapter_list *list, const gesso_adapter *adapter) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->adapters[i].name, adapter->name) == 0) {
            return true;
        }
    }
    return false;
}

static void list_adapters(gso_adapter_list *list) {
    for (size_t i = 0; i < GSO_COUNT_OF(wishes); i++) {
        WGPUAdapter adapter = request_adapter(&wishes[i]);
        gesso_adapter *described = &list->adapters[list->count];
        bool draws = adapter && describe(adapter, described);
        if (draws && !is_listed(list, described)) {
            adapters[list->count++] = adapter;
        } else if (adapter) {
            wgpuAdapterRelease(adapter);
        }
        /* If that is the fastest, there is no other kind. */
        if (draws && described->kind == GESSO_ADAPTER_SOFTWARE) {
            return;
        }
    }
}

bool gso_open_api(const gesso_desc *desc, gso_adapter_list *list) {
    static const WGPUInstanceFeatureName waits = WGPUInstanceFeatureName_TimedWaitAny;
    (void)desc;
    if (!gso_load_webgpu()) {
        return false;
    }
    gso_wgpu.instance = wgpuCreateInstance(
        &(WGPUInstanceDescriptor){.requiredFeatureCount = 1, .requiredFeatures = &waits});
    if (!gso_wgpu.instance) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "WebGPU could not make an instance");
    }
    list_adapters(list);
    if (list->count == 0) {
        gso_close_api();
        return gso_fail(GESSO_ERROR_NO_DEVICE, "WebGPU found no adapter that it can use");
    }
    return true;
}

void gso_close_api(void) {
    for (size_t i = 0; i < GSO_COUNT_OF(adapters) && adapters[i]; i++) {
        wgpuAdapterRelease(adapters[i]);
        adapters[i] = NULL;
    }
    wgpuInstanceRelease(gso_wgpu.instance);
    gso_wgpu.instance = NULL;
    gso_wgpu.adapter = NULL;
}

const char *gso_start_api_adapter(const gesso_desc *desc, size_t adapter) {
    (void)desc;
    gso_wgpu.adapter = adapters[adapter];
    return NULL;
}
