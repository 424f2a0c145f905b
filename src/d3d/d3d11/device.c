/* Loading Direct3D 11, and making the device. */
#include "internal.h"

#include "os/os.h"

const char gso_backend_name[] = "d3d11";

gso_d3d11_device gso_d3d11;

static struct {
    PFN_D3D11_CREATE_DEVICE create_device;
    IDXGIAdapter1 *adapters[GSO_MAX_ADAPTERS];
    IDXGIAdapter1 *started;
} api;

static void release_device(void) {
    gso_com_release(gso_d3d11.context);
    gso_com_release(gso_d3d11.device);
    gso_d3d11 = (gso_d3d11_device){.factory = gso_d3d11.factory};
}

static const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_11_1, D3D_FEATURE_LEVEL_11_0,
                                           D3D_FEATURE_LEVEL_10_1, D3D_FEATURE_LEVEL_10_0};

/* How many of those, counted from the lowest, the device may have. */
static UINT allowed_levels(const gesso_desc *desc) {
    if (desc->feature_level == GESSO_FEATURE_LEVEL_BEST) {
        return desc->minimum_caps ? 1 : GSO_COUNT_OF(levels);
    }
    return 1 + (UINT)desc->feature_level - GESSO_FEATURE_LEVEL_10_0;
}

static bool create_device(UINT level_count, UINT flags) {
    ID3D11DeviceContext *context = NULL;
    if (FAILED(api.create_device((IDXGIAdapter *)api.started, D3D_DRIVER_TYPE_UNKNOWN, NULL, flags,
                                 levels + GSO_COUNT_OF(levels) - level_count, level_count,
                                 D3D11_SDK_VERSION, &gso_d3d11.device, &gso_d3d11.level,
                                 &context))) {
        return false;
    }
    gso_d3d11.context = gso_com_query(context, &IID_ID3D11DeviceContext1);
    gso_com_release(context);
    return true;
}

const char *gso_start_api_adapter(const gesso_desc *desc, size_t adapter) {
    UINT count = allowed_levels(desc);
    release_device();
    api.started = api.adapters[adapter];
    /* The debug layer is an optional part of Windows, so go on without it. */
    bool created =
        (desc->debug && create_device(count, D3D11_CREATE_DEVICE_DEBUG)) || create_device(count, 0);
    return created && gso_d3d11.context
               ? NULL
               : "has no driver for Direct3D 11.1 at feature level 10_0 or above";
}

static void take_options(void) {
    D3D11_FEATURE_DATA_D3D11_OPTIONS options = {0};
    ID3D11Device_CheckFeatureSupport(gso_d3d11.device, D3D11_FEATURE_D3D11_OPTIONS, &options,
                                     sizeof options);
    gso_d3d11.binds_constant_spans = options.ConstantBufferOffsetting &&
                                     options.ConstantBufferPartialUpdate &&
                                     options.MapNoOverwriteOnDynamicConstantBuffer;
    gso_d3d11.appends_to_storage = options.MapNoOverwriteOnDynamicBufferSRV;
    D3D11_FEATURE_DATA_D3D11_OPTIONS3 later = {0};
    ID3D11Device_CheckFeatureSupport(gso_d3d11.device, D3D11_FEATURE_D3D11_OPTIONS3, &later,
                                     sizeof later);
    gso_d3d11.writes_layers = later.VPAndRTArrayIndexFromAnyShaderFeedingRasterizer;
}

/* Windows would let three frames queue. */
static void limit_latency(uint32_t frames) {
    IDXGIDevice1 *device = gso_com_query(gso_d3d11.device, &IID_IDXGIDevice1);
    if (device) {
        IDXGIDevice1_SetMaximumFrameLatency(device, frames);
        gso_com_release(device);
    }
}

static bool list_adapters(gso_adapter_list *list) {
    HMODULE library = gso_load_system_library(L"d3d11.dll");
    api.create_device =
        (PFN_D3D11_CREATE_DEVICE)(library ? gso_library_function(library, "D3D11CreateDevice")
                                          : NULL);
    if (!api.create_device) {
        return gso_fail(GESSO_ERROR_NO_DEVICE,
                        "there is no Direct3D driver: cannot load d3d11.dll");
    }
    for (UINT index = 0; index < GSO_MAX_ADAPTERS; index++) {
        api.adapters[index] = gso_dxgi_adapter(gso_d3d11.factory, index);
        if (!api.adapters[index]) {
            break;
        }
        list->adapters[list->count++] = gso_dxgi_describe(api.adapters[index]);
    }
    return list->count > 0 || gso_fail(GESSO_ERROR_NO_DEVICE, "Direct3D has no adapter");
}

bool gso_open_api(const gesso_desc *desc, gso_adapter_list *list) {
    (void)desc;
    gso_d3d11.factory = gso_dxgi_create_factory();
    if (!gso_d3d11.factory || !list_adapters(list)) {
        gso_close_api();
        return false;
    }
    return true;
}

void gso_close_api(void) {
    release_device();
    for (size_t i = 0; i < GSO_MAX_ADAPTERS; i++) {
        gso_com_release(api.adapters[i]);
        api.adapters[i] = NULL;
    }
    gso_com_release(gso_d3d11.factory);
    gso_d3d11.factory = NULL;
}

bool gso_create_api_device(const gesso_desc *desc, gso_device_info *info) {
    gso_d3d11_find_quirks(api.started);
    if (!desc->minimum_caps) {
        take_options();
    }
    gso_d3d11_describe_device(api.started, desc->minimum_caps, info);
    limit_latency(desc->frames_in_flight);

    gso_d3d11_start_debug();
    if (!gso_d3d11_start_submissions() || !gso_d3d11_start_bindings()) {
        gso_destroy_api_device();
        return false;
    }
    return true;
}

void gso_destroy_api_device(void) {
    ID3D11DeviceContext1_ClearState(gso_d3d11.context);
    gso_d3d11_stop_bindings();
    gso_d3d11_stop_constants();
    gso_d3d11_forget_pipeline();
    gso_d3d11_stop_submissions();
    ID3D11DeviceContext1_Flush(gso_d3d11.context);
    gso_d3d11_stop_debug();
    release_device();
}
