/* Surfaces. Not every one can be copied to, so a picture is drawn to it, at the window's size. */
#include "internal.h"

#include <inttypes.h>

static const char stretch_wgsl[] =
    "struct Corner { @builtin(position) position: vec4f, @location(0) at: vec2f }\n"
    "@group(0) @binding(0) var picture: texture_2d<f32>;\n"
    "@vertex fn place(@builtin(vertex_index) i: u32) -> Corner {\n"
    "    let at = vec2f(f32(i & 1), f32(i >> 1)) * 2;\n"
    "    return Corner(vec4f(at.x * 2 - 1, 1 - at.y * 2, 0, 1), at);\n"
    "}\n"
    "@fragment fn fill(corner: Corner) -> @location(0) vec4f {\n"
    "    return textureLoad(picture, vec2u(corner.at * vec2f(textureDimensions(picture))), 0);\n"
    "}\n";

/* The formats that show a mode's values unchanged. */
static const struct choice {
    gesso_color_mode mode;
    gesso_format format;
} choices[] = {
    {GESSO_COLOR_MODE_8_BIT, GESSO_FORMAT_BGRA8},
    {GESSO_COLOR_MODE_8_BIT, GESSO_FORMAT_RGBA8},
    {GESSO_COLOR_MODE_8_BIT, GESSO_FORMAT_RGB10A2},
    {GESSO_COLOR_MODE_10_BIT, GESSO_FORMAT_RGB10A2},
};

/* The one that the window likes best, or Undefined. */
static WGPUTextureFormat format_for(gesso_color_mode mode, const WGPUSurfaceCapabilities *offered) {
    for (size_t i = 0; i < offered->formatCount; i++) {
        for (size_t k = 0; k < GSO_COUNT_OF(choices); k++) {
            if (choices[k].mode == mode &&
                gso_wgpu_format(choices[k].format) == offered->formats[i]) {
                return offered->formats[i];
            }
        }
    }
    return WGPUTextureFormat_Undefined;
}

static WGPUPresentMode mode_or(const WGPUSurfaceCapabilities *offered, WGPUPresentMode wanted,
                               WGPUPresentMode otherwise) {
    for (size_t i = 0; i < offered->presentModeCount; i++) {
        if (offered->presentModes[i] == wanted) {
            return wanted;
        }
    }
    return otherwise;
}

/* Without vsync a window may tear, but not on Wayland, where Gesso keeps the pace itself. */
static bool examine(gso_surface *surface) {
    api_surface *api = &surface->api;
    WGPUSurfaceCapabilities offered = {0};
    if (wgpuSurfaceGetCapabilities(api->handle, gso_wgpu.adapter, &offered) == WGPUStatus_Success) {
        api->format = format_for(surface->pane.mode, &offered);
        api->has_10_bits = format_for(GESSO_COLOR_MODE_10_BIT, &offered);
        api->unpaced_mode = mode_or(&offered, WGPUPresentMode_Mailbox, WGPUPresentMode_Fifo);
        api->fastest_mode = gso_pane_takes_turns(&surface->pane)
                                ? api->unpaced_mode
                                : mode_or(&offered, WGPUPresentMode_Immediate, api->unpaced_mode);
        wgpuSurfaceCapabilitiesFreeMembers(offered);
    }
    return api->format ||
           gso_fail(GESSO_ERROR_DISPLAY, "the adapter cannot draw to window 0x%" PRIxPTR,
                    surface->pane.window);
}

static bool create_pipeline(api_surface *api) {
    static const char label[] = "gesso surface";
    WGPUShaderModule module = gso_wgpu_create_module(stretch_wgsl, label);
    if (!module) {
        return false;
    }
    const WGPUBindGroupLayoutEntry picture = {
        .visibility = WGPUShaderStage_Fragment,
        .texture = {.sampleType = WGPUTextureSampleType_Float,
                    .viewDimension = WGPUTextureViewDimension_2D}};
    api->layout = wgpuDeviceCreateBindGroupLayout(
        gso_wgpu.device, &(WGPUBindGroupLayoutDescriptor){.entryCount = 1, .entries = &picture});
    WGPUPipelineLayout layout = wgpuDeviceCreatePipelineLayout(
        gso_wgpu.device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1,
                                                         .bindGroupLayouts = &api->layout});
    const WGPUColorTargetState target = {.format = api->format,
                                         .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {.module = module,
                                        .entryPoint = gso_wgpu_text("fill"),
                                        .targetCount = 1,
                                        .targets = &target};
    api->pipeline = wgpuDeviceCreateRenderPipeline(
        gso_wgpu.device, &(WGPURenderPipelineDescriptor){
                             .label = gso_wgpu_text(label),
                             .layout = layout,
                             .vertex = {.module = module, .entryPoint = gso_wgpu_text("place")},
                             .primitive.topology = WGPUPrimitiveTopology_TriangleList,
                             .multisample = {.count = 1, .mask = UINT32_MAX},
                             .fragment = &fragment});
    wgpuPipelineLayoutRelease(layout);
    wgpuShaderModuleRelease(module);
    return gso_wgpu_check("build pipeline", label);
}

bool gso_create_api_surface(gso_surface *surface) {
    surface->api.handle = gso_create_window_surface(gso_wgpu.instance, &surface->pane);
    if (!surface->api.handle) {
        return false;
    }
    if (!examine(surface) || !create_pipeline(&surface->api)) {
        gso_destroy_api_surface(surface);
        return false;
    }
    return true;
}

bool gso_query_api_surface(const gso_surface *surface, gesso_surface_features *features) {
    features->modes[GESSO_COLOR_MODE_10_BIT] = surface->api.has_10_bits;
    return true;
}

void gso_destroy_api_surface(gso_surface *surface) {
    api_surface *api = &surface->api;
    if (api->pipeline) {
        wgpuRenderPipelineRelease(api->pipeline);
        wgpuBindGroupLayoutRelease(api->layout);
    }
    if (api->configured.device) {
        wgpuSurfaceUnconfigure(api->handle);
    }
    wgpuSurfaceRelease(api->handle);
    *api = (api_surface){0};
}

/* ---- Presenting ---- */

static void configure(gso_surface *surface, bool outdated) {
    api_surface *api = &surface->api;
    const gso_pane *pane = &surface->pane;
    const gso_texture *picture = surface->view->texture;
    const WGPUSurfaceConfiguration wanted = {
        .device = gso_wgpu.device,
        .format = api->format,
        .usage = WGPUTextureUsage_RenderAttachment,
        .width = GSO_MIN(pane->width ? (uint32_t)pane->width : picture->width,
                         gso_wgpu.limits.maxTextureDimension2D),
        .height = GSO_MIN(pane->height ? (uint32_t)pane->height : picture->height,
                          gso_wgpu.limits.maxTextureDimension2D),
        .alphaMode = WGPUCompositeAlphaMode_Auto,
        .presentMode = !surface->vsync  ? api->fastest_mode
                       : surface->paces ? WGPUPresentMode_Fifo
                                        : api->unpaced_mode,
    };
    const WGPUSurfaceConfiguration *had = &api->configured;
    if (outdated || wanted.width != had->width || wanted.height != had->height ||
        wanted.presentMode != had->presentMode) {
        wgpuSurfaceConfigure(api->handle, &wanted);
        api->configured = wanted;
    }
}

/* NULL if the window has none to give. It may have changed size since it was looked at. */
static WGPUTexture acquire(gso_surface *surface) {
    for (int tries = 0; tries < 2; tries++) {
        WGPUSurfaceTexture current = {0};
        configure(surface, tries > 0);
        wgpuSurfaceGetCurrentTexture(surface->api.handle, &current);
        if (current.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal ||
            current.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
            return current.texture;
        }
        if (current.texture) {
            wgpuTextureRelease(current.texture);
        }
        if (current.status != WGPUSurfaceGetCurrentTextureStatus_Outdated) {
            break;
        }
    }
    return NULL;
}

static void draw_picture(const gso_surface *surface) {
    const api_surface *api = &surface->api;
    const WGPUBindGroupEntry picture = {.textureView = surface->view->api.handle};
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(
        gso_wgpu.device,
        &(WGPUBindGroupDescriptor){.layout = api->layout, .entryCount = 1, .entries = &picture});
    const WGPURenderPassColorAttachment window = {.view = wgpuTextureCreateView(api->current, NULL),
                                                  .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                  .loadOp = WGPULoadOp_Clear,
                                                  .storeOp = WGPUStoreOp_Store};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        gso_wgpu_encoder(),
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &window});
    wgpuRenderPassEncoderSetPipeline(pass, api->pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, group, 0, NULL);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    wgpuTextureViewRelease(window.view);
    wgpuBindGroupRelease(group);
}

bool gso_present(uint64_t serial, gso_surface *const *surfaces, size_t count) {
    for (size_t i = 0; i < count; i++) {
        gso_surface *surface = surfaces[i];
        surface->api.current = gso_wgpu_is_lost() ? NULL : acquire(surface);
        surface->missed = !surface->api.current;
        if (!surface->missed) {
            draw_picture(surface);
        }
    }
    bool sent = gso_submit(serial);
    if (!gso_wgpu_is_lost()) {
        gso_show_surfaces(surfaces, count);
    }
    for (size_t i = 0; i < count; i++) {
        if (surfaces[i]->api.current) {
            wgpuTextureRelease(surfaces[i]->api.current);
        }
    }
    return sent && gso_wgpu_check("show a picture", NULL);
}
