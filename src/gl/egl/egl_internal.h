/* What the EGL files share. EGL and XCB are loaded at run time, so neither is needed to start. */
#ifndef GSO_EGL_INTERNAL_H
#define GSO_EGL_INTERNAL_H

#include "context.h"

#define EGL_EGL_PROTOTYPES 0
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

/* ---- library.c ---- */

typedef struct gso_egl_functions {
    PFNEGLGETPROCADDRESSPROC GetProcAddress;
    PFNEGLBINDAPIPROC BindAPI;
    PFNEGLCHOOSECONFIGPROC ChooseConfig;
    PFNEGLCREATECONTEXTPROC CreateContext;
    PFNEGLCREATEWINDOWSURFACEPROC CreateWindowSurface;
    PFNEGLDESTROYCONTEXTPROC DestroyContext;
    PFNEGLDESTROYSURFACEPROC DestroySurface;
    PFNEGLGETCONFIGATTRIBPROC GetConfigAttrib;
    PFNEGLGETCURRENTSURFACEPROC GetCurrentSurface;
    PFNEGLGETERRORPROC GetError;
    PFNEGLGETPLATFORMDISPLAYPROC GetPlatformDisplay;
    PFNEGLINITIALIZEPROC Initialize;
    PFNEGLMAKECURRENTPROC MakeCurrent;
    PFNEGLQUERYSTRINGPROC QueryString;
    PFNEGLSWAPBUFFERSPROC SwapBuffers;
    PFNEGLSWAPINTERVALPROC SwapInterval;
    PFNEGLTERMINATEPROC Terminate;
} gso_egl_functions;

extern gso_egl_functions gso_egl;

/* A function to look up, and the function pointer that receives it. */
typedef struct gso_egl_import {
    const char *name;
    void *pointer;
} gso_egl_import;

/* Fails with `code`. The library stays loaded, as drivers leave hooks that point into it. */
bool gso_egl_load_library(const char *file, const gso_egl_import *imports, size_t count,
                          gesso_error_code code);
bool gso_egl_load(void);
/* With EGL_NO_DISPLAY, an extension of the library itself. */
bool gso_egl_has_extension(EGLDisplay display, const char *name);

/* ---- context.c ---- */

/* One way to reach a GPU. */
typedef struct gso_egl_driver {
    EGLenum platform;
    void *native;       /* the platform's display or device */
    EGLDisplay display; /* this and the context are null until it is started */
    EGLContext context;
} gso_egl_driver;

/* The device's. */
extern gso_egl_driver gso_egl_device;

/* Leaves a context current. It reports nothing: it gives NULL, or else the reason for failure. */
const char *gso_egl_start(gso_egl_driver *driver, bool debug);
void gso_egl_stop(gso_egl_driver *driver);
/* With EGL_NO_SURFACE, the device's context has no default framebuffer. */
bool gso_egl_make_current(EGLSurface surface);
/* Whether `error` means that the device is lost, which is then reported. */
bool gso_egl_report_loss(EGLint error);

/* ---- x11.c ---- */

typedef struct gso_x11_geometry {
    int32_t width, height;
    int32_t depth; /* bits a pixel */
} gso_x11_geometry;

bool gso_x11_load(void);
/* False, unreported, if there is no such window. Xlib's error handler does not hear of it. */
bool gso_x11_find_visual(void *display, uint32_t window, uint32_t *visual);
bool gso_x11_find_geometry(void *display, uint32_t window, gso_x11_geometry *geometry);

#endif
