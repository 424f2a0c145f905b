/**
 * @file
 * Cascaded shadow maps for the sun of a gesso_model_view.
 *
 * This is part of `gesso::asset`, and docs/model-renderer.md is its guide. The view is cut into
 * slices by depth. Each slice has a map of its own, which is called a cascade, so shadows are
 * sharpest near the camera. Destroy shadows before gesso_shutdown.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_SHADOWS_H
#define GESSO_SHADOWS_H

#include <gesso/model_renderer.h>
#include <gesso/pass.h>

/** Limits of shadows. */
enum {
    GESSO_MAX_CASCADES = 4,    /**< Cascades in one gesso_shadows. */
    GESSO_MIN_SHADOW_SIZE = 64 /**< Texels along the side of a cascade, at the least. */
};

/** How to make shadows. The defaults take 64 MiB of device memory. */
typedef struct gesso_shadows_desc {
    /** 0 means 4. */
    uint32_t cascades;
    /** The texels along a side of each. 0 means 2048. It is lowered to what the device allows. */
    uint32_t size;
    /**
     * How far beyond the view's near plane there are shadows, if its far plane is further. Unset,
     * it is 100 in perspective, and otherwise the whole view.
     */
    gesso_optional_float distance;
} gesso_shadows_desc;

/** One cascade, for a program that draws casters of its own. */
typedef struct gesso_cascade {
    /** From the world to the sun's clip space, where lesser depths are nearer the sun. */
    float view_projection[16];
    /** Its part of the texture. */
    gesso_viewport viewport;
} gesso_cascade;

/** What shadows hold. */
typedef struct gesso_shadows_info {
    /** It has the format GESSO_FORMAT_DEPTH32F, and holds every cascade. The shadows own it. */
    gesso_texture texture;
    /** As the latest gesso_shadows_begin placed them, with the nearest first. */
    gesso_cascade cascades[GESSO_MAX_CASCADES];
    /** How many of `cascades` there are. */
    uint32_t cascade_count;
} gesso_shadows_info;

/**
 * Makes shadows, or returns NULL. They shade nothing until gesso_shadows_begin. `desc` may be NULL.
 *
 * Errors:
 * - GESSO_ERROR_LIMIT for more than GESSO_MAX_CASCADES, or a size below GESSO_MIN_SHADOW_SIZE.
 * - GESSO_ERROR_ARGUMENT for a distance that is not finite, or not above 0.
 *
 * Threads: any.
 */
GESSO_API gesso_shadows *gesso_shadows_create(const gesso_shadows_desc *desc);

/**
 * Destroys shadows. Earlier draws with them still run. NULL is ignored.
 *
 * Threads: any, while no other call is using them.
 */
GESSO_API void gesso_shadows_destroy(gesso_shadows *shadows);

/**
 * Fits the cascades to a view and its sun, and begins the pass in which to draw what casts shadows.
 *
 * End the pass with gesso_pass_end. Begin it before the passes that receive the shadows, and while
 * no other thread is drawing with them.
 *
 * Errors: those that gesso_model_renderer_draw reports for a view, and GESSO_ERROR_ARGUMENT if it
 * has no directional light, or a `reversed_depth` that does not fit its matrix.
 *
 * Threads: the device thread.
 */
GESSO_API gesso_pass gesso_shadows_begin(gesso_shadows *shadows, const gesso_model_view *view);

/**
 * Draws the shadows of `count` instances into the pass of gesso_shadows_begin, or a part of it.
 *
 * Both sides of a triangle cast a shadow, but lines and points cast none. Nor does a blended
 * surface where it is less than half opaque. This changes the pass's pipeline, viewport, uniform
 * slot 0, texture slot 0, and storage slots 0 and 1.
 *
 * Errors: those that gesso_model_renderer_draw reports for instances.
 *
 * Threads: as gesso_model_renderer_draw.
 */
GESSO_API bool gesso_model_renderer_cast(gesso_model_renderer *renderer, gesso_pass pass,
                                         const gesso_shadows *shadows,
                                         const gesso_model_instance *instances, size_t count);

/**
 * Returns the texture and the cascades, which last as long as the shadows.
 *
 * Threads: any.
 */
GESSO_API const gesso_shadows_info *gesso_shadows_describe(const gesso_shadows *shadows);

/**
 * Binds uniform slot 4 and texture slot 15, for a shader that includes `<gesso/shadows.glsl>`.
 *
 * Threads: any that holds the pass or the part.
 */
GESSO_API void gesso_shadows_activate(gesso_pass pass, const gesso_shadows *shadows);

#endif
