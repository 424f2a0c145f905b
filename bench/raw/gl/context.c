#include "context.h"

#include "raw/baseline.h"
#include "support.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string.h>

enum { MAX_DEVICES = 32 };

typedef struct binding {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
} binding;

gl_functions gl;

static binding own, others;

static void make_current(binding next) {
    if (next.context != EGL_NO_CONTEXT &&
        !eglMakeCurrent(next.display, next.surface, next.surface, next.context)) {
        fail("eglMakeCurrent failed with error 0x%x", (unsigned)eglGetError());
    }
}

/* Makes the context current, if there is one, until context_leave gives Gesso's back. */
void context_enter(void) {
    others =
        (binding){eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW), eglGetCurrentContext()};
    make_current(own);
}

void context_leave(void) {
    make_current(others);
}

/* The display is never terminated, since Gesso may share it. */
void context_destroy(void) {
    eglMakeCurrent(own.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(own.display, own.context);
    own = (binding){0};
}

static EGLContext create_on(EGLDisplay display) {
    /* A shipped program turns the driver's error checks off where it can. */
    const char *extensions = eglQueryString(display, EGL_EXTENSIONS);
    const bool unchecked = strstr(extensions, "EGL_KHR_create_context_no_error") != NULL;
    const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 5},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {unchecked ? EGL_CONTEXT_OPENGL_NO_ERROR_KHR : EGL_NONE, EGL_TRUE},
        {EGL_NONE},
    };
    eglBindAPI(EGL_OPENGL_API);
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, (const EGLint *)attributes);
}

/* Only a context can tell an adapter's name. */
static bool try_display(EGLDisplay display, const char *adapter) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    own = (binding){.display = display, .context = create_on(display)};
    if (own.context == EGL_NO_CONTEXT) {
        return false;
    }
    make_current(own);
#define LOAD(type, name) gl.name = (type)eglGetProcAddress("gl" #name);
    RAW_GL_FUNCTIONS(LOAD)
#undef LOAD
    if (strcmp((const char *)gl.GetString(GL_RENDERER), adapter) != 0) {
        context_destroy();
    }
    return own.context != EGL_NO_CONTEXT;
}

void context_create(const char *adapter) {
    if (try_display(others.display, adapter)) {
        return;
    }
    const PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (query) {
        query(MAX_DEVICES, devices, &count);
    }
    for (EGLint i = 0; i < count; i++) {
        if (try_display(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL),
                        adapter)) {
            return;
        }
    }
    if (!try_display(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), adapter)) {
        fail("raw OpenGL finds no adapter named '%s' with version 4.5", adapter);
    }
}
