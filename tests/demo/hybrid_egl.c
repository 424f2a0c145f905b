/*
 * A libEGL.so.1 that plays a laptop with two GPUs, on top of the real library's software driver.
 * The screen is on the first. As with NVIDIA's driver, a window is drawn on the second only while
 * __NV_PRIME_RENDER_OFFLOAD is set. With HYBRID_NO_OFFLOAD it never is, and with HYBRID_BROKEN
 * neither GPU starts. With HYBRID_TWINS they have one name, and with HYBRID_NO_WINDOWS no driver
 * serves a window system.
 */
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { SLOW, FAST, GPU_COUNT, GL_RENDERER = 0x1F01 };

typedef void function(void);

static const char *names[GPU_COUNT] = {"Slow GPU", "Fast GPU"};
static EGLDeviceEXT started;

static function *real(const char *name) {
    void *symbol = dlsym(dlopen(REAL_EGL, RTLD_NOW | RTLD_LOCAL), "eglGetProcAddress");
    function *(*find)(const char *) = NULL;
    memcpy(&find, &symbol, sizeof symbol);
    return find(name);
}

/* Every argument and result of these travels in an integer register. */
#define FORWARD(name) \
    intptr_t forward_##name(intptr_t a, intptr_t b, intptr_t c, intptr_t d, \
                            intptr_t e) __asm__("egl" #name); \
    intptr_t forward_##name(intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e) { \
        typedef intptr_t call(intptr_t, intptr_t, intptr_t, intptr_t, intptr_t); \
        return ((call *)real("egl" #name))(a, b, c, d, e); \
    }

FORWARD(BindAPI)
FORWARD(ChooseConfig)
FORWARD(CreateContext)
FORWARD(CreateWindowSurface)
FORWARD(DestroyContext)
FORWARD(DestroySurface)
FORWARD(GetConfigAttrib)
FORWARD(GetCurrentContext)
FORWARD(GetCurrentDisplay)
FORWARD(GetCurrentSurface)
FORWARD(GetError)
FORWARD(Initialize)
FORWARD(MakeCurrent)
FORWARD(QueryAPI)
FORWARD(QueryContext)
FORWARD(QueryString)
FORWARD(SwapBuffers)
FORWARD(SwapInterval)
FORWARD(Terminate)

static bool is_played(EGLDeviceEXT device) {
    return device == &names[SLOW] || device == &names[FAST];
}

static const char *query_device(EGLDeviceEXT device, EGLint question) {
    if (!is_played(device)) {
        return ((PFNEGLQUERYDEVICESTRINGEXTPROC)real("eglQueryDeviceStringEXT"))(device, question);
    }
    return device == &names[FAST] ? "EGL_NV_device_cuda" : "";
}

static EGLDeviceEXT software_device(void) {
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    ((PFNEGLQUERYDEVICESEXTPROC)real("eglQueryDevicesEXT"))(16, devices, &count);
    while (count > 0 && !strstr(query_device(devices[count - 1], EGL_EXTENSIONS), "software")) {
        count--;
    }
    return count > 0 ? devices[count - 1] : NULL;
}

static EGLBoolean query_devices(EGLint room, EGLDeviceEXT *devices, EGLint *count) {
    devices[0] = &names[SLOW];
    devices[1] = &names[FAST];
    devices[2] = software_device();
    *count = 3;
    return room >= *count;
}

static EGLBoolean query_display(EGLDisplay display, EGLint question, EGLAttrib *answer) {
    *answer = (EGLAttrib)started;
    return display && question == EGL_DEVICE_EXT;
}

static const char *get_string(unsigned question) {
    names[SLOW] = getenv("HYBRID_TWINS") ? names[FAST] : names[SLOW];
    return question == GL_RENDERER && is_played(started)
               ? *(const char **)started
               : ((const char *(*)(unsigned))real("glGetString"))(question);
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list) {
    bool direct = platform == EGL_PLATFORM_DEVICE_EXT;
    bool offloads = getenv("__NV_PRIME_RENDER_OFFLOAD") && !getenv("HYBRID_NO_OFFLOAD");
    started = direct ? native_display : &names[offloads ? FAST : SLOW];
    if ((is_played(started) && getenv("HYBRID_BROKEN")) ||
        (!direct && getenv("HYBRID_NO_WINDOWS"))) {
        return EGL_NO_DISPLAY;
    }
    return ((PFNEGLGETPLATFORMDISPLAYPROC)real("eglGetPlatformDisplay"))(
        platform, direct ? software_device() : native_display, attrib_list);
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname) {
    const struct {
        const char *name;
        function *played;
    } own[] = {{"eglQueryDevicesEXT", (function *)query_devices},
               {"eglQueryDeviceStringEXT", (function *)query_device},
               {"eglQueryDisplayAttribEXT", (function *)query_display},
               {"glGetString", (function *)get_string}};
    for (size_t i = 0; i < sizeof own / sizeof own[0]; i++) {
        if (strcmp(procname, own[i].name) == 0) {
            return own[i].played;
        }
    }
    return real(procname);
}
