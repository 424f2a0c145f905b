/* Windows of macOS, each of which is a CAMetalLayer. */
#include "internal.h"

WGPUSurface gso_create_window_surface(WGPUInstance instance, const gso_pane *pane) {
    WGPUSurfaceSourceMetalLayer source = {{.sType = WGPUSType_SurfaceSourceMetalLayer},
                                          (void *)pane->window};
    return wgpuInstanceCreateSurface(instance,
                                     &(WGPUSurfaceDescriptor){.nextInChain = &source.chain});
}
