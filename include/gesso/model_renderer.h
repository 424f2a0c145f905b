/**
 * @file
 * Models on the device, and a renderer that draws them into the program's own pass.
 *
 * This is part of `gesso::asset`, and docs/model-renderer.md is its guide. Destroy models and
 * renderers before gesso_shutdown.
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

/** The shadow maps of a sun. See shadows.h. */
typedef struct gesso_shadows gesso_shadows;

/** Limits of the renderer. */
enum {
    GESSO_MAX_LIGHTS = 128 /**< Lights in one gesso_model_view. */
};

/**
 * Copies a model to the device, or returns NULL. `data` can then be freed.
 *
 * Each renderer warms the pipelines that it needs for the model, as gesso_model_renderer_desc says.
 *
 * Errors: GESSO_ERROR_ARGUMENT if `data` has been freed, and those of making its meshes, textures
 * and samplers, such as GESSO_ERROR_LIMIT for an image that is too large for the device.
 *
 * Threads: any.
 */
GESSO_API gesso_model *gesso_model_create(const gesso_model_data *data);

/**
 * Loads a model onto the device, as gesso_model_data_load and then gesso_model_create do.
 *
 * It frees the data in host memory. `options` may be NULL.
 *
 * Errors: those of both calls.
 *
 * Threads: any.
 */
GESSO_API gesso_model *gesso_model_load(const char *path, const gesso_model_options *options);

/**
 * Destroys a model with its meshes and textures. Earlier draws of it still run. NULL is ignored.
 *
 * Threads: any, while no other call is using the model.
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
 *
 * Threads: any.
 */
GESSO_API gesso_texture gesso_environment_create(const gesso_image *panorama);

/** A light in the world. It needs an `intensity`, and whichever vectors its kind has. */
typedef struct gesso_light {
    /** 0 is a directional light. */
    gesso_light_kind kind;
    /**
     * In lux for a directional light, and in candela for the others. 0 is dark. Under 3.14 lux a
     * white, matt surface is as bright as under an environment of 1.
     */
    float intensity;
    /** Multiplies the intensity. Its alpha is ignored. Unset, it is white. */
    gesso_optional_color color;
    /** Of a point or a spot light. */
    float position[3];
    /** The way that a directional or a spot light shines. It can have any length but 0. */
    float direction[3];
    /**
     * The distance at which a point or a spot light has faded out. Pixels beyond it cost almost
     * nothing. Unset, the light has no end.
     */
    gesso_optional_float range;
    /** Where a spot light starts to fade, in radians from its axis. */
    float inner_angle;
    /** Where a spot light ends, in radians from its axis. Unset, it is 45 degrees. */
    gesso_optional_float outer_angle;
} gesso_light;

/** The camera and the lighting with which models are drawn. Only `view_projection` is needed. */
typedef struct gesso_model_view {
    /**
     * The matrix from the world to clip space, column after column. It can be perspective or
     * orthographic, and the eye's position is worked out from it. It can mirror the world, as a
     * reflection or a left-handed camera does.
     */
    float view_projection[16];
    /**
     * Greater depths pass the test. Set it if the projection has its near plane at 1, and the pass
     * clears depth to 0.
     */
    bool reversed_depth;
    /** The light from all round, from gesso_environment_create. Zero means the built-in studio. */
    gesso_texture environment;
    /** Multiplies all light. Unset, it is 1. */
    gesso_optional_float exposure;
    /** Leaves tone mapping to the program, which then needs a float target. */
    bool keep_hdr;
    /** Draws the environment, blurred, wherever the depth is still that of the far plane. */
    bool background;
    /** Multiplies the environment's light alone. Unset, it is 1. */
    gesso_optional_float environment_intensity;
    /** They add to the environment. The first directional light is called the sun. */
    const gesso_light *lights;
    /** The length of `lights`, up to GESSO_MAX_LIGHTS. */
    size_t light_count;
    /** Where the sun does not reach. NULL means that nothing casts a shadow. */
    const gesso_shadows *shadows;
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
    /** An index into gesso_model_data.variant_names. Unset, it has the model's own materials. */
    gesso_optional_count variant;
} gesso_model_instance;

/**
 * Adds the lights of an instance's file to a list, for gesso_model_view.lights.
 *
 * They are stored from `lights[*count]` on, and `*count` grows. The pose and the transform place
 * them, and those of hidden nodes are left out. A transform that scales the model also scales their
 * ranges and intensities, so that it looks the same.
 *
 * Errors:
 * - GESSO_ERROR_LIMIT if `*count` would pass `capacity`.
 * - Those that gesso_model_renderer_draw reports for an instance.
 *
 * Threads: any.
 */
GESSO_API bool gesso_model_add_lights(const gesso_model_instance *instance, gesso_light *lights,
                                      size_t capacity, size_t *count);

/**
 * Gives a pass what the program's own shader needs to place, skin and morph an instance.
 *
 * The shader includes `<gesso/model.glsl>`. For element n of gesso_model_data.parts, it calls
 * `gesso_posed_vertex` with `*first_part + n`. This appends to storage slot 0 and binds slot 1, so
 * draw the instance before appending one of another model. It needs gesso_caps.vertex_storage.
 *
 * Errors: those of gesso_storage_append, and those that gesso_model_renderer_draw reports for an
 * instance.
 *
 * Threads: any that holds the pass or the part.
 */
GESSO_API bool gesso_model_append(gesso_pass pass, const gesso_model_instance *instance,
                                  uint32_t *first_part);

/**
 * How a renderer will be used, so that it can warm its pipelines as models are made.
 *
 * It can still draw in any other way, but the first such frame may wait for the driver's compiler.
 */
typedef struct gesso_model_renderer_desc {
    /** Of the colour target. 0 means GESSO_FORMAT_RGBA8_SRGB. */
    gesso_format color;
    /** Of the depth target. 0 means GESSO_FORMAT_DEPTH32F. */
    gesso_format depth;
    /** Of both targets. 0 means 1. */
    uint32_t samples;
    /** Its views have the fields of these names set. `shadows` includes `lights`. */
    bool reversed_depth, background, lights, shadows;
    /** Every view must have an `environment`, and the built-in studio is not made. */
    bool own_environment;
    /** Some instances have an alpha below 1. */
    bool fading;
    /** Some instances are mirrored, by a transform, a pose or a view. */
    bool mirroring;
} gesso_model_renderer_desc;

/**
 * Makes a renderer, or returns NULL. It warms the pipelines for the models that exist already.
 *
 * `desc` may be NULL.
 *
 * Errors: GESSO_ERROR_UNSUPPORTED if the device cannot draw to such targets. Those of
 * gesso_pipeline_warm are reported, here or by gesso_model_create, but make neither call fail.
 *
 * Threads: any.
 */
GESSO_API gesso_model_renderer *
gesso_model_renderer_create_with(const gesso_model_renderer_desc *desc);

/**
 * Makes a renderer with the defaults of gesso_model_renderer_desc, or returns NULL.
 *
 * Threads: any.
 */
GESSO_API gesso_model_renderer *gesso_model_renderer_create(void);

/**
 * Returns true unless some of a renderer's pipelines are still being warmed in the background.
 *
 * That is how they are warmed when a model or the renderer is made on another thread than the
 * device's. gesso_frame_end and gesso_poll move the work on, and gesso_finish waits for it.
 *
 * Threads: any.
 */
GESSO_API bool gesso_model_renderer_ready(const gesso_model_renderer *renderer);

/**
 * Destroys a renderer with its pipelines. The models that it drew stay. NULL is ignored.
 *
 * Threads: any, while no other thread is drawing with it.
 */
GESSO_API void gesso_model_renderer_destroy(gesso_model_renderer *renderer);

/**
 * Draws `count` instances into a pass with depth and one colour target, which is sRGB or float.
 *
 * Primitives outside the view are left out. Opaque ones are grouped so that their draws merge.
 * Blended ones follow, from back to front, so give one call all the instances that should be sorted
 * together.
 *
 * It changes the pass's pipeline, uniform slot 0, texture slots 0 to 5, and storage slots 0 and 1.
 * With lights, a clear coat or specular maps it also changes uniform slots 4 and 5, and texture
 * slots 10 to 15.
 *
 * Errors: those that draw.h lists for every draw, which do not make it return false, and these:
 * - GESSO_ERROR_ARGUMENT for an instance with no model, a `view_projection` with no inverse, a
 *   light with no direction or with a number that is negative or not finite, or no `environment`
 *   under gesso_model_renderer_desc.own_environment.
 * - GESSO_ERROR_RANGE for a variant that the model lacks.
 * - GESSO_ERROR_UNSUPPORTED for a skin, or a morph target with a weight, without
 *   gesso_caps.vertex_storage.
 * - GESSO_ERROR_MISMATCH for a pose of another model's data.
 * - GESSO_ERROR_LIMIT for more than GESSO_MAX_LIGHTS, or 2,147,483,647 primitives in all.
 *
 * Threads: any that holds the pass or the part. Several can share a renderer, models and poses.
 */
GESSO_API bool gesso_model_renderer_draw(gesso_model_renderer *renderer, gesso_pass pass,
                                         const gesso_model_view *view,
                                         const gesso_model_instance *instances, size_t count);

#endif
