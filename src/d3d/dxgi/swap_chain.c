#include "d3d/dxgi/swap_chain.h"

#include "common/base/error.h"
#include "common/base/memory.h"
#include "d3d/dxgi/com.h"

#include <dxgi1_5.h>

/* One on screen, one queued and one to draw to, so that a present without vsync does not wait. */
enum { IMAGE_COUNT = 3, LATENCY_LIMIT_MS = 100 };

static const struct {
    DXGI_FORMAT format;
    DXGI_COLOR_SPACE_TYPE color_space; /* 0 is sRGB's */
} MODES[GESSO_COLOR_MODE_COUNT] = {
    [GESSO_COLOR_MODE_8_BIT] = {.format = DXGI_FORMAT_R8G8B8A8_UNORM},
    [GESSO_COLOR_MODE_10_BIT] = {.format = DXGI_FORMAT_R10G10B10A2_UNORM},
    [GESSO_COLOR_MODE_HDR10] = {DXGI_FORMAT_R10G10B10A2_UNORM,
                                DXGI_COLOR_SPACE_RGB_FULL_G2084_NONE_P2020},
    [GESSO_COLOR_MODE_SCRGB] = {DXGI_FORMAT_R16G16B16A16_FLOAT,
                                DXGI_COLOR_SPACE_RGB_FULL_G10_NONE_P709},
};

/* Without this, a flip-model chain is held to the display's rate whatever a present asks. */
static UINT tearing_flag(IDXGIFactory2 *factory) {
    BOOL allowed = FALSE;
    IDXGIFactory5 *features = gso_com_query(factory, &IID_IDXGIFactory5);
    if (features) {
        IDXGIFactory5_CheckFeatureSupport(features, DXGI_FEATURE_PRESENT_ALLOW_TEARING, &allowed,
                                          sizeof allowed);
        gso_com_release(features);
    }
    return allowed ? DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING : 0;
}

static HRESULT create_with_best_effect(gso_swap_chain *chain, IDXGIFactory2 *factory,
                                       IUnknown *device, bool low_latency) {
    static const DXGI_SWAP_EFFECT effects[] = {
        DXGI_SWAP_EFFECT_FLIP_DISCARD, DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL, DXGI_SWAP_EFFECT_DISCARD};
    HRESULT result = E_FAIL;
    for (size_t i = 0; i < GSO_COUNT_OF(effects) && FAILED(result); i++) {
        bool flips = effects[i] != DXGI_SWAP_EFFECT_DISCARD;
        /* Only the newest kind is sure to come with Windows' waitable objects. */
        bool waitable = low_latency && effects[i] == DXGI_SWAP_EFFECT_FLIP_DISCARD;
        chain->flags = (flips ? tearing_flag(factory) : 0) |
                       (waitable ? DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT : 0);
        DXGI_SWAP_CHAIN_DESC1 desc = {.Width = chain->width,
                                      .Height = chain->height,
                                      .Format = MODES[chain->mode].format,
                                      .SampleDesc.Count = 1,
                                      .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                      .BufferCount = flips ? IMAGE_COUNT : 1,
                                      .Scaling = DXGI_SCALING_STRETCH,
                                      .SwapEffect = effects[i],
                                      .Flags = chain->flags};
        result = IDXGIFactory2_CreateSwapChainForHwnd(factory, device, (HWND)chain->window, &desc,
                                                      NULL, NULL, &chain->chain);
        /* The window has a swap chain already, and one of the older kind would fight it. */
        if (result == E_ACCESSDENIED) {
            break;
        }
    }
    return result;
}

/* The object starts signalled, for the first image. */
static void take_waitable_object(gso_swap_chain *chain) {
    IDXGISwapChain2 *newer = gso_com_query(chain->chain, &IID_IDXGISwapChain2);
    chain->has_room = newer ? IDXGISwapChain2_GetFrameLatencyWaitableObject(newer) : NULL;
    gso_com_release(newer);
    if (chain->has_room) {
        WaitForSingleObject(chain->has_room, 0);
    }
}

static bool set_color_space(const gso_swap_chain *chain) {
    DXGI_COLOR_SPACE_TYPE space = MODES[chain->mode].color_space;
    if (space == DXGI_COLOR_SPACE_RGB_FULL_G22_NONE_P709) {
        return true;
    }
    IDXGISwapChain3 *newer = gso_com_query(chain->chain, &IID_IDXGISwapChain3);
    HRESULT result = newer ? IDXGISwapChain3_SetColorSpace1(newer, space) : E_NOINTERFACE;
    gso_com_release(newer);
    return SUCCEEDED(result) ||
           gso_fail(GESSO_ERROR_UNSUPPORTED,
                    "the swap chain refuses the colour space of HDR (HRESULT 0x%08lX)",
                    (unsigned long)result);
}

bool gso_swap_chain_create(gso_swap_chain *chain, IDXGIFactory2 *factory, void *device,
                           bool low_latency) {
    uintptr_t window = chain->window;
    HRESULT result = create_with_best_effect(chain, factory, device, low_latency);
    if (result == E_ACCESSDENIED || result == DXGI_ERROR_INVALID_CALL ||
        result == DXGI_ERROR_NOT_CURRENTLY_AVAILABLE) {
        return gso_fail(GESSO_ERROR_DISPLAY,
                        "cannot draw to window 0x%llx, which may be in use (HRESULT 0x%08lX)",
                        (unsigned long long)window, (unsigned long)result);
    }
    if (!gso_com_check(result, "create a swap chain", NULL)) {
        return false;
    }
    if (chain->flags & DXGI_SWAP_CHAIN_FLAG_FRAME_LATENCY_WAITABLE_OBJECT) {
        take_waitable_object(chain);
    }
    /* The window and its keys are the program's. */
    IDXGIFactory2_MakeWindowAssociation(factory, (HWND)window,
                                        DXGI_MWA_NO_WINDOW_CHANGES | DXGI_MWA_NO_ALT_ENTER);
    return set_color_space(chain);
}

void gso_swap_chain_destroy(gso_swap_chain *chain) {
    if (chain->has_room) {
        CloseHandle(chain->has_room);
    }
    gso_com_release(chain->chain);
}

bool gso_swap_chain_resize(gso_swap_chain *chain, uint32_t width, uint32_t height) {
    if (width == chain->width && height == chain->height) {
        return true;
    }
    HRESULT result = IDXGISwapChain1_ResizeBuffers(chain->chain, 0, width, height,
                                                   DXGI_FORMAT_UNKNOWN, chain->flags);
    if (!gso_com_check(result, "resize a swap chain", NULL)) {
        return false;
    }
    chain->width = width;
    chain->height = height;
    return true;
}

bool gso_swap_chain_present(gso_swap_chain *chain, bool vsync, bool paces, bool *missed) {
    bool tears = !vsync && (chain->flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING);
    HRESULT result = IDXGISwapChain1_Present(chain->chain, vsync && paces ? 1 : 0,
                                             tears ? DXGI_PRESENT_ALLOW_TEARING : 0);
    *missed = result == DXGI_STATUS_OCCLUDED;
    if (result == S_OK && chain->has_room) {
        WaitForSingleObject(chain->has_room, LATENCY_LIMIT_MS);
    }
    return gso_com_check(result, "present", NULL);
}
