/* A way of drawing a scene. */
#ifndef BENCH_RENDERER_H
#define BENCH_RENDERER_H

#include "scene.h"

enum { FRAMES_IN_FLIGHT = 2 };

typedef struct renderer {
    const char *name;
    /* Optional. Called around any use of the rest, for an API that has a current context. */
    void (*enter)(void);
    void (*leave)(void);
    /* Opens the named adapter and makes every resource. `work` lasts until unload. */
    void (*load)(const scene *work, const char *adapter);
    void (*unload)(void);
    /* Records and submits a frame. Waits only to keep within FRAMES_IN_FLIGHT. */
    void (*draw_frame)(void);
    /* Waits until the GPU is idle, and every picture has been delivered. */
    void (*finish)(void);
    /* The last frame, as RGBA8 rows from the top. */
    void (*read)(uint8_t *picture);
} renderer;

/* It uses the device that the caller has made, and leaves its objects to gesso_shutdown. */
extern const renderer renderer_on_gesso;

/* The same for gesso::canvas. It draws only scene_of_canvas. */
extern const renderer renderer_on_canvas;

/* These two come from the folder in raw/ that CMake picks. The second is loaded after the first. */
extern const renderer renderer_on_raw_api;
extern const renderer renderer_batched_by_hand;

/*
 * What the optional SDL3 module exports. It opens the adapter and gives its ways of drawing, to be
 * loaded in order, or NULL if it cannot.
 */
enum { PEER_WAYS = 2 };
typedef const renderer *peer_renderers_function(const char *adapter);

#endif
