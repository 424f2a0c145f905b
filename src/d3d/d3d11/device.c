/* Loading Direct3D 11, and making the device. */
#include "internal.h"

#include "os/os.h"

const char gso_backend_name[] = "d3d11";

gso_d3d11_device gso_d3d11;

/* Only a device can tell if an adapter will do, so each has one until the choice is made. */
typedef struct candidate {
    IDXGIAdapter1 *adapter;
    gso_d3d11_device made;
} candidate;

static candidate candidates[GSO_MAX_ADAPTERS];

static void release_candidate(candidate *entry) {
    gso_com_release(entry->made.context);
    gso_com_release(entry->made.device);
    gso_com_release(entry->adapter);
    *entry = (candidate){0};
}

static void release_candidates(void) {
    for (size_t i = 0; i < GSO_MAX_ADAPTERS; i++) {
        release_candidate(&candidates[i]);
    }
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

static bool create_device(PFN_D3D11_CREATE_DEVICE create, candidate *entry, UINT level_count,
                          UINT flags) {
    ID3D11DeviceContext *context = NULL;
    if (FAILED(create((IDXGIAdapter *)entry->adapter, D3D_DRIVER_TYPE_UNKNOWN, NULL, flags,
                      levels + GSO_COUNT_OF(levels) - level_count, level_count, D3D11_SDK_VERSION,
                      &entry->made.device, &entry->made.level, &context))) {
        return false;
    }
    entry->made.context = gso_com_query(context, &IID_ID3D11DeviceContext1);
    gso_com_release(context);
    return true;
}

static bool try_adapter(PFN_D3D11_CREATE_DEVICE create, candidate *entry, const gesso_desc *desc) {
    UINT count = allowed_levels(desc);
    /* The debug layer is an optional part of Windows, so go on without it. */
    bool created =
        (desc->debug && create_device(create, entry, count, D3D11_CREATE_DEVICE_DEBUG)) ||
        create_device(create, entry, count, 0);
    return created && entry->made.context;
}

static void take_options(void) {
    D3D11_FEATURE_DATA_D3D11_OPTIONS options = {0};
    ID3D11Device_CheckFeatureSupport(gso_d3d11.device, D3D11_FEATURE_D3D11_OPTIONS, &options,
                                     sizeof options);
    gso_d3d11.binds_constant_spans = options.ConstantBufferOffsetting &&
                                     options.ConstantBufferPartialUpdate &&
                                     options.MapNoOverwriteOnDynamicConstantBuffer;
    gso_d3d11.appends_to_storage = options.MapNoOverwriteOnDynamicBufferSRV;
}

static gesso_adapter describe(const candidate *entry) {
    gesso_adapter adapter = gso_dxgi_describe(entry->adapter);
    D3D11_FEATURE_DATA_D3D11_OPTIONS2 options = {0};
    if (adapter.kind == GESSO_ADAPTER_UNKNOWN &&
        SUCCEEDED(ID3D11Device_CheckFeatureSupport(entry->made.device, D3D11_FEATURE_D3D11_OPTIONS2,
                                                   &options, sizeof options))) {
        adapter.kind =
            options.UnifiedMemoryArchitecture ? GESSO_ADAPTER_INTEGRATED : GESSO_ADAPTER_DISCRETE;
    }
    return adapter;
}

static bool list_adapters(const gesso_desc *desc, gesso_adapter *adapters, size_t *count) {
    HMODULE library = gso_load_system_library(L"d3d11.dll");
    gso_function *create = library ? gso_library_function(library, "D3D11CreateDevice") : NULL;
    if (!create) {
        return gso_fail(GESSO_ERROR_NO_DEVICE,
                        "there is no Direct3D driver: cannot load d3d11.dll");
    }
    *count = 0;
    for (UINT index = 0; *count < GSO_MAX_ADAPTERS; index++) {
        candidate *entry = &candidates[*count];
        entry->adapter = gso_dxgi_adapter(gso_d3d11.factory, index);
        if (!entry->adapter) {
            break;
        }
        if (try_adapter((PFN_D3D11_CREATE_DEVICE)create, entry, desc)) {
            adapters[(*count)++] = describe(entry);
        } else {
            release_candidate(entry);
        }
    }
    return *count > 0 ||
           gso_fail(GESSO_ERROR_NO_DEVICE,
                    "no adapter has a driver for Direct3D 11.1 at feature level 10_0 or above; "
                    "under Wine it needs a display, even to draw offscreen");
}

bool gso_open_api(const gesso_desc *desc, gesso_adapter adapters[GSO_MAX_ADAPTERS], size_t *count) {
    if (desc->display.kind != GESSO_DISPLAY_NONE && desc->display.kind != GESSO_DISPLAY_WIN32) {
        return gso_fail(GESSO_ERROR_DISPLAY, "Direct3D can only draw to a Win32 display");
    }
    gso_d3d11.factory = gso_dxgi_create_factory();
    if (!gso_d3d11.factory || !list_adapters(desc, adapters, count)) {
        gso_close_api();
        return false;
    }
    return true;
}

void gso_close_api(void) {
    release_candidates();
    gso_com_release(gso_d3d11.factory);
    gso_d3d11.factory = NULL;
}

bool gso_create_api_device(const gesso_desc *desc, size_t adapter, gso_device_info *info) {
    candidate *chosen = &candidates[adapter];
    info->caps.adapter = describe(chosen);
    chosen->made.factory = gso_d3d11.factory;
    gso_d3d11 = chosen->made;
    chosen->made = (gso_d3d11_device){0};
    gso_d3d11_find_quirks(chosen->adapter);
    if (!desc->minimum_caps) {
        take_options();
    }
    gso_d3d11_describe_device(chosen->adapter, desc->minimum_caps, info);
    release_candidates();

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
    gso_com_release(gso_d3d11.context);
    gso_com_release(gso_d3d11.device);
    gso_d3d11 = (gso_d3d11_device){.factory = gso_d3d11.factory};
}
