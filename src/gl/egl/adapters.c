/*
 * Finding adapters: EGL's devices, reached directly or through a window system's display.
 *
 * Only a context tells whether a driver is good enough, and starting one is slow. So the fastest
 * that works is kept for the device, and the others are started only if they have no name without.
 */
#include "egl_internal.h"

#include <glad/gl.h>
#include <stdio.h>
#include <string.h>

/* What the program had current, which only making a device may take from it. */
typedef struct binding {
    EGLenum api;
    EGLDisplay display;
    EGLSurface draw, read;
    EGLContext context;
} binding;

static struct {
    bool debug;
    gso_adapter_list *list; /* while it is being made */
    gso_egl_driver drivers[GSO_MAX_ADAPTERS];
    const char *failure; /* why the latest driver was left out */
    binding program;
} found;

static bool is_same(const gso_egl_driver *one, const gso_egl_driver *other) {
    return one->platform == other->platform && one->native == other->native &&
           one->offloads == other->offloads &&
           (!one->offloads || one->gpu.device == other->gpu.device);
}

/* One is started at a time, since those of a window system can share an EGLDisplay. */
static const char *start(const gso_egl_driver *driver) {
    if (gso_egl_device.context && is_same(&gso_egl_device, driver)) {
        return NULL;
    }
    gso_egl_stop(&gso_egl_device);
    gso_egl_device = *driver;
    return gso_egl_start(&gso_egl_device, found.debug);
}

static void add_driver(const gso_egl_driver *driver) {
    gso_adapter_list *list = found.list;
    const char *name = list->count > 0 ? driver->gpu.name : NULL;
    const char *failure = name ? NULL : start(driver);
    if (failure) {
        found.failure = failure;
        list->left_out_hardware |= driver->gpu.device && driver->gpu.kind != GESSO_ADAPTER_SOFTWARE;
        return;
    }
    name = name ? name
                : (const char *)((PFNGLGETSTRINGPROC)gso_gl_function("glGetString"))(GL_RENDERER);
    bool software = strstr(name, "llvmpipe") || strstr(name, "softpipe");
    gesso_adapter *adapter = &list->adapters[list->count];
    adapter->kind = software ? GESSO_ADAPTER_SOFTWARE : driver->gpu.kind;
    snprintf(adapter->name, sizeof adapter->name, "%s", name);
    found.drivers[list->count++] = *driver;
}

static size_t list_gpus(gso_egl_gpu gpus[GSO_MAX_ADAPTERS]) {
    const char *extension = "EGL_EXT_platform_device";
    bool can = gso_egl_has_extension(EGL_NO_DISPLAY, extension) && !gso_gl_is_disabled(extension);
    return can ? gso_egl_list_gpus(gpus) : 0;
}

static void add_headless_drivers(void) {
    gso_egl_gpu gpus[GSO_MAX_ADAPTERS];
    size_t count = list_gpus(gpus);
    for (size_t i = 0; i < count; i++) {
        add_driver(&(gso_egl_driver){
            .platform = EGL_PLATFORM_DEVICE_EXT, .native = gpus[i].device, .gpu = gpus[i]});
    }
    /* The last resort, so it is taken even where every extension is hidden. */
    if (found.list->count == 0 &&
        gso_egl_has_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        add_driver(&(gso_egl_driver){.platform = EGL_PLATFORM_SURFACELESS_MESA});
    }
}

static EGLenum platform_of(gesso_display_kind kind) {
    if (kind == GESSO_DISPLAY_WAYLAND) {
        return EGL_PLATFORM_WAYLAND_KHR;
    }
    return kind == GESSO_DISPLAY_XCB ? EGL_PLATFORM_XCB_EXT : EGL_PLATFORM_X11_KHR;
}

/* The display's own GPU needs no offloading. If the user has chosen one, it is the only one. */
static void add_drivers_of(gesso_display display) {
    const gso_egl_driver usual = {.platform = platform_of(display.kind),
                                  .native = display.connection};
    const char *failure = start(&usual);
    EGLDeviceEXT own = failure ? NULL : gso_egl_device_of(gso_egl_device.display);
    bool offloads = !gso_egl_user_has_chosen() && (own || failure);
    gso_egl_gpu gpus[GSO_MAX_ADAPTERS];
    size_t count = list_gpus(gpus);
    bool has_usual = failure != NULL;
    for (size_t i = 0; i < count; i++) {
        gso_egl_driver driver = usual;
        driver.gpu = gpus[i];
        driver.offloads = gpus[i].device != own;
        has_usual |= !driver.offloads;
        if (offloads || !driver.offloads) {
            add_driver(&driver);
        }
    }
    if (!has_usual && found.list->count < GSO_MAX_ADAPTERS) {
        add_driver(&usual);
    }
    found.failure = failure ? failure : found.failure;
}

static void explain_lack(const gesso_desc *desc) {
    const char *failure = found.failure;
    if (desc->display.kind != GESSO_DISPLAY_NONE) {
        add_headless_drivers();
    }
    if (found.list->count > 0) {
        gso_report(GESSO_ERROR_DISPLAY, "the adapter \"%s\" cannot show windows on this display",
                   found.list->adapters[0].name);
    } else {
        gso_report(GESSO_ERROR_NO_DEVICE, "no adapter offers %s: the last that EGL tried %s",
                   gso_gl_dialect.name, failure);
    }
}

bool gso_open_api(const gesso_desc *desc, gso_adapter_list *list) {
    gso_gl_disable_all(desc->minimum_caps);
    if (!gso_egl_load()) {
        return false;
    }
    found.debug = desc->debug;
    found.list = list;
    found.failure = "has no driver that starts";
    found.program = (binding){gso_egl.QueryAPI(), gso_egl.GetCurrentDisplay(),
                              gso_egl.GetCurrentSurface(EGL_DRAW),
                              gso_egl.GetCurrentSurface(EGL_READ), gso_egl.GetCurrentContext()};
    if (desc->display.kind == GESSO_DISPLAY_NONE) {
        add_headless_drivers();
    } else {
        add_drivers_of(desc->display);
    }
    bool any = list->count > 0;
    if (!any) {
        explain_lack(desc);
        gso_close_api();
    }
    found.list = NULL;
    return any;
}

const char *gso_start_api_adapter(const gesso_desc *desc, size_t adapter) {
    (void)desc;
    return start(&found.drivers[adapter]);
}

bool gso_gl_take_context(void) {
    found.program = (binding){.api = found.program.api};
    gso_egl_keep_display(&gso_egl_device);
    return gso_gl_resume_context();
}

void gso_close_api(void) {
    const binding *program = &found.program;
    gso_egl_stop(&gso_egl_device);
    if (program->api) {
        gso_egl.BindAPI(program->api);
    }
    if (program->context) {
        gso_egl.MakeCurrent(program->display, program->draw, program->read, program->context);
    }
}
