/* Loading OpenGL's functions, less the extensions that are hidden. */
#include "context.h"
#include "internal.h"

#include <stdlib.h>
#include <string.h>

GladGLContext gso_gl;

static PFNGLGETSTRINGIPROC get_drivers_string;
static bool all_disabled;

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

void gso_gl_disable_all(bool disabled) {
    all_disabled = disabled;
}

bool gso_gl_is_disabled(const char *extension) {
    const char *disabled = getenv("GESSO_GL_DISABLE");
    return all_disabled || gso_gl_list_has(disabled, "all") || gso_gl_list_has(disabled, extension);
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

bool gso_gl_load(void) {
    memset(&gso_gl, 0, sizeof gso_gl);
    return gso_gl_load_dialect(find_function) ||
           gso_fail(GESSO_ERROR_NO_DEVICE, "the driver does not offer the functions of %s",
                    gso_gl_dialect.name);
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
