/*
 * What a sample gives the shell, and what the shell gives it. A sample checks no result: the
 * shell ends the run at the first error that Gesso reports. gesso_shutdown frees its resources.
 */
#ifndef SHELL_SAMPLE_H
#define SHELL_SAMPLE_H

#include "shell/orbit.h"

#include <gesso/gesso.h>
#include <gesso/registry.h>
#include <gesso/window.h>

enum { SAMPLE_MAX_VIEWS = 2, SAMPLE_MAX_OPTIONS = 6 };

/* One window, or its stand-in under --out. */
typedef struct sample_view {
    uint32_t index;
    gesso_window window; /* zero under --out */
    gesso_texture color; /* RGBA8_SRGB, unless the sample chose another format */
    uint32_t width, height;
    camera_block camera;
    gesso_frame frame; /* the same size and camera, for a gesso_renderer */
} sample_view;

typedef struct sample_context {
    const char *file;
    bool interactive; /* false under --out */
    orbit camera;     /* the sample's, which `start` may change */
    /* Under --out, `start` may set these in place of --size and RGBA8_SRGB. */
    uint32_t width, height;
    gesso_format format;
    /*
     * Under --out, `start` may set this to write the picture itself, after the last `update`.
     * `draw` is then never called, and the view has no texture and no limit on its size.
     */
    void (*write)(const struct sample_context *context, const char *path);

    float time, step; /* seconds since the first frame, and since the last */
    bool waiting;     /* `update` sets it to be called again soon, even if no event arrives */
    sample_view views[SAMPLE_MAX_VIEWS];
    uint32_t view_count;
} sample_context;

/* It has one of `flag`, `text` and `number`, which is left as it is unless the option is given. */
typedef struct sample_option {
    const char *name;  /* "--count" */
    const char *value; /* "N", for --help; none for a flag */
    const char *help;
    bool *flag;
    const char **text;
    uint32_t *number;
    uint32_t least, most; /* of `number`; `most` is UINT32_MAX by default */
} sample_option;

typedef struct sample {
    const char *name;
    const char *summary;
    bool takes_file;         /* it needs a FILE */
    bool optional_file;      /* it can be given one */
    bool on_demand;          /* a window is drawn only when it needs it */
    const char *second_view; /* the title of a second window, half as wide as the first */
    orbit camera;            /* where the first view starts; all zero for no camera */
    sample_option options[SAMPLE_MAX_OPTIONS];

    /* In the order in which they are called. Only `start` and `draw` are needed. */
    bool (*check)(void); /* before there is a device: false, once reported, is wrong usage */
    void (*start)(sample_context *context);
    void (*update)(sample_context *context); /* before the views are drawn */
    void (*draw)(const sample_context *context, const sample_view *view);
    gesso_lost_handler *resupply; /* after --lose-device, for what the GPU had made */
    void (*finish)(void);         /* after the last frame, unless the run has failed */
    void (*stats)(void);          /* adds lines to --stats with print_figure */
    void (*stop)(void);           /* after any `start`, even in a run that has failed */
} sample;

/* At the foot of a sample's file: REGISTER_SAMPLE(triangle, .summary = "...", .start = ...); */
#define REGISTER_SAMPLE(title, ...) \
    static const sample title##_sample = {.name = #title, __VA_ARGS__}; \
    GESSO_REGISTER_TYPE(.class_name = "sample", .name = "sample." #title, \
                        .methods = &title##_sample)

void print_figure(const char *name, uint64_t value);

/* While this is on, errors are printed but do not end the run. */
void tolerate_errors(bool tolerated);

static inline bool run_failed(void) {
    return gesso_last_error().code != GESSO_OK;
}

#endif
