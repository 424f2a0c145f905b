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

static struct {
    EGLDisplay displays[GSO_MAX_ADAPTERS];
    size_t count;
} kept;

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

static bool initialize(gso_egl_driver *driver, const EGLAttrib *attributes) {
    EGLDisplay display = gso_egl.GetPlatformDisplay(driver->platform, driver->native, attributes);
    bool counts = attributes[0] == EGL_TRACK_REFERENCES_KHR;
    bool borrowed = display && !counts && gso_egl.QueryString(display, EGL_VERSION);
    if (!display || !gso_egl.Initialize(display, NULL, NULL)) {
        return false;
    }
    driver->display = display;
    driver->counts = counts;
    driver->stays = borrowed;
    return true;
}

/* The list of extensions is that of all vendors together, so this one may still refuse. */
static bool initialize_counted(gso_egl_driver *driver) {
    return gso_egl_has_extension(EGL_NO_DISPLAY, "EGL_KHR_display_reference") &&
           initialize(driver, (EGLAttrib[]){EGL_TRACK_REFERENCES_KHR, EGL_TRUE, EGL_NONE});
}

/* Mesa has a display for each list of attributes, and nobody else names the screen twice. */
static bool initialize_unshared(gso_egl_driver *driver) {
    bool xlib = driver->platform == EGL_PLATFORM_X11_KHR;
    if (!xlib && driver->platform != EGL_PLATFORM_XCB_EXT) {
        return false;
    }
    EGLAttrib name = xlib ? EGL_PLATFORM_X11_SCREEN_KHR : EGL_PLATFORM_XCB_SCREEN_EXT;
    EGLAttrib screen = xlib ? gso_x11_default_screen(driver->native) : 0;
    return initialize(driver, (EGLAttrib[]){name, screen, name, screen, EGL_NONE});
}

/* The last is not the display that most toolkits get, since they pass no list at all. */
static bool initialize_somehow(gso_egl_driver *driver) {
    return initialize_counted(driver) || initialize_unshared(driver) ||
           initialize(driver, (EGLAttrib[]){EGL_NONE});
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

/* A leak checker would report what the driver holds for them. */
static void terminate_kept(void) {
    for (size_t i = 0; i < kept.count; i++) {
        gso_egl.Terminate(kept.displays[i]);
    }
}

/*
 * There is one such display for each GPU, so keeping them costs a fixed amount. That of a window
 * system cannot be kept, since it would outlive its connection.
 */
void gso_egl_keep_display(gso_egl_driver *driver) {
    bool headless = driver->platform == EGL_PLATFORM_DEVICE_EXT ||
                    driver->platform == EGL_PLATFORM_SURFACELESS_MESA;
    if (!headless || driver->counts || driver->stays) {
        return;
    }
    driver->stays = true;
    if (kept.count == 0) {
        atexit(terminate_kept);
    }
    if (kept.count < GSO_COUNT_OF(kept.displays)) {
        kept.displays[kept.count++] = driver->display;
    }
}

/* Mesa has only two displays for a Wayland connection, so the program may open Gesso's later. */
void gso_egl_look_for_guest(gso_egl_driver *driver) {
    EGLContext current = gso_egl.GetCurrentContext();
    if (gso_egl.GetCurrentDisplay() == driver->display && current != driver->context) {
        driver->guest = current;
    }
}

static bool has_living_guest(const gso_egl_driver *driver) {
    EGLint config;
    return driver->guest && !driver->counts &&
           gso_egl.QueryContext(driver->display, driver->guest, EGL_CONFIG_ID, &config);
}

void gso_egl_close_display(gso_egl_driver *driver) {
    if (driver->display && !driver->stays && !has_living_guest(driver)) {
        gso_egl.Terminate(driver->display);
    }
    driver->guest = EGL_NO_CONTEXT;
    driver->display = EGL_NO_DISPLAY;
}
