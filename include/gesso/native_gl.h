/*
 * OpenGL's own objects, for a program that is linked with gesso::gl or gesso::gles. This needs no
 * OpenGL header.
 *
 * Gesso's context is current on the device thread from gesso_init to gesso_shutdown, and the
 * program may make OpenGL calls in it while no pass is open. They may change any state. Then call
 * gesso_gl_reset_state before any other Gesso function; so too after making another context
 * current. End each query, conditional render and transform feedback first, leave the debug
 * callback alone, and neither delete Gesso's objects nor change their parameters. After writing
 * storage from a shader of your own, call glMemoryBarrier.
 *
 * The program finds the state that Gesso left. That includes a clip depth of 0 to 1 if the device
 * has `full_depth_precision`, any masks, tests and bindings, and on the desktop GL_FRAMEBUFFER_SRGB
 * and the first provoking vertex. Row 0 of a texture is the top of its picture.
 */
#ifndef GESSO_NATIVE_GL_H
#define GESSO_NATIVE_GL_H

#include <gesso/texture.h>

typedef void gesso_gl_function(void);

typedef struct gesso_gl_device {
    void *display; /* the EGLDisplay, or a hidden window's HDC; gesso_shutdown ends it */
    void *context; /* the EGLContext or HGLRC: OpenGL 4.3 core or ES 3.1, or later */
    /* Finds an OpenGL, EGL or WGL function by name, as a loader such as glad needs. */
    gesso_gl_function *(*get_function)(const char *name);
} gesso_gl_device;

typedef struct gesso_gl_texture {
    uint32_t name;
    uint32_t target;          /* GL_TEXTURE_2D and so on */
    uint32_t internal_format; /* a wider one if the format is `converted`; GL_RGBA8 for BGRA8 */
} gesso_gl_texture;

/* All zero on failure. */
GESSO_API gesso_gl_device gesso_gl_get_device(void);

/*
 * Makes Gesso's context current, and sets all the state that Gesso relies on. Errors: DRIVER if
 * the context is current on another thread.
 */
GESSO_API bool gesso_gl_reset_state(void);

/*
 * Sends all that was asked of the texture to OpenGL, ordered as buffer.h says of writes, and gives
 * its name, or all zero. The name is the same until the texture is destroyed, but export it again
 * before each use. A view of ETC2 or ASTC as its sRGB twin is a copy, which sees only the writes
 * that go through Gesso; so is the host's mirror of some formats on bare OpenGL ES 3.1. Errors:
 * USAGE for a view.
 */
GESSO_API gesso_gl_texture gesso_gl_export_texture(gesso_texture texture);

/* As gesso_gl_export_texture. The name is 0 on failure. */
GESSO_API uint32_t gesso_gl_export_buffer(gesso_buffer buffer);

/*
 * Makes a texture around one of the program's, with the texels that it has. That must have
 * immutable storage (glTexStorage) just as `desc` describes, and `desc` must have no data. Gesso
 * sets its filters to nearest. It stays the program's, to delete after gesso_texture_destroy.
 * Errors: ARGUMENT, MISMATCH, UNSUPPORTED for a `converted` format or one that needs a mirror, and
 * as for gesso_texture_create.
 */
GESSO_API gesso_texture gesso_gl_import_texture(const gesso_texture_desc *desc, uint32_t name);

#endif
