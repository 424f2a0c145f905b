/* Windows of Win32. */
#include "internal.h"

#include <windows.h>

WGPUSurface gso_create_window_surface(WGPUInstance instance, const gso_pane *pane) {
    HWND window = (HWND)pane->window;
    WGPUSurfaceSourceWindowsHWND source = {{.sType = WGPUSType_SurfaceSourceWindowsHWND},
                                           (void *)GetWindowLongPtrW(window, GWLP_HINSTANCE),
                                           window};
    return wgpuInstanceCreateSurface(instance,
                                     &(WGPUSurfaceDescriptor){.nextInChain = &source.chain});
}
