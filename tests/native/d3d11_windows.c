/* Swap chains: windows that change, and DXGI calls that fail. */
#include "d3d11_layer.h"

#include <dxgi1_2.h>
#include <gesso/native_d3d11.h>

static HWND open_window(void) {
    HWND window = CreateWindowExW(WS_EX_TOPMOST, L"STATIC", L"", WS_POPUP | WS_VISIBLE, 0, 0, SIDE,
                                  SIDE, NULL, NULL, NULL, NULL);
    REQUIRE(window);
    return window;
}

static gesso_surface create_surface(HWND window) {
    return gesso_surface_create(
        &(gesso_surface_desc){.window = (uintptr_t)window, .width = SIDE, .height = SIDE});
}

static void draw_left_half(gesso_texture target, rgba color) {
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, LEFT_HALF, color);
    gesso_pass_end(pass);
}

static bool show(gesso_surface surface) {
    draw_left_half(gesso_surface_texture(surface), RED);
    return gesso_frame_end();
}

CASE_WITH(d3d11_windows, surface_outlives_changes_to_its_window,
          .display.kind = GESSO_DISPLAY_WIN32) {
    HWND window = open_window();
    gesso_surface surface = create_surface(window);
    EXPECT(show(surface));
    gesso_surface_destroy(surface);

    surface = create_surface(window);
    for (int side = SIDE; side < SIDE + 4; side++) {
        MoveWindow(window, 0, 0, side * 2, side, FALSE);
        EXPECT(gesso_surface_resize(surface, (uint32_t)side * 2, (uint32_t)side));
        gesso_surface_set_vsync(surface, side % 2);
        EXPECT(show(surface));
    }
    ShowWindow(window, SW_MINIMIZE);
    EXPECT(show(surface));
    DestroyWindow(window);
    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "exist", show(surface));
    gesso_surface_destroy(surface);
    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "window", create_surface(window).id);

    gesso_texture target = usual_target();
    draw_left_half(target, GREEN);
    EXPECT_ONLY(read_picture(target), LEFT_HALF, GREEN, NOTHING);
}

CASE_WITHOUT_DEVICE(d3d11_windows, other_displays_are_refused) {
    int connection = 0;
    gesso_desc desc = {.display = {GESSO_DISPLAY_X11, &connection}};
    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "Win32", gesso_init(&desc));
}

/* ---- Failures. A caller clears the stack on 64-bit Windows, so one method can replace any. ----
 */

static HRESULT refusal;

static HRESULT STDMETHODCALLTYPE refuse(void) {
    return refusal;
}

static IDXGIFactory2 *get_factory(void) {
    IDXGIDevice *device = NULL;
    IDXGIAdapter *adapter = NULL;
    IDXGIFactory2 *factory = NULL;
    ID3D11Device_QueryInterface(gesso_d3d11_get_device(), &IID_IDXGIDevice, (void **)&device);
    IDXGIDevice_GetAdapter(device, &adapter);
    IDXGIAdapter_GetParent(adapter, &IID_IDXGIFactory2, (void **)&factory);
    IDXGIAdapter_Release(adapter);
    IDXGIDevice_Release(device);
    IDXGIFactory2_Release(factory); /* Gesso still holds it */
    return factory;
}

static const IDXGIFactory2Vtbl *factory_methods;
static const IDXGISwapChain1Vtbl *chain_methods;
static method *real_create;

static HRESULT STDMETHODCALLTYPE create_and_note(IDXGIFactory2 *factory, IUnknown *device,
                                                 HWND window, const DXGI_SWAP_CHAIN_DESC1 *desc,
                                                 const DXGI_SWAP_CHAIN_FULLSCREEN_DESC *full_screen,
                                                 IDXGIOutput *output, IDXGISwapChain1 **chain) {
    replace_method(&factory_methods->CreateSwapChainForHwnd, real_create);
    HRESULT result = IDXGIFactory2_CreateSwapChainForHwnd(factory, device, window, desc,
                                                          full_screen, output, chain);
    REQUIRE(SUCCEEDED(result));
    chain_methods = (*chain)->lpVtbl;
    return result;
}

/* It also finds `chain_methods`. */
static gesso_surface create_noted_surface(HWND window) {
    factory_methods = get_factory()->lpVtbl;
    real_create =
        replace_method(&factory_methods->CreateSwapChainForHwnd, (method *)create_and_note);
    return create_surface(window);
}

CASE_WITH(d3d11_windows, refused_swap_chain_leaves_the_window_usable,
          .display.kind = GESSO_DISPLAY_WIN32) {
    HWND window = open_window();
    const void *entry = &get_factory()->lpVtbl->CreateSwapChainForHwnd;
    refusal = E_OUTOFMEMORY;
    method *real = replace_method(entry, (method *)refuse);
    EXPECT_REFUSED(GESSO_ERROR_MEMORY, "swap chain", create_surface(window).id);
    replace_method(entry, real);

    gesso_surface surface = create_noted_surface(window);
    EXPECT(gesso_surface_resize(surface, 2 * SIDE, SIDE));
    real = replace_method(&chain_methods->ResizeBuffers, (method *)refuse);
    EXPECT_REFUSED(GESSO_ERROR_MEMORY, "resize swap chain", show(surface));
    replace_method(&chain_methods->ResizeBuffers, real);
    EXPECT(show(surface));
    gesso_shutdown();
    DestroyWindow(window);
}

CASE_WITH(d3d11_windows, removal_shows_in_a_present_or_a_resize,
          .display.kind = GESSO_DISPLAY_WIN32) {
    HWND window = open_window();
    gesso_surface surface = create_noted_surface(window);
    const void *entries[] = {&chain_methods->Present, &chain_methods->ResizeBuffers};
    for (uint32_t i = 0; i < COUNT_OF(entries); i++) {
        note("call %u", i);
        EXPECT(gesso_surface_resize(surface, SIDE + 1 + i, SIDE));
        refusal = i ? DXGI_ERROR_DEVICE_RESET : DXGI_ERROR_DEVICE_REMOVED;
        method *real = replace_method(entries[i], (method *)refuse);
        EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "", show(surface));
        replace_method(entries[i], real);
        EXPECT(gesso_is_lost() && gesso_recover(ignore_lost_contents, NULL) && show(surface));
    }
    gesso_shutdown();
    DestroyWindow(window);
}

CASE_WITH(d3d11_windows, a_frame_that_is_dropped_is_shown_again,
          .display.kind = GESSO_DISPLAY_WIN32) {
    HWND window = open_window();
    gesso_surface surface = create_noted_surface(window);
    refusal = DXGI_STATUS_OCCLUDED;
    method *real = replace_method(&chain_methods->Present, (method *)refuse);
    EXPECT(show(surface) && gesso_surface_is_behind(surface));
    replace_method(&chain_methods->Present, real);
    EXPECT(gesso_frame_end() && !gesso_surface_is_behind(surface));
    gesso_shutdown();
    DestroyWindow(window);
}

CASE_WITHOUT_DEVICE(d3d11_windows, no_more_frames_queue_than_are_in_flight) {
    HWND window = open_window();
    for (uint32_t frames = 1; frames <= 2; frames++) {
        start_device((gesso_desc){.display.kind = GESSO_DISPLAY_WIN32, .frames_in_flight = frames});
        IDXGIDevice1 *device = NULL;
        UINT latency = 0;
        ID3D11Device_QueryInterface(gesso_d3d11_get_device(), &IID_IDXGIDevice1, (void **)&device);
        IDXGIDevice1_GetMaximumFrameLatency(device, &latency);
        IDXGIDevice1_Release(device);
        EXPECT_EQ(latency, frames);
        gesso_surface surface = create_surface(window);
        EXPECT(show(surface) && show(surface));
    }
    gesso_shutdown();
    DestroyWindow(window);
}
