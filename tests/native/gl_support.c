#include "gl_support.h"

#include "driver_name.h"

#include <stdio.h>
#include <string.h>

GladGLContext gl;

bool is_es(void) {
    return strcmp(gesso_backend(), "gles") == 0;
}

void load_gl(void) {
    gesso_gl_device device = gesso_gl_get_device();
    REQUIRE(device.get_function);
    memset(&gl, 0, sizeof gl);
    if (is_es()) {
        REQUIRE(gladLoadGLES2Context(&gl, device.get_function) >= GLAD_MAKE_VERSION(3, 1));
    } else {
        REQUIRE(gladLoadGLContext(&gl, device.get_function) >= GLAD_MAKE_VERSION(4, 3));
    }
}

void name_driver(char *name, size_t size) {
    load_gl();
    snprintf(name, size, "%s, %s", gl.GetString(GL_RENDERER), gl.GetString(GL_VERSION));
}
