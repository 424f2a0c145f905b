/*
 * Hot reload, which is part of gesso::shaderc: save a shader's file, or one that it includes, and
 * the running program shows it. Shader and pipeline handles stay as they are.
 *
 *     gesso_reloader *reloader = gesso_reloader_create();
 *     gesso_reloader_watch(reloader, shader, &(gesso_compile_desc){.path = "shaders/lit.glsl"});
 *     while (running) {
 *         gesso_reloader_update(reloader);
 *         draw();
 *         gesso_frame_end();
 *     }
 *     gesso_reloader_destroy(reloader);
 *
 * Threads. These calls belong to the device thread.
 */
#ifndef GESSO_RELOAD_H
#define GESSO_RELOAD_H

#include <gesso/shaderc.h>

typedef struct gesso_reloader gesso_reloader;

/* NULL on failure. Errors: MEMORY. */
GESSO_API gesso_reloader *gesso_reloader_create(void);

/* The shaders keep their latest code. NULL is ignored. */
GESSO_API void gesso_reloader_destroy(gesso_reloader *reloader);

/*
 * Makes `shader` follow the file that `desc` names, in place of any that it followed before. `desc`
 * is copied. The next update loads the file, so edits since the program was built show too.
 * Errors: ARGUMENT, also for a `desc` with `source`; HANDLE for a zero handle; FILE if the file
 * cannot be read now; MEMORY.
 */
GESSO_API bool gesso_reloader_watch(gesso_reloader *reloader, gesso_shader shader,
                                    const gesso_compile_desc *desc);

/* Stops watching a shader, as before destroying it. One that is not watched is ignored. */
GESSO_API void gesso_reloader_forget(gesso_reloader *reloader, gesso_shader shader);

/*
 * Call it once a frame, while no pass is open. It looks at the files ten times a second, and
 * compiles those that have changed and then stayed the same for one look. Returns how many shaders
 * it replaced. A save that fails is reported once, and the shader stays as it was.
 * Errors: SHADER, for each diagnostic; those of gesso_shader_replace; ARGUMENT; MEMORY.
 */
GESSO_API uint32_t gesso_reloader_update(gesso_reloader *reloader);

#endif
