/* A way of drawing a scene. Each is loaded after gesso_init, and uses the adapter that it took. */
#ifndef BENCH_RENDERER_H
#define BENCH_RENDERER_H

#include "scene.h"

enum { FRAMES_IN_FLIGHT = 2 };

typedef struct renderer {
    const char *name;
    /* Optional. Called around any use of the rest, for an API that has a current context. */
    void (*enter)(void);
    void (*leave)(void);
    /* Makes every resource. `work` lasts until unload. */
    void (*load)(const scene *work);
    void (*unload)(void);
    /* Records and submits a frame. Waits only to keep within FRAMES_IN_FLIGHT. */
    void (*draw_frame)(void);
    /* Waits until the GPU is idle. */
    void (*finish)(void);
    /* The last frame, as RGBA8 rows from the top. */
    void (*read)(uint8_t *picture);
} renderer;

extern const renderer renderer_on_gesso;
extern const renderer renderer_on_raw_api; /* from the folder in raw/ that CMake picks */

#endif
