/* Windows of X11 and Wayland. */
#include "internal.h"

WGPUSurface gso_create_window_surface(WGPUInstance instance, const gso_pane *pane) {
    void *connection = pane->display.connection;
    WGPUSurfaceSourceXlibWindow xlib = {
        {.sType = WGPUSType_SurfaceSourceXlibWindow}, connection, pane->window};
    WGPUSurfaceSourceXCBWindow xcb = {
        {.sType = WGPUSType_SurfaceSourceXCBWindow}, connection, (uint32_t)pane->window};
    WGPUSurfaceSourceWaylandSurface wayland = {
        {.sType = WGPUSType_SurfaceSourceWaylandSurface}, connection, (void *)pane->window};
    WGPUChainedStruct *source = pane->display.kind == GESSO_DISPLAY_WAYLAND ? &wayland.chain
                                : pane->display.kind == GESSO_DISPLAY_XCB   ? &xcb.chain
                                                                            : &xlib.chain;
    return wgpuInstanceCreateSurface(instance, &(WGPUSurfaceDescriptor){.nextInChain = source});
}
