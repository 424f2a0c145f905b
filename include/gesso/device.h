/* The device, what it can do, and frames. */
#ifndef GESSO_DEVICE_H
#define GESSO_DEVICE_H

#include <gesso/base.h>

enum { GESSO_ADAPTER_NAME_BYTES = 256, GESSO_MAX_FRAMES_IN_FLIGHT = 4 };

typedef enum gesso_adapter_kind {
    GESSO_ADAPTER_UNKNOWN, /* hardware, of a kind that the API does not tell */
    GESSO_ADAPTER_DISCRETE,
    GESSO_ADAPTER_INTEGRATED,
    GESSO_ADAPTER_SOFTWARE
} gesso_adapter_kind;

typedef struct gesso_adapter {
    char name[GESSO_ADAPTER_NAME_BYTES];
    gesso_adapter_kind kind;
} gesso_adapter;

typedef enum gesso_display_kind {
    GESSO_DISPLAY_NONE, /* headless */
    GESSO_DISPLAY_X11,
    GESSO_DISPLAY_WIN32,
    GESSO_DISPLAY_COUNT
} gesso_display_kind;

/* The window system that surfaces will belong to. It must stay open until gesso_shutdown. */
typedef struct gesso_display {
    gesso_display_kind kind;
    void *connection; /* X11: the Display *. Win32: unused. */
} gesso_display;

/* Direct3D's classes of hardware. */
typedef enum gesso_feature_level {
    GESSO_FEATURE_LEVEL_BEST,
    GESSO_FEATURE_LEVEL_10_0,
    GESSO_FEATURE_LEVEL_10_1,
    GESSO_FEATURE_LEVEL_11_0,
    GESSO_FEATURE_LEVEL_11_1,
    GESSO_FEATURE_LEVEL_COUNT
} gesso_feature_level;

typedef struct gesso_desc {
    gesso_display display;
    /* Part of an adapter's name, in any case. By default the fastest kind is taken. */
    const char *adapter;
    uint32_t frames_in_flight; /* how far the program may run ahead of the GPU; default 2 */
    size_t streaming_budget;   /* bytes a frame for gesso_texture_stream; default 8 MiB */
    /*
     * An existing folder, in UTF-8, where compiled pipelines are kept for the next run. A file
     * there that is damaged, or from another driver, is ignored. By default nothing is kept.
     */
    const char *cache_folder;
    gesso_feature_level feature_level; /* the highest to use; only Direct3D heeds it */
    /* Uses and reports only what the API guarantees, to try a program on the least device. */
    bool minimum_caps;
    /*
     * Keeps a copy in host memory of all that the program uploads, so that gesso_recover brings
     * back everything but what the GPU made.
     */
    bool keep_copies;
    bool ignore_leaks; /* gesso_shutdown destroys what is left without a word */
    bool no_merge;     /* one API draw for each draw; the picture is the same */
    /* Turns on the API's own validation, whose messages arrive as GESSO_ERROR_DRIVER. */
    bool debug;
} gesso_desc;

typedef struct gesso_caps {
    gesso_adapter adapter;
    uint32_t max_texture_size; /* 2D, array and cube */
    uint32_t max_texture_size_3d;
    uint32_t max_texture_layers;
    uint32_t max_color_targets;
    uint32_t max_anisotropy; /* samplers that ask for more get this much */
    size_t max_buffer_size;
    size_t max_storage_size;    /* of one bound range */
    uint32_t max_storage_slots; /* a shader uses only the slots below this */
    uint32_t max_dispatch_groups[3];
    uint32_t max_group_size[3];
    uint32_t max_group_threads;
    uint32_t max_shared_memory;
    /* The highest that Direct3D runs: 40, 41 or 50. It is 0 on other APIs, which have no limit. */
    uint32_t shader_model;
    /* Flags only, from here to multi_draw. */
    bool compute;
    bool vertex_storage;   /* vertex shaders can read storage buffers */
    bool fragment_storage; /* and so can fragment shaders */
    bool image_atomics;
    bool indirect;
    bool cube_arrays;
    bool wireframe;
    bool depth_clamp;
    bool depth_bias_clamp;
    bool border_wrap;
    bool timestamps;
    bool exact_occlusion; /* otherwise a query gives 1 if any sample passed, and else 0 */
    /*
     * Otherwise the attachments that a pipeline writes must have the same blend and channels, and
     * on Vulkan it must write all or none.
     */
    bool independent_blend;
    /*
     * Otherwise a view that is sampled is a copy, which Gesso keeps up to date. A view in the sRGB
     * twin then cannot be drawn to, a multisampled one cannot be of the twin or of stencil, and a
     * storage image must have all the layers of a 2D, array or 3D texture.
     */
    bool native_views;
    bool sample_variables;     /* fragment shaders can use gl_SampleID and gl_SampleMask */
    bool primitive_id;         /* fragment shaders can read gl_PrimitiveID */
    bool full_depth_precision; /* float depth keeps its precision near 0, for reversed depth */
    bool depth_copies; /* depth can be copied, be a cube's faces, and as a cube be viewed flat */
    bool read_only_depth_sampling; /* a pass can sample its own read-only depth attachment */
    bool multi_draw;               /* draws of different meshes merge into one API draw */
} gesso_caps;

/* "gl", "gles", "vulkan" or "d3d11": what the program is linked with. Any thread, at any time. */
GESSO_API const char *gesso_backend(void);

/*
 * Fills `adapters` with up to `capacity` adapters, the default first, and returns how many there
 * are. Only while there is no device. With no driver it reports NO_DEVICE and returns 0.
 */
GESSO_API size_t gesso_adapters(gesso_adapter *adapters, size_t capacity);

/*
 * Whether gesso_init would succeed with `desc`, which may be NULL: it checks that, loads the driver
 * and finds an adapter that is good enough, and keeps nothing. It is quiet: the reason for false,
 * which is one of gesso_init's errors, goes to gesso_last_error alone. Only while there is no
 * device, on one thread at a time. A broken driver can crash it, so a launcher asks in another
 * process, as samples/launcher does.
 */
GESSO_API bool gesso_probe(const gesso_desc *desc);

/*
 * Makes the device; a NULL `desc` takes every default. The calling thread becomes the device
 * thread. Errors: NO_DEVICE, DISPLAY, LIMIT, UNSUPPORTED if `debug` needs a layer that is not
 * installed, FILE if `cache_folder` cannot be written to, STATE if there is a device.
 */
GESSO_API bool gesso_init(const gesso_desc *desc);

/*
 * Waits for the GPU and destroys the device with all its objects. Does nothing if there is none.
 * Errors: THREAD while other threads record, and it does nothing. LEAK for each object that the
 * program had not destroyed, by its label, and it goes on.
 */
GESSO_API void gesso_shutdown(void);

/* What the device can do; all zero when there is none. Any thread. */
GESSO_API const gesso_caps *gesso_get_caps(void);

/*
 * Sends the frame to the GPU, shows the surfaces that were drawn to, and waits if too many frames
 * are in flight. Errors: STATE if a pass is open, DEVICE_LOST.
 */
GESSO_API bool gesso_frame_end(void);

/*
 * Advances streaming, readbacks, queries and destruction without ending a frame and without
 * waiting, for a program that is idle. Errors: STATE if a pass is open, DEVICE_LOST.
 */
GESSO_API bool gesso_poll(void);

/*
 * Waits until the GPU has done all that was asked, streams included. Errors: STATE if a pass is
 * open, DEVICE_LOST.
 */
GESSO_API bool gesso_finish(void);

/*
 * Groups the passes and transfers between the two calls under a name, for tools such as
 * RenderDoc. Errors: STATE if a pass is open or there is no group to end, LIMIT past 16 deep.
 */
GESSO_API void gesso_group_begin(const char *name);
GESSO_API void gesso_group_end(void);

#endif
