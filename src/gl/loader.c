/* Loading OpenGL's functions, less the extensions that GESSO_GL_DISABLE hides. */
#include "context.h"
#include "internal.h"

#include <stdlib.h>
#include <string.h>

GladGLContext gso_gl;

static PFNGLGETSTRINGIPROC get_drivers_string;

bool gso_gl_list_has(const char *list, const char *word) {
    static const char separators[] = " ,";
    while (list && *list) {
        size_t length = strcspn(list, separators);
        if (length == strlen(word) && strncmp(list, word, length) == 0) {
            return true;
        }
        list += length + strspn(list + length, separators);
    }
    return false;
}

bool gso_gl_is_disabled(const char *extension) {
    const char *disabled = getenv("GESSO_GL_DISABLE");
    return gso_gl_list_has(disabled, "all") || gso_gl_list_has(disabled, extension);
}

/* glad never sees a hidden extension, so its functions stay null as on a driver without it. */
static const GLubyte *GLAD_API_PTR get_visible_string(GLenum name, GLuint index) {
    const GLubyte *text = get_drivers_string(name, index);
    return text && !gso_gl_is_disabled((const char *)text) ? text : (const GLubyte *)"";
}

static GLADapiproc find_function(const char *name) {
    gso_function *function = gso_gl_function(name);
    if (function && strcmp(name, "glGetStringi") == 0) {
        get_drivers_string = (PFNGLGETSTRINGIPROC)function;
        return (GLADapiproc)get_visible_string;
    }
    return function;
}

/* Zink crashes once 1024 handles exist. Tests that keep below that can ask for them by name. */
static bool has_sound_bindless_textures(void) {
    return !strstr((const char *)gso_gl.GetString(GL_RENDERER), "zink") ||
           gso_gl_list_has(getenv("GESSO_GL_ENABLE"), "GL_ARB_bindless_texture");
}

bool gso_gl_load(void) {
    memset(&gso_gl, 0, sizeof gso_gl);
    if (!gladLoadGLContext(&gso_gl, find_function) || !gso_gl.VERSION_4_3) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "the driver does not offer OpenGL 4.3's functions");
    }
    gso_gl.ARB_bindless_texture &= has_sound_bindless_textures();
    return true;
}

bool gso_gl_has_extension(const char *name) {
    uint32_t count = gso_gl_limit(GL_NUM_EXTENSIONS);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp((const char *)gso_gl.GetStringi(GL_EXTENSIONS, i), name) == 0) {
            return true;
        }
    }
    return false;
}
