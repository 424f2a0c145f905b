/* An EGL that offers HDR. Each of its deep configs is an 8-bit one in disguise. */
#include "color_modes.h"
#include "egl/egl_internal.h"

enum { DISGUISE_10 = 1, DISGUISE_16 = 2, DISGUISES = 3 }; /* in a config's lowest bits */

static gso_egl_functions real;
static bool offers;
static gesso_color_mode asked;

static uintptr_t disguise_of(EGLConfig config) {
    return (uintptr_t)config & DISGUISES;
}

static EGLConfig undisguised(EGLConfig config) {
    return (EGLConfig)((uintptr_t)config - disguise_of(config));
}

static const char *query_string(EGLDisplay display, EGLint name) {
    return name != EGL_EXTENSIONS ? real.QueryString(display, name)
           : offers ? "EGL_EXT_gl_colorspace_bt2020_pq EGL_EXT_gl_colorspace_scrgb_linear"
                    : "";
}

/* As in EGL, floats come only when they are asked for. */
static EGLBoolean choose_config(EGLDisplay display, const EGLint *wanted, EGLConfig *configs,
                                EGLint room, EGLint *count) {
    bool floats = wanted[2] == EGL_COLOR_COMPONENT_TYPE_EXT &&
                  wanted[3] == EGL_COLOR_COMPONENT_TYPE_FLOAT_EXT;
    real.ChooseConfig(display, (EGLint[]){wanted[0], wanted[1], EGL_NONE}, configs, room / 2,
                      count);
    for (EGLint i = 0; i < *count; i++) {
        configs[floats ? i : *count + i] =
            (char *)configs[i] + (floats ? DISGUISE_16 : DISGUISE_10);
    }
    *count *= floats ? 1 : 2;
    return EGL_TRUE;
}

static EGLBoolean ask_config(EGLDisplay display, EGLConfig config, EGLint name, EGLint *answer) {
    if (name == EGL_RED_SIZE && disguise_of(config)) {
        *answer = disguise_of(config) == DISGUISE_10 ? 10 : 16;
        return EGL_TRUE;
    }
    return real.GetConfigAttrib(display, undisguised(config), name, answer);
}

static EGLSurface create_surface(EGLDisplay display, EGLConfig config, EGLNativeWindowType window,
                                 const EGLint *attributes) {
    static const struct {
        uintptr_t disguise;
        EGLint space;
    } modes[] = {{0, 0}, {DISGUISE_10, 0}, {DISGUISE_10, 0x3340}, {DISGUISE_16, 0x3350}};
    EGLint space = attributes && attributes[0] == EGL_GL_COLORSPACE ? attributes[1] : 0;
    for (asked = 0; asked < GESSO_COLOR_MODE_COUNT; asked++) {
        if (modes[asked].disguise == disguise_of(config) && modes[asked].space == space) {
            break;
        }
    }
    return real.CreateWindowSurface(display, undisguised(config), window, NULL);
}

void pretend_hdr(bool offered) {
    offers = offered;
    if (gso_egl.QueryString != query_string) {
        real = gso_egl;
        gso_egl.QueryString = query_string;
        gso_egl.ChooseConfig = choose_config;
        gso_egl.GetConfigAttrib = ask_config;
        gso_egl.CreateWindowSurface = create_surface;
    }
}

gesso_color_mode mode_of_driver(void) {
    return asked;
}
