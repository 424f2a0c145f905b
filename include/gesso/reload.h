/**
 * @file
 * Hot reload: save a shader's file, or one that it includes, and the running program shows it.
 *
 * This is part of `gesso::shaderc`. Shader and pipeline handles stay as they are. Make every call
 * here on the device thread.
 *
 *     gesso_reloader *reloader = gesso_reloader_create();
 *     gesso_reloader_watch(reloader, shader, &(gesso_compile_desc){.path = "shaders/lit.glsl"});
 *     while (running) {
 *         gesso_reloader_update(reloader);
 *         draw();
 *         gesso_frame_end();
 *     }
 *     gesso_reloader_destroy(reloader);
 */
#ifndef GESSO_RELOAD_H
#define GESSO_RELOAD_H

#include <gesso/shaderc.h>

/** A list of shaders, each with the file that it follows. */
typedef struct gesso_reloader gesso_reloader;

/**
 * Makes a reloader that watches nothing yet.
 *
 * Errors: GESSO_ERROR_MEMORY, for which it returns NULL.
 */
GESSO_API gesso_reloader *gesso_reloader_create(void);

/** Frees a reloader. Its shaders keep their latest code. NULL is ignored. */
GESSO_API void gesso_reloader_destroy(gesso_reloader *reloader);

/**
 * Makes `shader` follow the file that `desc` names, in place of any that it followed before.
 *
 * `desc` is copied. The next update loads the file, so edits since the program was built show too.
 *
 * Errors:
 * - GESSO_ERROR_ARGUMENT if `desc` has no path, has a `source`, or names an unknown backend.
 * - GESSO_ERROR_HANDLE for a zero shader.
 * - GESSO_ERROR_FILE if the file cannot be read now.
 */
GESSO_API bool gesso_reloader_watch(gesso_reloader *reloader, gesso_shader shader,
                                    const gesso_compile_desc *desc);

/** Is told that a shader has new code, whose layout gesso_shader_reflect gives. */
typedef void (*gesso_layout_handler)(gesso_shader shader, void *user);

/**
 * Lets edits change the layout of a shader that is being watched, as gesso_shader_redefine does.
 *
 * gesso_reloader_update calls `handler` after each reload of it, before it returns. The handler can
 * make any call but gesso_reloader_destroy. With NULL, or once gesso_reloader_watch is called for
 * the shader again, such edits are refused as usual.
 *
 * Errors: GESSO_ERROR_STATE if the reloader does not watch the shader.
 */
GESSO_API bool gesso_reloader_follow_layout(gesso_reloader *reloader, gesso_shader shader,
                                            gesso_layout_handler handler, void *user);

/**
 * Stops watching a shader. Call it before destroying one. A shader that is not watched is ignored.
 */
GESSO_API void gesso_reloader_forget(gesso_reloader *reloader, gesso_shader shader);

/**
 * Reloads the shaders whose files have changed, and returns how many it replaced.
 *
 * Call it once a frame, while no pass is open. It reads the files at most ten times a second, and
 * compiles one that has changed only when two reads in a row agree. If a saved file is at fault,
 * that is reported once, and the shader stays as it was.
 *
 * Errors: GESSO_ERROR_SHADER for each diagnostic, and those of gesso_shader_replace.
 */
GESSO_API uint32_t gesso_reloader_update(gesso_reloader *reloader);

#endif
