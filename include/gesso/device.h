/**
 * @file
 * Making the device, asking what it can do, and ending frames.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_DEVICE_H
#define GESSO_DEVICE_H

#include <gesso/base.h>

/** Limits of the structures below. */
enum {
    GESSO_ADAPTER_NAME_BYTES = 256, /**< The size of gesso_adapter.name. */
    GESSO_MAX_FRAMES_IN_FLIGHT = 4  /**< The most that gesso_desc.frames_in_flight can be. */
};

/** What an adapter is. Gesso prefers a discrete one, then unknown, integrated and software ones. */
typedef enum gesso_adapter_kind {
    GESSO_ADAPTER_UNKNOWN = 0,    /**< Hardware, of a kind that the API does not tell. */
    GESSO_ADAPTER_DISCRETE = 1,   /**< A GPU with memory of its own. */
    GESSO_ADAPTER_INTEGRATED = 2, /**< A GPU that shares the processor's memory. */
    GESSO_ADAPTER_SOFTWARE = 3    /**< A driver that draws on the processor. */
} gesso_adapter_kind;

/** A GPU or a software renderer, on which a device can be made. */
typedef struct gesso_adapter {
    char name[GESSO_ADAPTER_NAME_BYTES]; /**< The driver's name, with " #2" for a second alike. */
    gesso_adapter_kind kind;             /**< Decides which adapter is the default. */
} gesso_adapter;

/** A window system. */
typedef enum gesso_display_kind {
    GESSO_DISPLAY_NONE = 0,    /**< The device is headless, and draws only to textures. */
    GESSO_DISPLAY_X11 = 1,     /**< The X Window System, through Xlib. */
    GESSO_DISPLAY_WIN32 = 2,   /**< The desktop of Microsoft Windows. */
    GESSO_DISPLAY_WAYLAND = 3, /**< A Wayland compositor. */
    GESSO_DISPLAY_XCB = 4,     /**< The X Window System, through XCB. */
    GESSO_DISPLAY_METAL = 5,   /**< The desktop of macOS, whose windows are Metal layers. */
    GESSO_DISPLAY_CANVAS = 6,  /**< A web page, whose windows are canvases. */
    GESSO_DISPLAY_COUNT = 7    /**< The number of values above. */
} gesso_display_kind;

/**
 * The window system that surfaces will belong to. gesso_display_open fills one in.
 *
 * The connection must stay open until gesso_shutdown.
 */
typedef struct gesso_display {
    /** 0 means none, and then no surface can be made. */
    gesso_display_kind kind;
    /** The `Display *`, `xcb_connection_t *` or `wl_display *`. The other kinds need none. */
    void *connection;
} gesso_display;

/** Direct3D's classes of hardware. docs/backends.md lists what each can do. */
typedef enum gesso_feature_level {
    GESSO_FEATURE_LEVEL_BEST = 0, /**< The highest that the adapter has. */
    GESSO_FEATURE_LEVEL_10_0 = 1, /**< Shader model 4.0, the least that Gesso runs on. */
    GESSO_FEATURE_LEVEL_10_1 = 2, /**< Shader model 4.1. It adds cube arrays and copies of depth. */
    GESSO_FEATURE_LEVEL_11_0 = 3, /**< Shader model 5.0. It adds compute and indirect draws. */
    GESSO_FEATURE_LEVEL_11_1 = 4, /**< The highest that Gesso asks for. */
    GESSO_FEATURE_LEVEL_COUNT = 5 /**< The number of values above. */
} gesso_feature_level;

/** How to make the device. All zero is a headless device on the default adapter. */
typedef struct gesso_desc {
    /** The window system to draw to. Zero means none. */
    gesso_display display;
    /**
     * An adapter's name, or part of one in upper or lower case. NULL takes the fastest that works.
     * If that is software, although there is a display or a GPU, a line on stderr says so.
     */
    const char *adapter;
    /**
     * How many frames can be under way at once, counting the one that is being recorded. 0 means 2,
     * and the most is 4. With 1, gesso_frame_end waits until the GPU has finished the frame and,
     * as far as the driver can tell, until a window with vsync shows it.
     */
    uint32_t frames_in_flight;
    /** How many streamed bytes are sent each frame: see streaming.h. 0 means 8 MiB. */
    size_t streaming_budget;
    /**
     * An existing folder, in UTF-8, where compiled pipelines are kept for the next time that the
     * program runs. A file there that is damaged, or from another driver, is ignored. With NULL
     * nothing is kept. Once Gesso's files there pass 256 MiB, the least recently used are removed.
     */
    const char *cache_folder;
    /** The highest level to use. 0 means the best. Only Direct3D heeds it. */
    gesso_feature_level feature_level;
    /** Uses and reports only what the API guarantees, to try a program as on the weakest device. */
    bool minimum_caps;
    /**
     * Keeps a copy in host memory of all that the program uploads, so that gesso_recover brings
     * back everything but what the GPU made.
     */
    bool keep_copies;
    /** Has gesso_shutdown destroy the objects that are left without reporting them. */
    bool ignore_leaks;
    /** Turns off the merging that draw.h describes. The picture is the same. */
    bool no_merge;
    /**
     * Turns on the API's own validation, whose messages arrive as GESSO_ERROR_DRIVER. Gesso's
     * checks are always on.
     */
    bool debug;
    /** Refuses a software adapter, where Gesso would take one as the last resort. */
    bool hardware_only;
} gesso_desc;

/**
 * What the device can do.
 *
 * Going past a limit is GESSO_ERROR_LIMIT, and using a feature whose flag is false is
 * GESSO_ERROR_UNSUPPORTED, unless the field says otherwise.
 */
typedef struct gesso_caps {
    /** The adapter that the device runs on. */
    gesso_adapter adapter;
    /** The most texels along a side of a 2D, array or cube texture. */
    uint32_t max_texture_size;
    /** The most texels along a side of a 3D texture. */
    uint32_t max_texture_size_3d;
    /** The most layers in an array. Each cube of a cube array counts as six. */
    uint32_t max_texture_layers;
    /** The most colour attachments in a pass. */
    uint32_t max_color_targets;
    /** The most anisotropy. A sampler that asks for more, up to 16, gets this much. */
    uint32_t max_anisotropy;
    /** The most bytes in a buffer, in a mesh's vertices, or in its indices. */
    size_t max_buffer_size;
    /** The most bytes that can be bound to one storage slot. */
    size_t max_storage_size;
    /** A shader can use only the storage slots below this number. */
    uint32_t max_storage_slots;
    /** The most storage buffers that a vertex shader reads: at least 4, with `vertex_storage`. */
    uint32_t max_vertex_storage_buffers;
    /** The same for a fragment shader, with `fragment_storage`. */
    uint32_t max_fragment_storage_buffers;
    /** The most that those two read together. A buffer that both read counts twice. */
    uint32_t max_draw_storage_buffers;
    /** The most work groups in a dispatch, along x, y and z. */
    uint32_t max_dispatch_groups[3];
    /** The most threads in a work group, along x, y and z. */
    uint32_t max_group_size[3];
    /** The most threads in a work group, in all. */
    uint32_t max_group_threads;
    /** The most bytes of `shared` variables in a compute shader. */
    uint32_t max_shared_memory;
    /**
     * The highest shader model that Direct3D runs, times ten: 40, 41 or 50. It is 0 on other APIs.
     */
    uint32_t shader_model;
    /** Compute passes and storage images can be used. */
    bool compute;
    /** Vertex shaders can read storage buffers. */
    bool vertex_storage;
    /** Fragment shaders can read storage buffers. */
    bool fragment_storage;
    /** Fragment shaders can write to storage buffers, use atomics, and have storage images. */
    bool fragment_writes;
    /** Shaders can use `imageAtomicAdd` and its kin. */
    bool image_atomics;
    /** Buffers can be made with GESSO_BUFFER_INDIRECT, for indirect draws and dispatches. */
    bool indirect;
    /** Textures and views can be of the kind GESSO_TEXTURE_CUBE_ARRAY. */
    bool cube_arrays;
    /** A pipeline can set gesso_pipeline_desc.wireframe. */
    bool wireframe;
    /** A pipeline can set gesso_depth_state.clamp. */
    bool depth_clamp;
    /** A pipeline can set gesso_depth_state.bias_clamp. */
    bool depth_bias_clamp;
    /** A sampler can use GESSO_WRAP_BORDER. */
    bool border_wrap;
    /** A query can be of the kind GESSO_QUERY_TIMESTAMP. */
    bool timestamps;
    /** An occlusion query counts samples. Otherwise it gives 1 if any passed, and 0 if none did. */
    bool exact_occlusion;
    /**
     * Each colour attachment can have its own blend and channel mask. Otherwise those that a
     * pipeline writes must be alike in both, and on Vulkan it must write all of them or none.
     */
    bool independent_blend;
    /**
     * The API has texture views. Otherwise a view that is sampled is a copy, which Gesso keeps up
     * to date, and three things are unsupported: drawing to a view in the texture's sRGB twin, a
     * multisampled view of the twin or of stencil, and a storage image that is a cube or only some
     * of a texture's layers.
     */
    bool native_views;
    /** Fragment shaders can use `gl_SampleID` and `gl_SampleMask`. */
    bool sample_variables;
    /** Fragment shaders can read `gl_PrimitiveID`. */
    bool primitive_id;
    /**
     * Float depth keeps its precision near 0. Otherwise reversed depth works, but gains nothing.
     */
    bool full_depth_precision;
    /**
     * Depth textures can be copied, be resolved and be the faces of a cube. A depth cube can be
     * viewed as an array, and a layer of depth as 2D.
     */
    bool depth_copies;
    /** A pass can sample its own depth attachment, if that is read-only. */
    bool read_only_depth_sampling;
    /**
     * Draws of different meshes merge into one API call. Otherwise each change of mesh costs a
     * call.
     */
    bool multi_draw;
    /**
     * The GPU copies between buffers and textures. Otherwise such a copy goes through host memory,
     * and waits for the GPU.
     */
    bool native_texel_copies;
    /**
     * The API reads gesso_indirect_desc.counter. Otherwise Gesso empties the commands past that
     * number with a dispatch, and draws all `count` of them.
     */
    bool native_draw_counts;
    /** How far gesso_sampler_desc.lod_bias can be from 0. It is 0 if the device has no bias. */
    uint32_t max_lod_bias;
    /** Vertex shaders can write `gl_ClipDistance`, with up to eight distances. */
    bool clip_distances;
    /** Vertex shaders can read `gl_DrawID`. */
    bool draw_id;
    /**
     * The largest `gl_PointSize`, to which a larger one is cut. It is 0 if shaders cannot draw
     * point sprites, and is otherwise at least 64.
     */
    uint32_t max_point_size;
    /** Fragment shaders can use `dFdxFine`, `dFdyFine` and `fwidthFine`. */
    bool fine_derivatives;
    /** A fragment shader can have a second source, for GESSO_FACTOR_SECOND_COLOR and its kin. */
    bool dual_source_blend;
    /** Shaders can do arithmetic on `float16_t`. */
    bool half_floats;
    /**
     * The threads in a subgroup. It is 0 unless compute and fragment shaders have the operations
     * that docs/shaders.md lists.
     */
    uint32_t subgroup_size;
    /** The most gesso_pass_desc.layers. Unless it is above 1, no shader can write `gl_Layer`. */
    uint32_t max_pass_layers;
    /** The most textures in a gesso_texture_table(): 4,096, or 0 if the device has no tables. */
    uint32_t max_table_textures;
    /**
     * A fragment shader with `layout(early_fragment_tests) in;` runs after the depth and stencil
     * tests, so a hidden fragment writes no storage.
     */
    bool early_fragment_tests;
} gesso_caps;

/**
 * Returns the backend that the program is linked with: "gl", "gles", "vulkan", "d3d11" or
 * "webgpu".
 *
 * Threads: any, with or without a device.
 */
GESSO_API const char *gesso_backend(void);

/**
 * Lists the adapters, and returns how many there are, which can be more than `capacity`.
 *
 * It writes up to `capacity` of them, with the default first. `adapters` may be NULL if `capacity`
 * is 0.
 *
 * Errors:
 * - GESSO_ERROR_NO_DEVICE if there is no driver.
 * - GESSO_ERROR_STATE if there is a device.
 *
 * Threads: any, one at a time.
 */
GESSO_API size_t gesso_adapters(gesso_adapter *adapters, size_t capacity);

/**
 * Returns whether gesso_init would succeed with `desc`, which may be NULL.
 *
 * It checks the description, loads the driver and finds an adapter that is good enough, and keeps
 * nothing. A broken driver can crash it, so a launcher should ask in another process, as
 * samples/launcher does.
 *
 * Errors: those of gesso_init. They go to gesso_last_error alone, and not to the handler or stderr.
 *
 * Threads: any, one at a time.
 */
GESSO_API bool gesso_probe(const gesso_desc *desc);

/**
 * Makes the device. A NULL `desc` takes every default.
 *
 * Errors:
 * - GESSO_ERROR_NO_DEVICE if there is no driver, or no adapter that has the name and is good
 *   enough.
 * - GESSO_ERROR_DISPLAY if the display cannot be used.
 * - GESSO_ERROR_LIMIT if `frames_in_flight` is above 4.
 * - GESSO_ERROR_UNSUPPORTED if `debug` needs a validation layer that is not installed.
 * - GESSO_ERROR_FILE if `cache_folder` cannot be written to.
 * - GESSO_ERROR_STATE if there is a device already.
 *
 * Threads: any. The caller becomes the device thread.
 */
GESSO_API bool gesso_init(const gesso_desc *desc);

/**
 * Waits for the GPU, and destroys the device with all its objects.
 *
 * It does nothing if there is no device. It waits for calls that other threads have begun, and
 * later ones report GESSO_ERROR_STATE. Afterwards gesso_init can make another device.
 *
 * Errors:
 * - GESSO_ERROR_LEAK for the objects that the program had not destroyed. The shutdown goes on.
 * - GESSO_ERROR_THREAD while a part of a pass is open, or a bundle's recording that another thread
 *   began.
 * - GESSO_ERROR_STATE inside the handler of gesso_recover.
 */
GESSO_API void gesso_shutdown(void);

/**
 * Returns what the device can do. It is never NULL, and is all zero when there is no device.
 *
 * Threads: any.
 */
GESSO_API const gesso_caps *gesso_get_caps(void);

/**
 * Ends the frame: it sends the work to the GPU, and shows each surface that was drawn to.
 *
 * It waits if the program is further ahead of the GPU than gesso_desc.frames_in_flight allows.
 * Ranges from gesso_transient become stale. No call is needed to begin a frame.
 *
 * Errors: GESSO_ERROR_STATE if a pass is open.
 */
GESSO_API bool gesso_frame_end(void);

/**
 * Keeps work moving while the program draws no frames. It neither ends a frame nor waits for one.
 *
 * It sends what has been recorded and one frame's share of streamed textures, collects the results
 * of queries, and frees destroyed objects that the GPU has finished with.
 *
 * Errors: GESSO_ERROR_STATE if a pass is open.
 */
GESSO_API bool gesso_poll(void);

/**
 * Waits until the GPU has done all that was asked, including every queued gesso_texture_stream.
 *
 * Errors: GESSO_ERROR_STATE if a pass is open.
 */
GESSO_API bool gesso_finish(void);

/**
 * Begins a named group of passes and transfers, which tools such as RenderDoc show. Groups nest.
 *
 * Errors:
 * - GESSO_ERROR_STATE if a pass is open. Use gesso_pass_group_begin there.
 * - GESSO_ERROR_LIMIT if 16 groups are open already.
 */
GESSO_API void gesso_group_begin(const char *name);

/**
 * Ends the innermost group of gesso_group_begin.
 *
 * Errors: GESSO_ERROR_STATE if a pass is open, or no group is.
 */
GESSO_API void gesso_group_end(void);

#endif
