#include "d3d/dxgi/adapters.h"

#include "common/base/error.h"
#include "common/base/memory.h"
#include "os/os.h"

#include <dxgi1_6.h>

/* WARP lacks the software flag when it is the one that drives the display, and lavapipe always. */
enum { WARP_VENDOR = 0x1414, WARP_DEVICE = 0x8C, LAVAPIPE_VENDOR = 0x10005 };

typedef HRESULT WINAPI create_factory(const IID *id, void **factory);

IDXGIFactory2 *gso_dxgi_create_factory(void) {
    HMODULE library = gso_load_system_library(L"dxgi.dll");
    gso_function *create = library ? gso_library_function(library, "CreateDXGIFactory1") : NULL;
    if (!create) {
        gso_report(GESSO_ERROR_NO_DEVICE, "there is no Direct3D driver: cannot load dxgi.dll");
        return NULL;
    }
    void *factory = NULL;
    HRESULT result = ((create_factory *)create)(&IID_IDXGIFactory2, &factory);
    if (FAILED(result)) {
        gso_report(GESSO_ERROR_NO_DEVICE,
                   "there is no Direct3D driver: DXGI 1.2 does not start (HRESULT 0x%08lX); "
                   "under Wine it needs a display, even to draw offscreen",
                   (unsigned long)result);
        return NULL;
    }
    return factory;
}

IDXGIAdapter1 *gso_dxgi_adapter(IDXGIFactory2 *factory, UINT index) {
    IDXGIAdapter1 *adapter = NULL;
    IDXGIFactory6 *ranking = gso_com_query(factory, &IID_IDXGIFactory6);
    HRESULT result = ranking ? IDXGIFactory6_EnumAdapterByGpuPreference(
                                   ranking, index, DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE,
                                   &IID_IDXGIAdapter1, (void **)&adapter)
                             : IDXGIFactory2_EnumAdapters1(factory, index, &adapter);
    gso_com_release(ranking);
    return SUCCEEDED(result) ? adapter : NULL;
}

/* An adapter that shares the processor's memory has none that is not local. */
static gesso_adapter_kind kind_of_hardware(IDXGIAdapter1 *adapter) {
    DXGI_QUERY_VIDEO_MEMORY_INFO memory = {0};
    IDXGIAdapter3 *newer = gso_com_query(adapter, &IID_IDXGIAdapter3);
    bool known = newer && SUCCEEDED(IDXGIAdapter3_QueryVideoMemoryInfo(
                              newer, 0, DXGI_MEMORY_SEGMENT_GROUP_NON_LOCAL, &memory));
    gso_com_release(newer);
    if (!known) {
        return GESSO_ADAPTER_UNKNOWN;
    }
    return memory.Budget > 0 ? GESSO_ADAPTER_DISCRETE : GESSO_ADAPTER_INTEGRATED;
}

gesso_adapter gso_dxgi_describe(IDXGIAdapter1 *adapter) {
    DXGI_ADAPTER_DESC1 desc = {0};
    IDXGIAdapter1_GetDesc1(adapter, &desc);
    bool software = (desc.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) || desc.VendorId == LAVAPIPE_VENDOR ||
                    (desc.VendorId == WARP_VENDOR && desc.DeviceId == WARP_DEVICE);
    gesso_adapter described = {.kind =
                                   software ? GESSO_ADAPTER_SOFTWARE : kind_of_hardware(adapter)};
    WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, described.name,
                        GESSO_ADAPTER_NAME_BYTES - 1, NULL, NULL);
    return described;
}

static bool describe_monitor(IDXGIAdapter1 *adapter, HMONITOR monitor, DXGI_OUTPUT_DESC1 *desc) {
    IDXGIOutput *output = NULL;
    bool found = false;
    for (UINT i = 0; !found && SUCCEEDED(IDXGIAdapter1_EnumOutputs(adapter, i, &output)); i++) {
        IDXGIOutput6 *newer = gso_com_query(output, &IID_IDXGIOutput6);
        found = newer && SUCCEEDED(IDXGIOutput6_GetDesc1(newer, desc)) && desc->Monitor == monitor;
        gso_com_release(newer);
        gso_com_release(output);
    }
    return found;
}

/*
 * A factory knows the monitors as they were when it was made, so this takes a new one. On a laptop
 * the monitor can be on another adapter than the one that draws.
 */
bool gso_dxgi_query_monitor(HWND window, gesso_surface_features *features) {
    IDXGIFactory2 *factory = gso_dxgi_create_factory();
    if (!factory) {
        return false;
    }
    HMONITOR monitor = MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST);
    DXGI_OUTPUT_DESC1 desc;
    IDXGIAdapter1 *adapter = NULL;
    bool found = false;
    for (UINT i = 0; !found && SUCCEEDED(IDXGIFactory2_EnumAdapters1(factory, i, &adapter)); i++) {
        found = describe_monitor(adapter, monitor, &desc);
        gso_com_release(adapter);
    }
    gso_com_release(factory);
    if (found) {
        bool hdr = desc.ColorSpace == DXGI_COLOR_SPACE_RGB_FULL_G2084_NONE_P2020;
        features->modes[GESSO_COLOR_MODE_10_BIT] = desc.BitsPerColor >= 10;
        features->modes[GESSO_COLOR_MODE_HDR10] = hdr;
        features->modes[GESSO_COLOR_MODE_SCRGB] = hdr;
        features->min_nits = desc.MinLuminance;
        features->max_nits = desc.MaxLuminance;
        features->max_full_frame_nits = desc.MaxFullFrameLuminance;
    }
    return true;
}

bool gso_dxgi_is_lavapipe(IDXGIAdapter1 *adapter) {
    DXGI_ADAPTER_DESC1 desc = {0};
    IDXGIAdapter1_GetDesc1(adapter, &desc);
    return desc.VendorId == LAVAPIPE_VENDOR;
}

size_t gso_dxgi_memory(IDXGIAdapter1 *adapter) {
    DXGI_ADAPTER_DESC1 desc = {0};
    IDXGIAdapter1_GetDesc1(adapter, &desc);
    return GSO_MAX(desc.DedicatedVideoMemory, desc.SharedSystemMemory);
}
