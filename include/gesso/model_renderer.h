/**
 * @file
 * Models on the device, and a renderer that draws them into the program's own pass.
 *
 * This is part of `gesso::asset`, and docs/models.md is its guide. Destroy models and renderers
 * before gesso_shutdown.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_MODEL_RENDERER_H
#define GESSO_MODEL_RENDERER_H

#include <gesso/model.h>

/** A glTF model whose meshes and textures are on the device. */
typedef struct gesso_model gesso_model;

/** The shaders and pipelines that draw models. One serves any number of them. */
typedef struct gesso_model_renderer gesso_model_renderer;

/**
 * Copies a model to the device, or returns NULL. `data` can then be freed.
 *
 * Errors: GESSO_ERROR_ARGUMENT if `data` has been freed, and those of making its meshes, textures
 * and samplers, such as GESSO_ERROR_LIMIT for an image that is too large for the device.
 */
GESSO_API gesso_model *gesso_model_create(const gesso_model_data *data);

/**
 * Loads a model onto the device, as gesso_model_data_load and then gesso_model_create do.
 *
 * It frees the data in host memory. `options` may be NULL.
 *
 * Errors: those of both calls.
 */
GESSO_API gesso_model *gesso_model_load(const char *path, const gesso_model_options *options);

/**
 * Destroys a model with its meshes and textures. Earlier draws of it still run. NULL is ignored.
 */
GESSO_API void gesso_model_destroy(gesso_model *model);

/**
 * Returns the data that a model was made from, for its bounds and animations and for making poses.
 *
 * It lasts as long as the model. Its vertices, indices, rows and images are there only until
 * gesso_model_data_free, so never after gesso_model_load.
 *
 * Threads: any.
 */
GESSO_API const gesso_model_data *gesso_model_describe(const gesso_model *model);

/**
 * Returns the mesh of one of gesso_model_data.primitives, for a program that draws it itself.
 *
 * Its attributes, from location 0, are the six fields of gesso_model_vertex. The model owns it. It
 * is zero, with no error, for a primitive that is not among gesso_model_data.parts.
 *
 * Errors: GESSO_ERROR_RANGE for a primitive that the model lacks.
 *
 * Threads: any.
 */
GESSO_API gesso_mesh gesso_model_get_mesh(const gesso_model *model, uint32_t primitive);

/** One map of a material on the device, ready for gesso_texture_activate. The model owns both. */
typedef struct gesso_model_texture {
    gesso_texture texture; /**< It is sRGB if the map holds colours, and has mips. */
    gesso_sampler sampler; /**< As the file describes it. */
} gesso_model_texture;

/**
 * Returns one map of one of gesso_model_data.materials.
 *
 * It is zero, with no error, if the material has no such map. It can also be zero if no part uses
 * the material in any variant.
 *
 * Errors: GESSO_ERROR_RANGE for a material that the model lacks, or a `kind` outside its enum.
 *
 * Threads: any.
 */
GESSO_API gesso_model_texture gesso_model_get_map(const gesso_model *model, uint32_t material,
                                                  gesso_map_kind kind);

/**
 * Returns the storage buffer that holds gesso_model_data.rows, or zero if there are none.
 *
 * The model owns it.
 *
 * Threads: any.
 */
GESSO_API gesso_buffer gesso_model_get_rows(const gesso_model *model);

/**
 * Returns the model's own pose at rest, with its node and joint matrices. It lasts as the model
 * does.
 *
 * Threads: any.
 */
GESSO_API const gesso_model_pose *gesso_model_get_rest_pose(const gesso_model *model);

/**
 * Makes a cube texture that lights models, for gesso_model_view.environment.
 *
 * `panorama` is an equirectangular picture with -Z in the middle. It is either
 * GESSO_FORMAT_RGBA32F, as from an HDR file, or GESSO_FORMAT_RGBA8, which is taken as sRGB. NULL
 * gives the built-in studio lighting.
 *
 * The cube has 128 texels a side and five levels. Level n is what a surface of roughness (n / 4) ^
 * 1.5 reflects, and the last is also the diffuse light. Destroy it with gesso_texture_destroy.
 *
 * Errors:
 * - GESSO_ERROR_UNSUPPORTED for another format, or more than one layer.
 * - GESSO_ERROR_SIZE if the image has too few bytes for its size.
 */
GESSO_API gesso_texture gesso_environment_create(const gesso_image *panorama);

/** The camera and the lighting with which models are drawn. Only `view_projection` is needed. */
typedef struct gesso_model_view {
    /**
     * The matrix from the world to clip space, column after column. It can be perspective or
     * orthographic, and the eye's position is worked out from it.
     */
    float view_projection[16];
    /**
     * Greater depths pass the test. Set it if the projection has its near plane at 1, and the pass
     * clears depth to 0.
     */
    bool reversed_depth;
    /** The light, from gesso_environment_create. Zero means the built-in studio. */
    gesso_texture environment;
    /** Multiplies the light. Unset, it is 1. */
    gesso_optional_float exposure;
    /** Leaves tone mapping to the program, which then needs a float target. */
    bool keep_hdr;
    /** Draws the environment, blurred, wherever the depth is still that of the far plane. */
    bool background;
} gesso_model_view;

/** One copy of a model to draw. Only `model` is needed. */
typedef struct gesso_model_instance {
    /** Any number of instances can share one. */
    const gesso_model *model;
    /** A pose of that model's data, which instances can share. NULL means at rest. */
    const gesso_model_pose *pose;
    /**
     * An affine matrix from the model to the world, column after column. All zero means the
     * identity.
     */
    float transform[16];
    /**
     * Multiplies the base colours, as in `.color = GESSO_SET_COLOR(1, 1, 1, fade)`. Unset, it is
     * white. An alpha below 1 blends the whole model.
     */
    gesso_optional_color color;
} gesso_model_instance;

/**
 * Makes a renderer, or returns NULL. Its pipelines are made when they are first needed.
 *
 * Errors: GESSO_ERROR_UNSUPPORTED without gesso_caps.vertex_storage.
 */
GESSO_API gesso_model_renderer *gesso_model_renderer_create(void);

/** Destroys a renderer with its pipelines. The models that it drew stay. NULL is ignored. */
GESSO_API void gesso_model_renderer_destroy(gesso_model_renderer *renderer);

/**
 * Draws `count` instances into a pass with depth and one colour target, which is sRGB or float.
 *
 * Opaque primitives are grouped so that their draws merge. Blended ones follow, from back to front,
 * so give one call all the instances that should be sorted together. It changes the pass's
 * pipeline, uniform slot 0, texture slots 0 to 5, and storage slots 0 and 1.
 *
 * Errors: those that draw.h lists for every draw, which do not make it return false, and these:
 * - GESSO_ERROR_ARGUMENT for an instance with no model, or a `view_projection` with no inverse.
 * - GESSO_ERROR_MISMATCH for a pose of another model's data.
 * - GESSO_ERROR_LIMIT for more than 2,147,483,647 primitives in all.
 *
 * Threads: any that holds the pass or the part. Several can share a renderer, models and poses.
 */
GESSO_API bool gesso_model_renderer_draw(gesso_model_renderer *renderer, gesso_pass pass,
                                         const gesso_model_view *view,
                                         const gesso_model_instance *instances, size_t count);

#endif
