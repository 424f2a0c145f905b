/* What differs in a browser: nothing is loaded, a wait gives way to the page, and it presents. */
#include "webgpu/platform.h"

#include "os/web/browser.h"

/* An ordinary frame polls less often than this, so only a program that spins pays for a turn. */
enum { POLLS_IN_A_TURN = 32 };

static unsigned polls;

bool gso_load_webgpu(void) {
    return true;
}

void gso_wait_for_future(WGPUInstance instance, WGPUFuture future) {
    wgpuInstanceWaitAny(instance, 1, &(WGPUFutureWaitInfo){.future = future}, UINT64_MAX);
}

void gso_run_due_callbacks(WGPUInstance instance) {
    if (++polls >= POLLS_IN_A_TURN) {
        polls = 0;
        gso_browser_sleep(0);
    }
    wgpuInstanceProcessEvents(instance);
}

WGPUSurface gso_create_window_surface(WGPUInstance instance, const gso_pane *pane) {
    const char *selector = (const char *)pane->window; /* NOLINT(performance-no-int-to-ptr) */
    WGPUEmscriptenSurfaceSourceCanvasHTMLSelector canvas = {
        .chain.sType = WGPUSType_EmscriptenSurfaceSourceCanvasHTMLSelector,
        .selector = {selector, WGPU_STRLEN},
    };
    WGPUSurface surface =
        wgpuInstanceCreateSurface(instance, &(WGPUSurfaceDescriptor){.nextInChain = &canvas.chain});
    if (!surface) {
        gso_fail(GESSO_ERROR_DISPLAY, "\"%s\" selects no canvas that WebGPU can draw to", selector);
    }
    return surface;
}

/* The browser shows what was drawn as soon as it has a turn. */
void gso_show_surfaces(gso_surface *const *surfaces, size_t count) {
    bool paces = false;
    for (size_t i = 0; i < count; i++) {
        paces |= surfaces[i]->paces;
    }
    polls = 0;
    if (paces) {
        gso_browser_await_frame();
    } else {
        gso_browser_await_sight();
    }
}
