/*
 * Models on the device, and a renderer that draws them into the program's own pass. Part of
 * gesso::asset. These calls belong to the device thread, and the destroys come before
 * gesso_shutdown. Each destroy ignores NULL.
 */
#ifndef GESSO_MODEL_RENDERER_H
#define GESSO_MODEL_RENDERER_H

#include <gesso/model.h>

typedef struct gesso_model gesso_model;
typedef struct gesso_model_renderer gesso_model_renderer;

/*
 * Copies a model to the device, after which `data` can be freed. Errors: ARGUMENT, MEMORY, and
 * those of the meshes and textures, such as LIMIT for an image that is too large for the device.
 */
GESSO_API gesso_model *gesso_model_create(const gesso_model_data *data);

/* Loads, copies to the device, and frees the data. */
GESSO_API gesso_model *gesso_model_load(const char *path, const gesso_model_options *options);

/* With its meshes and textures. Draws that were already made still run. */
GESSO_API void gesso_model_destroy(gesso_model *model);

/*
 * The data that it was made from, for its bounds and animations and for making poses. Vertices,
 * indices, rows and images are in it only until gesso_model_data_free. Any thread.
 */
GESSO_API const gesso_model_data *gesso_model_describe(const gesso_model *model);

/*
 * Makes a cube texture that lights models. Its level n of 5 is what a surface of roughness
 * (n / 4) ^ 1.5 reflects, and the last is also the diffuse light. `panorama` is an equirectangular
 * picture with -Z in the middle: RGBA32F, as from an HDR file, or RGBA8, taken as sRGB. NULL gives
 * the built-in studio. Errors: UNSUPPORTED for another format, SIZE, MEMORY.
 */
GESSO_API gesso_texture gesso_environment_create(const gesso_image *panorama);

typedef struct gesso_model_view {
    float view_projection[16]; /* perspective or orthographic; the eye is worked out from it */
    /* Greater depths pass the test: the projection has near at 1, and the pass clears to 0. */
    bool reversed_depth;
    gesso_texture environment;     /* from gesso_environment_create; default: the built-in one */
    gesso_optional_float exposure; /* multiplies the light; default 1 */
    bool keep_hdr;                 /* leaves tone mapping to the program, for a float target */
    bool background;               /* draws the environment, blurred, wherever depth is still far */
} gesso_model_view;

typedef struct gesso_model_instance {
    const gesso_model *model;
    const gesso_model_pose *pose; /* default: at rest. Instances can share one. */
    float transform[16];          /* affine, from the model to the world; default: identity */
    gesso_color tint; /* multiplies base colours; default white. Alpha below 1 blends. */
} gesso_model_instance;

/* Errors: MEMORY, UNSUPPORTED without gesso_caps.vertex_storage. */
GESSO_API gesso_model_renderer *gesso_model_renderer_create(void);

/* With its pipelines and environment. The models that it drew stay. */
GESSO_API void gesso_model_renderer_destroy(gesso_model_renderer *renderer);

/*
 * Draws into a pass with depth and one colour target, sRGB or float. Opaque parts are grouped so
 * that they merge; blended ones follow, from back to front. It changes the pipeline, uniform slot
 * 0, texture slots 0 to 5 and storage slots 0 and 1. Errors: ARGUMENT, also for a singular
 * `view_projection`; MISMATCH for a pose of another model; LIMIT, MEMORY; and those of the pass.
 */
GESSO_API bool gesso_model_renderer_draw(gesso_model_renderer *renderer, gesso_pass pass,
                                         const gesso_model_view *view,
                                         const gesso_model_instance *instances, size_t count);

#endif
