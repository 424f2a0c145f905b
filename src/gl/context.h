/* What the OpenGL backend needs of a window system. CMake picks the folder that defines it. */
#ifndef GSO_GL_CONTEXT_H
#define GSO_GL_CONTEXT_H

#include "common/seam/backend.h"
#include "os/os.h"

/* Which OpenGL this library is for. Defined by desktop/ or es/. */
typedef struct gso_gl_dialect_info {
    bool es;
    int major, minor;
    const char *name; /* with that version */
} gso_gl_dialect_info;

extern const gso_gl_dialect_info gso_gl_dialect;

/* The window system's folder also defines gso_open_api, gso_start_api_adapter and gso_close_api. */

/* Makes the context of the adapter that started current, for a device. */
bool gso_gl_take_context(void);
/* Makes it current again, after the program has used another. */
bool gso_gl_resume_context(void);
gso_function *gso_gl_function(const char *name);
void *gso_gl_native_display(void);
void *gso_gl_native_context(void);

typedef struct gso_gl_window gso_gl_window;

/* What the default framebuffer is. */
typedef struct gso_gl_canvas {
    int32_t width, height;
    bool translucent; /* the window system blends by its alpha */
} gso_gl_canvas;

/* These report their failures. */
gso_gl_window *gso_gl_open_window(const gso_pane *pane);
void gso_gl_close_window(gso_gl_window *window);
/* Makes the window the default framebuffer, of the size in `canvas`, and fills in the rest. */
bool gso_gl_select_window(gso_gl_window *window, gso_gl_canvas *canvas);
/* Shows the selected window. */
bool gso_gl_swap_window(gso_gl_window *window, bool wait_for_vsync);

/* Defined by loader.c. gso_open_api begins with it, to pass on `minimum_caps`. */
void gso_gl_disable_all(bool disabled);
/* Defined by loader.c: whether that, or GESSO_GL_DISABLE, hides an extension. */
bool gso_gl_is_disabled(const char *extension);
/* Defined by loader.c: whether `word` is in a list that spaces or commas divide. */
bool gso_gl_list_has(const char *list, const char *word);

#endif
