/* A DXGI whose monitor has HDR. Its swap chains are real, and are read as they are presented. */
#include "color_modes.h"
#include "d3d11_layer.h"

#include <dxgi1_6.h>
#include <gesso/native_d3d11.h>
#include <string.h>

typedef HRESULT STDMETHODCALLTYPE interface_query(void *object, REFIID id, void **found);
typedef HRESULT STDMETHODCALLTYPE presenter(IDXGISwapChain1 *chain, UINT interval, UINT flags);
typedef HRESULT STDMETHODCALLTYPE describer(IDXGIOutput6 *output, DXGI_OUTPUT_DESC1 *desc);

static HWND window;
static bool offers, refuses_color_space;
static interface_query *real_query;
static presenter *real_present;
static describer *real_describe;

static struct {
    DXGI_FORMAT format;
    DXGI_COLOR_SPACE_TYPE color_space, next_color_space;
    uint8_t texel[8];
} shown;

static HRESULT STDMETHODCALLTYPE describe(IDXGIOutput6 *output, DXGI_OUTPUT_DESC1 *desc) {
    HRESULT result = real_describe(output, desc);
    desc->BitsPerColor = offers ? 10 : 8;
    desc->ColorSpace = offers ? DXGI_COLOR_SPACE_RGB_FULL_G2084_NONE_P2020
                              : DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709;
    desc->MinLuminance = 0.5F;
    desc->MaxLuminance = 1000;
    desc->MaxFullFrameLuminance = 400;
    return result;
}

static HRESULT STDMETHODCALLTYPE set_color_space(IDXGISwapChain3 *chain,
                                                 DXGI_COLOR_SPACE_TYPE space) {
    (void)chain;
    shown.next_color_space = space;
    return refuses_color_space ? E_INVALIDARG : S_OK;
}

static ULONG STDMETHODCALLTYPE release_nothing(IDXGISwapChain3 *chain) {
    (void)chain;
    return 1;
}

static HRESULT STDMETHODCALLTYPE query_chain(void *chain, REFIID id, void **found) {
    static IDXGISwapChain3Vtbl methods = {.Release = release_nothing,
                                          .SetColorSpace1 = set_color_space};
    static IDXGISwapChain3 newer = {&methods};
    if (!offers || !IsEqualIID(id, &IID_IDXGISwapChain3)) {
        return real_query(chain, id, found);
    }
    *found = &newer;
    return S_OK;
}

static void read_image(IDXGISwapChain1 *chain) {
    ID3D11DeviceContext *context = NULL;
    ID3D11Texture2D *image = NULL;
    ID3D11Texture2D *copy = NULL;
    D3D11_TEXTURE2D_DESC desc;
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11Device_GetImmediateContext(gesso_d3d11_get_device(), &context);
    IDXGISwapChain1_GetBuffer(chain, 0, &IID_ID3D11Texture2D, (void **)&image);
    ID3D11Texture2D_GetDesc(image, &desc);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    desc.BindFlags = desc.MiscFlags = 0;
    REQUIRE(SUCCEEDED(ID3D11Device_CreateTexture2D(gesso_d3d11_get_device(), &desc, NULL, &copy)));
    ID3D11DeviceContext_CopyResource(context, (ID3D11Resource *)copy, (ID3D11Resource *)image);
    REQUIRE(SUCCEEDED(
        ID3D11DeviceContext_Map(context, (ID3D11Resource *)copy, 0, D3D11_MAP_READ, 0, &mapped)));
    shown.format = desc.Format;
    memcpy(shown.texel, mapped.pData, sizeof shown.texel);
    ID3D11DeviceContext_Unmap(context, (ID3D11Resource *)copy, 0);
    ID3D11Texture2D_Release(copy);
    ID3D11Texture2D_Release(image);
    ID3D11DeviceContext_Release(context);
}

/* Each case presents once to each swap chain. */
static HRESULT STDMETHODCALLTYPE present(IDXGISwapChain1 *chain, UINT interval, UINT flags) {
    HWND target = NULL;
    IDXGISwapChain1_GetHwnd(chain, &target);
    if (target == window) {
        read_image(chain);
        shown.color_space = shown.next_color_space;
        shown.next_color_space = DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709;
    }
    return real_present(chain, interval, flags);
}

/* All objects of a kind share their methods, so this replaces those of one of each, for good. */
static void replace_methods(void) {
    IDXGIDevice *device = NULL;
    IDXGIAdapter *adapter = NULL;
    IDXGIOutput *output = NULL;
    IDXGIOutput6 *newer = NULL;
    IDXGIFactory2 *factory = NULL;
    IDXGISwapChain1 *chain = NULL;
    const DXGI_SWAP_CHAIN_DESC1 desc = {.Format = DXGI_FORMAT_R8G8B8A8_UNORM,
                                        .SampleDesc.Count = 1,
                                        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                        .BufferCount = 1};
    ID3D11Device_QueryInterface(gesso_d3d11_get_device(), &IID_IDXGIDevice, (void **)&device);
    IDXGIDevice_GetAdapter(device, &adapter);
    IDXGIAdapter_GetParent(adapter, &IID_IDXGIFactory2, (void **)&factory);
    REQUIRE(SUCCEEDED(IDXGIAdapter_EnumOutputs(adapter, 0, &output)) &&
            SUCCEEDED(IDXGIOutput_QueryInterface(output, &IID_IDXGIOutput6, (void **)&newer)) &&
            SUCCEEDED(IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)device, window,
                                                           &desc, NULL, NULL, &chain)));
    real_describe = (describer *)replace_method(&newer->lpVtbl->GetDesc1, (method *)describe);
    real_present = (presenter *)replace_method(&chain->lpVtbl->Present, (method *)present);
    real_query =
        (interface_query *)replace_method(&chain->lpVtbl->QueryInterface, (method *)query_chain);
    void *const objects[] = {chain, newer, output, factory, adapter, device};
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        IUnknown_Release((IUnknown *)objects[i]);
    }
}

gesso_surface_desc start_with_window(void) {
    start_device((gesso_desc){.display.kind = GESSO_DISPLAY_WIN32});
    DestroyWindow(window);
    window = CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 12 * SIDE, SIDE, SIDE, NULL, NULL,
                             NULL, NULL);
    ShowWindow(window, SW_SHOWNOACTIVATE);
    if (!real_describe) {
        replace_methods();
    }
    shown.next_color_space = DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709;
    return (gesso_surface_desc){.window = (uintptr_t)window, .width = SIDE, .height = SIDE};
}

void pretend_hdr(bool offered) {
    offers = offered;
}

gesso_color_mode mode_of_driver(void) {
    static const struct {
        DXGI_FORMAT format;
        DXGI_COLOR_SPACE_TYPE space;
    } modes[] = {{DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709},
                 {DXGI_FORMAT_R10G10B10A2_UNORM, DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709},
                 {DXGI_FORMAT_R10G10B10A2_UNORM, DXGI_COLOR_SPACE_RGB_FULL_G2084_NONE_P2020},
                 {DXGI_FORMAT_R16G16B16A16_FLOAT, DXGI_COLOR_SPACE_RGB_FULL_G10_NONE_P709}};
    gesso_color_mode mode = 0;
    while (mode < GESSO_COLOR_MODE_COUNT &&
           (modes[mode].format != shown.format || modes[mode].space != shown.color_space)) {
        mode++;
    }
    return mode;
}

/* The swap chain has the surface's own format, so it must hold the very same bits. */
void expect_shown(gesso_surface surface, rgba color) {
    (void)color;
    uint8_t texel[8];
    size_t size = gesso_format_size(format_of_surface(surface), 1, 1, 1);
    gesso_texture_read(
        gesso_surface_texture(surface),
        &(gesso_read_desc){.region = {.width = 1, .height = 1}, .output = {texel, size}});
    EXPECT_BYTES(shown.texel, texel, size);
}

CASE_WITHOUT_DEVICE(color_modes, scrgb_keeps_values_outside_0_to_1_for_a_monitor_of_known_nits) {
    static const uint16_t halves[] = {0x4A40, 0xB400, 0x3800}; /* 12.5, -0.25 and 0.5 */
    gesso_surface_desc desc = start_with_window();
    pretend_hdr(true);
    desc.color_mode = GESSO_COLOR_MODE_SCRGB;
    gesso_surface surface = gesso_surface_create(&desc);
    show_color(surface, (gesso_color){12.5F, -0.25F, 0.5F, 1});
    EXPECT_BYTES(shown.texel, halves, sizeof halves);
    gesso_surface_features features = gesso_surface_query(surface);
    EXPECT(features.min_nits == 0.5F && features.max_nits == 1000 &&
           features.max_full_frame_nits == 400);
    pretend_hdr(false);
}

CASE_WITHOUT_DEVICE(color_modes, a_refused_colour_space_leaves_the_window_usable) {
    gesso_surface_desc desc = start_with_window();
    gesso_surface surface = gesso_surface_create(&desc);
    pretend_hdr(true);
    refuses_color_space = true;
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "colour space",
                   gesso_surface_set_color_mode(surface, GESSO_COLOR_MODE_HDR10));
    refuses_color_space = false;
    pretend_hdr(false);
    show_color(surface, color_of(GREEN));
    EXPECT_EQ(shown.format, DXGI_FORMAT_R8G8B8A8_UNORM);
    EXPECT_BYTES(shown.texel, ((uint8_t[]){0, 255, 0, 255}), 4);
}
