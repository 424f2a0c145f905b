/* Surfaces, each of which is the WebGPU context of a canvas. */
#include "names.h"
#include "script.h"

WGPUSurface wgpuInstanceCreateSurface(WGPUInstance instance,
                                      const WGPUSurfaceDescriptor *descriptor) {
    (void)instance;
    const WGPUChainedStruct *source = descriptor->nextInChain;
    if (!source || source->sType != WGPUSType_EmscriptenSurfaceSourceCanvasHTMLSelector) {
        return NULL;
    }
    void *document = gso_js_get(NULL, "document");
    gso_js_text(NEXT, ((const WGPUEmscriptenSurfaceSourceCanvasHTMLSelector *)source)->selector);
    void *canvas = gso_js_try(document, "querySelector");
    gso_js_name(NEXT, "webgpu");
    WGPUSurface context = gso_js_try(canvas, "getContext");
    gso_js_release(canvas);
    gso_js_release(document);
    return context;
}

static bool prefers_bgra(void) {
    void *gpu = gso_js_get(NULL, "navigator.gpu");
    void *format = gso_js_make(gpu, "getPreferredCanvasFormat");
    gso_js_name(NEXT, "bgra");
    bool prefers = gso_js_ask(format, "startsWith");
    gso_js_release(format);
    gso_js_release(gpu);
    return prefers;
}

/* The first format is the one that the browser shows without a copy. */
WGPUStatus wgpuSurfaceGetCapabilities(WGPUSurface surface, WGPUAdapter adapter,
                                      WGPUSurfaceCapabilities *capabilities) {
    (void)surface;
    (void)adapter;
    static const WGPUTextureFormat formats[] = {
        WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_RGBA8Unorm};
    static const WGPUPresentMode present_mode = WGPUPresentMode_Fifo;
    static const WGPUCompositeAlphaMode alpha_mode = WGPUCompositeAlphaMode_Opaque;
    *capabilities = (WGPUSurfaceCapabilities){
        .nextInChain = capabilities->nextInChain,
        .usages = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopyDst,
        .formatCount = 2,
        .formats = prefers_bgra() ? formats + 1 : formats,
        .presentModeCount = 1,
        .presentModes = &present_mode,
        .alphaModeCount = 1,
        .alphaModes = &alpha_mode,
    };
    return WGPUStatus_Success;
}

void wgpuSurfaceCapabilitiesFreeMembers(WGPUSurfaceCapabilities surfaceCapabilities) {
    (void)surfaceCapabilities;
}

void wgpuSurfaceConfigure(WGPUSurface surface, const WGPUSurfaceConfiguration *config) {
    void *canvas = gso_js_get(surface, "canvas");
    gso_js_set_number(canvas, "width", config->width);
    gso_js_set_number(canvas, "height", config->height);
    gso_js_release(canvas);

    gso_js_object(NEXT);
    gso_js_handle("device", config->device);
    gso_js_name("format", gso_js_format(config->format));
    gso_js_size("usage", config->usage);
    gso_js_formats("viewFormats", config->viewFormats, config->viewFormatCount);
    gso_js_end();
    gso_js_call(surface, "configure");
}

void wgpuSurfaceUnconfigure(WGPUSurface surface) {
    gso_js_call(surface, "unconfigure");
}

void wgpuSurfaceGetCurrentTexture(WGPUSurface surface, WGPUSurfaceTexture *surfaceTexture) {
    surfaceTexture->texture = gso_js_make(surface, "getCurrentTexture");
    surfaceTexture->status = surfaceTexture->texture
                                 ? WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal
                                 : WGPUSurfaceGetCurrentTextureStatus_Error;
}

GSO_DEFINE_RELEASE(Surface, surface)
