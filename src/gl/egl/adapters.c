/*
 * Finding adapters: the one behind an X11 display, or else EGL's devices.
 *
 * Only a context tells whether a driver is good enough, and starting one is slow. So the first that
 * works is kept for the device, and the others are started only if they have no name without it.
 */
#include "egl_internal.h"

#include <glad/gl.h>
#include <stdio.h>
#include <string.h>

static struct {
    bool debug;
    gso_egl_driver drivers[GSO_MAX_ADAPTERS];
    gesso_adapter adapters[GSO_MAX_ADAPTERS];
    size_t count;
    const char *failure; /* why the latest driver was left out */
} found;

static void list_adapter(gso_egl_driver driver, const char *name) {
    bool software = strstr(name, "llvmpipe") || strstr(name, "softpipe");
    gesso_adapter *adapter = &found.adapters[found.count];
    adapter->kind = software ? GESSO_ADAPTER_SOFTWARE : GESSO_ADAPTER_UNKNOWN;
    snprintf(adapter->name, sizeof adapter->name, "%s", name);
    found.drivers[found.count++] = driver;
}

static void try_driver(gso_egl_driver driver) {
    const char *failure = gso_egl_start(&driver, found.debug);
    if (failure) {
        found.failure = failure;
        return;
    }
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)gso_gl_function("glGetString");
    list_adapter(driver, (const char *)get_string(GL_RENDERER));
    if (found.count > 1) {
        gso_egl_stop(&found.drivers[found.count - 1]);
    }
}

static const char *ask_device(EGLDeviceEXT device, EGLint question) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)gso_gl_function("eglQueryDeviceStringEXT");
    return query ? query(device, question) : NULL;
}

static bool is_software(EGLDeviceEXT device) {
    return gso_gl_list_has(ask_device(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
}

static const char *name_without_context(EGLDeviceEXT device) {
    if (is_software(device)) {
        return "llvmpipe"; /* the software driver that Mesa takes by default */
    }
    bool named = gso_gl_list_has(ask_device(device, EGL_EXTENSIONS), "EGL_EXT_device_query_name");
    return named ? ask_device(device, EGL_RENDERER_EXT) : NULL;
}

static void try_device(EGLDeviceEXT device) {
    gso_egl_driver driver = {.platform = EGL_PLATFORM_DEVICE_EXT, .native = device};
    const char *name = found.count > 0 ? name_without_context(device) : NULL;
    if (name) {
        list_adapter(driver, name);
    } else {
        try_driver(driver);
    }
}

static void try_devices(void) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)gso_gl_function("eglQueryDevicesEXT");
    EGLDeviceEXT devices[GSO_MAX_ADAPTERS];
    EGLint count = 0;
    if (!query || !query(GSO_MAX_ADAPTERS, devices, &count)) {
        return;
    }
    for (EGLint i = 0; i < count; i++) {
        if (!is_software(devices[i])) {
            try_device(devices[i]);
        }
    }
    for (EGLint i = 0; i < count; i++) {
        if (is_software(devices[i])) {
            try_device(devices[i]);
        }
    }
}

static bool can_use(const char *platform) {
    return gso_egl_has_extension(EGL_NO_DISPLAY, platform) && !gso_gl_is_disabled(platform);
}

static void try_headless(void) {
    if (can_use("EGL_EXT_platform_device")) {
        try_devices();
    }
    /* The last resort, so it is taken even where every extension is hidden. */
    if (found.count == 0 &&
        gso_egl_has_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        try_driver((gso_egl_driver){.platform = EGL_PLATFORM_SURFACELESS_MESA});
    }
}

bool gso_open_api(const gesso_desc *desc, gesso_adapter adapters[GSO_MAX_ADAPTERS], size_t *count) {
    const gesso_display *display = &desc->display;
    if (display->kind == GESSO_DISPLAY_WIN32) {
        return gso_fail(GESSO_ERROR_DISPLAY, "OpenGL through EGL needs an X11 display, not Win32");
    }
    gso_gl_disable_all(desc->minimum_caps);
    if (!gso_egl_load()) {
        return false;
    }
    memset(&found, 0, sizeof found);
    found.debug = desc->debug;
    found.failure = "EGL found no driver";
    if (display->kind == GESSO_DISPLAY_X11) {
        try_driver(
            (gso_egl_driver){.platform = EGL_PLATFORM_X11_KHR, .native = display->connection});
    } else {
        try_headless();
    }
    if (found.count == 0) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "no adapter offers %s: %s", gso_gl_dialect.name,
                        found.failure);
    }
    memcpy(adapters, found.adapters, found.count * sizeof *adapters);
    *count = found.count;
    return true;
}

bool gso_gl_create_context(size_t adapter) {
    gso_egl_driver *driver = &found.drivers[adapter];
    if (adapter != 0) {
        gso_egl_stop(&found.drivers[0]);
        const char *failure = gso_egl_start(driver, found.debug);
        if (failure) {
            return gso_fail(GESSO_ERROR_NO_DEVICE, "adapter \"%s\" cannot be used: %s",
                            found.adapters[adapter].name, failure);
        }
    }
    gso_egl_device = *driver;
    return gso_gl_resume_context();
}

void gso_close_api(void) {
    for (size_t i = 0; i < found.count; i++) {
        gso_egl_stop(&found.drivers[i]);
    }
    found.count = 0;
    gso_egl_device = (gso_egl_driver){0};
}
