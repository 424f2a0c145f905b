/*
 * EGL displays. EGL gives every caller in a process the same one for the same arguments, and counts
 * no references, so terminating one could destroy the contexts of the program or its toolkit.
 */
#include "egl_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct setting {
    const char *name;
    char value[64];
} setting;

static const char *const OFFLOAD_VARIABLES[] = {"__NV_PRIME_RENDER_OFFLOAD", "DRI_PRIME",
                                                "LIBGL_ALWAYS_SOFTWARE"};

bool gso_egl_user_has_chosen(void) {
    for (size_t i = 0; i < GSO_COUNT_OF(OFFLOAD_VARIABLES); i++) {
        if (getenv(OFFLOAD_VARIABLES[i])) {
            return true;
        }
    }
    return false;
}

/* Only the environment can move a window's drawing to another GPU than the screen's. */
static setting offload_to(const gso_egl_gpu *gpu) {
    if (gpu->nvidias || gpu->kind == GESSO_ADAPTER_SOFTWARE) {
        return (setting){OFFLOAD_VARIABLES[gpu->nvidias ? 0 : 2], "1"};
    }
    setting prime = {OFFLOAD_VARIABLES[1], ""};
    snprintf(prime.value, sizeof prime.value, "pci-%s", gpu->slot);
    for (char *mark = strpbrk(prime.value, ":."); mark; mark = strpbrk(mark, ":.")) {
        *mark = '_';
    }
    return prime;
}

/*
 * A display that counts references is safe to terminate. Failing that, Mesa tells an empty list of
 * attributes from none, which is what toolkits pass, so such a display is almost surely Gesso's
 * own.
 */
static bool initialize(gso_egl_driver *driver, bool counts) {
    const EGLAttrib attributes[] = {EGL_TRACK_REFERENCES_KHR, EGL_TRUE, EGL_NONE};
    EGLDisplay display =
        gso_egl.GetPlatformDisplay(driver->platform, driver->native, attributes + (counts ? 0 : 2));
    bool borrowed = display && !counts && gso_egl.QueryString(display, EGL_VERSION);
    if (!display || !gso_egl.Initialize(display, NULL, NULL)) {
        return false;
    }
    driver->display = display;
    driver->borrowed = borrowed;
    return true;
}

/* The list of extensions is that of all vendors together, so this one may still refuse. */
static bool initialize_somehow(gso_egl_driver *driver) {
    return (gso_egl_has_extension(EGL_NO_DISPLAY, "EGL_KHR_display_reference") &&
            initialize(driver, true)) ||
           initialize(driver, false);
}

const char *gso_egl_open_display(gso_egl_driver *driver) {
    if (!driver->offloads) {
        return initialize_somehow(driver) ? NULL : "has no driver that starts";
    }
    setting offload = offload_to(&driver->gpu);
    setenv(offload.name, offload.value, 1);
    bool started = initialize_somehow(driver);
    unsetenv(offload.name);
    return started && gso_egl_device_of(driver->display) == driver->gpu.device
               ? NULL
               : "cannot show windows on this display";
}

void gso_egl_close_display(gso_egl_driver *driver) {
    if (driver->display && !driver->borrowed) {
        gso_egl.Terminate(driver->display);
    }
    driver->display = EGL_NO_DISPLAY;
}
