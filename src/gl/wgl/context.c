/*
 * The WGL context. It cannot exist without a window, so it has a hidden one of its own.
 *
 * WGL offers no choice of adapter: the drivers choose, by the names that the program exports.
 */
#include "wgl_internal.h"

#include <stdio.h>
#include <string.h>

enum { NO_INTERVAL = -1 };

static const wchar_t WINDOW_CLASS[] = L"Gesso OpenGL context";

typedef struct attribute {
    int name, value;
} attribute;

static struct {
    HWND window;
    HDC canvas;
    gso_wgl_format format;
    HGLRC context;
    PFNWGLSWAPINTERVALEXTPROC set_interval; /* or NULL */
    int interval;
    /* What the program had current, which only making a device may take from it. */
    HDC program_canvas;
    HGLRC program_context;
} device;

static bool report_refusal(const char *action) {
    return gso_fail(GESSO_ERROR_NO_DEVICE,
                    "no adapter offers OpenGL: Windows cannot %s (error %lu)", action,
                    GetLastError());
}

static bool open_hidden_window(void) {
    HINSTANCE program = GetModuleHandleW(NULL);
    RegisterClassW(&(WNDCLASSW){.style = CS_OWNDC,
                                .lpfnWndProc = DefWindowProcW,
                                .hInstance = program,
                                .lpszClassName = WINDOW_CLASS});
    device.window = CreateWindowExW(WS_EX_TOOLWINDOW, WINDOW_CLASS, WINDOW_CLASS,
                                    WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0, 0, 1, 1, NULL,
                                    NULL, program, NULL);
    device.canvas = device.window ? GetDC(device.window) : NULL;
    return device.canvas || report_refusal("make a hidden window");
}

/* Windows only receive a copy of a finished picture, so they need neither depth nor samples. */
static bool choose_pixel_format(void) {
    gso_wgl_format *format = &device.format;
    format->description = (PIXELFORMATDESCRIPTOR){
        .nSize = sizeof format->description,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .iPixelType = PFD_TYPE_RGBA,
        .cColorBits = 24,
    };
    format->index = ChoosePixelFormat(device.canvas, &format->description);
    return (format->index && SetPixelFormat(device.canvas, format->index, &format->description)) ||
           report_refusal("set a pixel format");
}

static const char *ask_driver(GLenum question) {
    typedef const GLubyte *APIENTRY get_string(GLenum);
    const GLubyte *answer = ((get_string *)gso_gl_function("glGetString"))(question);
    return answer ? (const char *)answer : "unknown";
}

static HGLRC create_core_context(bool debug, bool robust) {
    PFNWGLCREATECONTEXTATTRIBSARBPROC create =
        (PFNWGLCREATECONTEXTATTRIBSARBPROC)gso_gl_function("wglCreateContextAttribsARB");
    int flags =
        (debug ? WGL_CONTEXT_DEBUG_BIT_ARB : 0) | (robust ? WGL_CONTEXT_ROBUST_ACCESS_BIT_ARB : 0);
    const attribute attributes[] = {
        {WGL_CONTEXT_MAJOR_VERSION_ARB, 4},
        {WGL_CONTEXT_MINOR_VERSION_ARB, 3},
        {WGL_CONTEXT_PROFILE_MASK_ARB, WGL_CONTEXT_CORE_PROFILE_BIT_ARB},
        {WGL_CONTEXT_FLAGS_ARB, flags},
        /* A driver without robustness refuses this name, so there the list ends before it. */
        {robust ? WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB : 0, WGL_LOSE_CONTEXT_ON_RESET_ARB},
        {0, 0},
    };
    return create ? create(device.canvas, NULL, (const int *)attributes) : NULL;
}

/* Robust access keeps a bad index in a plain buffer from crashing the program. */
static HGLRC create_best_context(bool debug) {
    if (!gso_wgl_has_extension("WGL_ARB_create_context_profile")) {
        return NULL;
    }
    /* Not by its extension's name, as Wine passes robustness on without listing it. */
    HGLRC robust =
        gso_gl_is_disabled("GL_KHR_robustness") ? NULL : create_core_context(debug, true);
    return robust ? robust : create_core_context(debug, false);
}

/* The function that makes a core context can be found only while an older kind is current. */
static bool create_context(bool debug) {
    device.context = gso_wgl.CreateContext(device.canvas);
    if (!device.context || !gso_wgl_make_current(NULL)) {
        return report_refusal("start a context");
    }
    HGLRC core = create_best_context(debug);
    if (!core) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "no adapter offers OpenGL 4.3: \"%s\" has %s",
                        ask_driver(GL_RENDERER), ask_driver(GL_VERSION));
    }
    gso_wgl.MakeCurrent(NULL, NULL);
    gso_wgl.DeleteContext(device.context);
    device.context = core;
    return gso_wgl_make_current(NULL) || report_refusal("make a core context current");
}

static void describe_adapter(gesso_adapter *adapter) {
    const char *name = ask_driver(GL_RENDERER);
    bool software = strstr(name, "llvmpipe") || strstr(name, "Microsoft Basic Render Driver");
    adapter->kind = software ? GESSO_ADAPTER_SOFTWARE : GESSO_ADAPTER_UNKNOWN;
    snprintf(adapter->name, sizeof adapter->name, "%s", name);
}

bool gso_open_api(const gesso_desc *desc, gso_adapter_list *list) {
    gso_gl_disable_all(desc->minimum_caps);
    if (!gso_wgl_load()) {
        return false;
    }
    device.program_canvas = gso_wgl.GetCurrentDC();
    device.program_context = gso_wgl.GetCurrentContext();
    if (!open_hidden_window() || !choose_pixel_format() || !create_context(desc->debug)) {
        gso_close_api();
        return false;
    }
    if (gso_wgl_has_extension("WGL_EXT_swap_control")) {
        device.set_interval = (PFNWGLSWAPINTERVALEXTPROC)gso_gl_function("wglSwapIntervalEXT");
    }
    describe_adapter(&list->adapters[0]);
    list->count = 1;
    return true;
}

void gso_close_api(void) {
    if (device.program_context || gso_wgl.GetCurrentContext() == device.context) {
        gso_wgl.MakeCurrent(device.program_canvas, device.program_context);
    }
    if (device.context) {
        gso_wgl.DeleteContext(device.context);
    }
    if (device.window) {
        DestroyWindow(device.window); /* with its own device context */
    }
    UnregisterClassW(WINDOW_CLASS, GetModuleHandleW(NULL));
    memset(&device, 0, sizeof device);
}

const char *gso_start_api_adapter(const gesso_desc *desc, size_t adapter) {
    (void)desc;
    (void)adapter;
    return NULL;
}

bool gso_gl_take_context(void) {
    device.program_canvas = NULL;
    device.program_context = NULL;
    return gso_gl_resume_context();
}

bool gso_gl_resume_context(void) {
    return gso_wgl_make_current(NULL) ||
           gso_fail(GESSO_ERROR_DRIVER, "WGL cannot make the context current (error %lu)",
                    GetLastError());
}

void *gso_gl_native_display(void) {
    return device.canvas;
}

void *gso_gl_native_context(void) {
    return device.context;
}

const gso_wgl_format *gso_wgl_pixel_format(void) {
    return &device.format;
}

bool gso_wgl_make_current(HDC canvas) {
    /* The interval is the window's by the specification, but the context's in some drivers. */
    device.interval = NO_INTERVAL;
    return gso_wgl.MakeCurrent(canvas ? canvas : device.canvas, device.context);
}

void gso_wgl_set_swap_interval(int interval) {
    if (device.set_interval && device.interval != interval) {
        device.interval = interval;
        device.set_interval(interval);
    }
}
