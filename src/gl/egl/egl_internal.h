/* What the EGL files share. EGL is loaded at run time, so it is not needed to start. */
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
    PFNEGLGETCURRENTCONTEXTPROC GetCurrentContext;
    PFNEGLGETCURRENTDISPLAYPROC GetCurrentDisplay;
    PFNEGLGETCURRENTSURFACEPROC GetCurrentSurface;
    PFNEGLGETERRORPROC GetError;
    PFNEGLGETPLATFORMDISPLAYPROC GetPlatformDisplay;
    PFNEGLINITIALIZEPROC Initialize;
    PFNEGLMAKECURRENTPROC MakeCurrent;
    PFNEGLQUERYAPIPROC QueryAPI;
    PFNEGLQUERYCONTEXTPROC QueryContext;
    PFNEGLQUERYSTRINGPROC QueryString;
    PFNEGLSWAPBUFFERSPROC SwapBuffers;
    PFNEGLSWAPINTERVALPROC SwapInterval;
    PFNEGLTERMINATEPROC Terminate;
} gso_egl_functions;

extern gso_egl_functions gso_egl;

bool gso_egl_load(void);
/* With EGL_NO_DISPLAY, an extension of the library itself. */
bool gso_egl_has_extension(EGLDisplay display, const char *name);

/* ---- gpus.c ---- */

typedef struct gso_egl_gpu {
    EGLDeviceEXT device;
    const char *name; /* NULL if only a context can tell */
    gesso_adapter_kind kind;
    bool nvidias;           /* it is a device of NVIDIA's own driver, not of Mesa */
    char kernel_driver[32]; /* this and its PCI address are empty if they are not known */
    char slot[32];
} gso_egl_gpu;

/* The fastest kind first. */
size_t gso_egl_list_gpus(gso_egl_gpu gpus[GSO_MAX_ADAPTERS]);
/* Of a display that is initialised. NULL if the driver does not say. */
EGLDeviceEXT gso_egl_device_of(EGLDisplay display);

/* ---- display.c ---- */

/* One way to reach a GPU. */
typedef struct gso_egl_driver {
    EGLenum platform;
    void *native;    /* the platform's display or device */
    gso_egl_gpu gpu; /* zero if it is not known */
    bool offloads;   /* that is not the GPU that the display would take */

    EGLDisplay display; /* this and the context are null until it is started */
    bool counts;        /* that display counts its users */
    bool stays;         /* the program may use it too, so stopping does not terminate it */
    EGLContext context;
    EGLContext guest; /* the last context of the program's that was seen on that display */
} gso_egl_driver;

/* Whether the environment says which GPU is to draw. */
bool gso_egl_user_has_chosen(void);
/* As gso_egl_start. Close it even after a failure. */
const char *gso_egl_open_display(gso_egl_driver *driver);
/* For a display that outlasts one call of Gesso's, since the program may then open it too. */
void gso_egl_keep_display(gso_egl_driver *driver);
/* Before Gesso's context takes the place of the current one, which may be the program's. */
void gso_egl_look_for_guest(gso_egl_driver *driver);
void gso_egl_close_display(gso_egl_driver *driver);

/* ---- context.c ---- */

/* The one that is started, which becomes the device's. */
extern gso_egl_driver gso_egl_device;

/* Leaves a context current. It returns what gso_start_api_adapter does. */
const char *gso_egl_start(gso_egl_driver *driver, bool debug);
void gso_egl_stop(gso_egl_driver *driver);
/* With EGL_NO_SURFACE, the device's context has no default framebuffer. */
bool gso_egl_make_current(EGLSurface surface);
/* Whether `error` means that the device is lost, which is then reported. */
bool gso_egl_report_loss(EGLint error);

#endif
