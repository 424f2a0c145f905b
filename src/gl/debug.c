/* What the driver says to Gesso, and what Gesso says to tools: errors, labels and groups. */
#include "internal.h"

#include <string.h>

/* The least that OpenGL allows a label or a group's name. */
enum { MAX_NAME_BYTES = 255 };

/* A driver keeps at most one error of each kind, but a broken context may give one for ever. */
enum { MAX_KEPT_ERRORS = 8 };

static struct {
    bool reports;    /* the debug output is on */
    bool attempting; /* its errors are about to be reported in other words */
    bool groups;     /* someone is there to see them */
} debugging;

static bool is_fault(GLenum type, GLenum severity) {
    switch (type) {
    case GL_DEBUG_TYPE_ERROR:
    case GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR:
    case GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR:
    case GL_DEBUG_TYPE_PORTABILITY:
        return true;
    case GL_DEBUG_TYPE_OTHER: /* warnings, and below them chatter about where memory is kept */
        return severity == GL_DEBUG_SEVERITY_HIGH || severity == GL_DEBUG_SEVERITY_MEDIUM;
    default:
        return false;
    }
}

static void GLAD_API_PTR hear_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                      GLsizei length, const GLchar *text, const void *user) {
    (void)id;
    (void)length;
    (void)user;
    bool expected = debugging.attempting && type == GL_DEBUG_TYPE_ERROR;
    /* A compiler's warnings are of generated code, which users never see and cannot change. */
    if (is_fault(type, severity) && !expected && source != GL_DEBUG_SOURCE_SHADER_COMPILER) {
        gso_report(GESSO_ERROR_DRIVER, "OpenGL says: %.*s", (int)strcspn(text, "\n"), text);
    }
}

void gso_gl_start_debugging(bool debug) {
    bool offered = gso_gl.DebugMessageCallback != NULL;
    debugging.reports = debug && offered;
    debugging.attempting = false;
    /* Groups cost time in every frame. RenderDoc shows itself by this extension. */
    debugging.groups = offered && (debug || gso_gl_has_extension("GL_EXT_debug_tool"));
    if (debugging.reports) {
        gso_gl.DebugMessageCallback(hear_message, NULL);
        gso_gl.DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
        gso_gl.Enable(GL_DEBUG_OUTPUT);
        gso_gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
}

static bool report_lost_context(void) {
    return gso_fail(GESSO_ERROR_DEVICE_LOST, "the GPU was reset, and the OpenGL context is lost");
}

/* Reports what glGetError has kept since it was last asked. False, unreported, for a loss. */
static bool collect_errors(void) {
    for (int i = 0; i < MAX_KEPT_ERRORS; i++) {
        GLenum error = gso_gl.GetError();
        if (error == GL_NO_ERROR) {
            break;
        }
        if (error == GL_CONTEXT_LOST) {
            return false;
        }
        if (error == GL_OUT_OF_MEMORY) {
            gso_report(GESSO_ERROR_MEMORY, "OpenGL ran out of memory during an earlier call");
        } else if (!debugging.reports) {
            gso_report(GESSO_ERROR_DRIVER,
                       "an earlier OpenGL call failed with error 0x%04X; gesso_desc.debug names it",
                       error);
        }
    }
    return true;
}

bool gso_gl_check_reset(void) {
    return !gso_gl.GetGraphicsResetStatus || gso_gl.GetGraphicsResetStatus() == GL_NO_ERROR ||
           report_lost_context();
}

bool gso_gl_check_errors(void) {
    return collect_errors() || report_lost_context();
}

void gso_gl_expect_errors(bool expected) {
    debugging.attempting = expected;
}

void gso_gl_begin_attempt(void) {
    collect_errors();
    debugging.attempting = true;
}

GLenum gso_gl_end_attempt(void) {
    /* The error is fetched first, because a threaded driver speaks only when it catches up. */
    GLenum error = gso_gl.GetError();
    /* Later ones only follow from it. */
    for (int i = 0; error != GL_NO_ERROR && i < MAX_KEPT_ERRORS; i++) {
        gso_gl.GetError();
    }
    debugging.attempting = false;
    return error;
}

bool gso_gl_attempt_succeeded(const char *what, const char *label) {
    GLenum error = gso_gl_end_attempt();
    const char *name = label ? label : "";
    if (error == GL_NO_ERROR || !gso_gl_check_reset()) {
        return error == GL_NO_ERROR;
    }
    switch (error) {
    case GL_OUT_OF_MEMORY:
        return gso_fail(GESSO_ERROR_MEMORY, "out of device memory for %s \"%s\"", what, name);
    case GL_CONTEXT_LOST:
        return report_lost_context();
    default:
        return gso_fail(GESSO_ERROR_DRIVER, "OpenGL refused %s \"%s\" with error 0x%04X", what,
                        name, error);
    }
}

/* As much of a name as OpenGL is sure to take, in whole UTF-8 characters. */
static GLsizei fitting_length(const char *name) {
    size_t length = strlen(name);
    if (length > MAX_NAME_BYTES) {
        length = MAX_NAME_BYTES;
        while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    return (GLsizei)length;
}

void gso_gl_label(GLenum type, GLuint name, const char *label) {
    if (label && *label && gso_gl.ObjectLabel) {
        gso_gl.ObjectLabel(type, name, fitting_length(label), label);
    }
}

void gso_push_group(const char *name) {
    if (debugging.groups) {
        gso_gl.PushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, fitting_length(name), name);
    }
}

void gso_pop_group(void) {
    if (debugging.groups) {
        gso_gl.PopDebugGroup();
    }
}
