/**
 * @file
 * OpenGL's own objects, for code that shares Gesso's context.
 *
 * Only a program that is linked with `gesso::gl` or `gesso::gles` has these calls. This header
 * needs no OpenGL header.
 *
 * Gesso's context is current on the device thread from gesso_init to gesso_shutdown, and the
 * program may make OpenGL calls in it while no pass is open. They may change any state, under these
 * rules:
 * - Call gesso_gl_reset_state afterwards, before any other Gesso function. Do so too after making
 *   another context current.
 * - End each query, conditional render and transform feedback first.
 * - Leave the debug callback alone, and neither delete Gesso's objects nor change their parameters.
 * - After writing storage from a shader of your own, call glMemoryBarrier.
 *
 * The program finds the state that Gesso left. That includes any masks, tests and bindings, and a
 * clip depth of 0 to 1 if the device has gesso_caps.full_depth_precision. On desktop OpenGL,
 * GL_FRAMEBUFFER_SRGB is on, and the first vertex is the provoking one. Row 0 of a texture is the
 * top of its picture.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_NATIVE_GL_H
#define GESSO_NATIVE_GL_H

#include <gesso/texture.h>

/**
 * Stands for any OpenGL, EGL or WGL function. Cast a pointer to its real type before calling it.
 */
typedef void gesso_gl_function(void);

/** Gesso's OpenGL context. Its handles last until gesso_shutdown or gesso_recover. */
typedef struct gesso_gl_device {
    /** The EGLDisplay, or on Windows the HDC of a hidden window. */
    void *display;
    /** The EGLContext or HGLRC, of OpenGL 4.3 core or ES 3.1, or later. */
    void *context;
    /** Finds an OpenGL, EGL or WGL function by name, as a loader such as glad needs. */
    gesso_gl_function *(*get_function)(const char *name);
} gesso_gl_device;

/** The OpenGL texture behind a gesso_texture. */
typedef struct gesso_gl_texture {
    /** What glBindTexture takes. It is 0 on failure. */
    uint32_t name;
    /** GL_TEXTURE_2D and so on. */
    uint32_t target;
    /**
     * The format in which it is held. That is another than Gesso's if
     * gesso_format_features.converted is set, and is GL_RGBA8 for GESSO_FORMAT_BGRA8.
     */
    uint32_t internal_format;
} gesso_gl_texture;

/** Returns Gesso's context, or all zero on failure. */
GESSO_API gesso_gl_device gesso_gl_get_device(void);

/**
 * Makes Gesso's context current, and sets all the state that Gesso relies on.
 *
 * Errors: GESSO_ERROR_DRIVER if the context is current on another thread.
 */
GESSO_API bool gesso_gl_reset_state(void);

/**
 * Sends all earlier work on a texture to OpenGL, and returns its name, or all zero on failure.
 *
 * The name is the same until the texture is destroyed, but export it again before each use, so that
 * Gesso knows that it may change.
 *
 * Two kinds of copy see only the writes that go through Gesso. One is a view of an ETC2 or ASTC
 * texture in its sRGB twin. The other is the copy in host memory that OpenGL ES without
 * GL_OES_copy_image needs for some formats, which docs/backends.md lists.
 *
 * Errors:
 * - GESSO_ERROR_USAGE for a view.
 * - GESSO_ERROR_THREAD while a part of a pass is open.
 */
GESSO_API gesso_gl_texture gesso_gl_export_texture(gesso_texture texture);

/**
 * Sends all earlier work on a buffer to OpenGL, and returns its name, or 0 on failure.
 *
 * Export it again before each use.
 *
 * Errors:
 * - GESSO_ERROR_USAGE for the buffer of a range from gesso_transient.
 * - GESSO_ERROR_THREAD while a part of a pass is open.
 */
GESSO_API uint32_t gesso_gl_export_buffer(gesso_buffer buffer);

/**
 * Makes a gesso_texture around the program's OpenGL texture `name`, with the texels that it holds.
 *
 * The texture must have immutable storage, from glTexStorage, just as `desc` describes. Gesso sets
 * its filters to nearest. It stays the program's, to delete after gesso_texture_destroy. Unless
 * `desc` has GESSO_TEXTURE_TARGET, it is taken to have `manual_mips`.
 *
 * Errors: those of gesso_texture_create, and these:
 * - GESSO_ERROR_ARGUMENT if `desc` has data or faces, or `name` is no texture with immutable
 *   storage.
 * - GESSO_ERROR_MISMATCH if the texture is not as `desc` describes.
 * - GESSO_ERROR_UNSUPPORTED for a format with gesso_format_features.converted, or one for which
 *   OpenGL ES needs a copy in host memory.
 */
GESSO_API gesso_texture gesso_gl_import_texture(const gesso_texture_desc *desc, uint32_t name);

#endif
