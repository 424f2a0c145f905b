/*
 * What a sample gives the shell, and what the shell gives it. A sample checks no result: the
 * shell ends the run at the first error that Gesso reports. gesso_shutdown frees its resources.
 */
#ifndef SHELL_SAMPLE_H
#define SHELL_SAMPLE_H

#include "shell/orbit.h"

#include <gesso/gesso.h>
#include <gesso/window.h>

enum { SAMPLE_MAX_VIEWS = 2 };

/* One window, or its stand-in under --out. */
typedef struct sample_view {
    uint32_t index;
    gesso_window window; /* zero under --out */
    gesso_texture color; /* RGBA8_SRGB, unless the sample chose another format */
    uint32_t width, height;
    camera_block camera;
} sample_view;

typedef struct sample_context {
    const char *file;
    bool interactive; /* false under --out */
    /* Under --out, `start` may set these in place of --size and RGBA8_SRGB. */
    uint32_t width, height;
    gesso_format format;

    float time, step; /* seconds since the first frame, and since the last */
    bool waiting;     /* `update` sets it to be called again soon, even if no event arrives */
    sample_view views[SAMPLE_MAX_VIEWS];
    uint32_t view_count;
} sample_context;

typedef struct sample {
    const char *name;
    const char *summary;
    bool takes_file;
    bool on_demand;          /* a window is drawn only when it needs it */
    const char *second_view; /* the title of a second window, half as wide as the first */
    orbit camera;            /* where the first view starts; all zero for no camera */

    void (*start)(sample_context *context);
    void (*update)(sample_context *context); /* optional; before the views are drawn */
    void (*draw)(const sample_context *context, const sample_view *view);
} sample;

/* Every sample, the default first, then NULL. */
extern const sample *const SAMPLES[];

#endif
