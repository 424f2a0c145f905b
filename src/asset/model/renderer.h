/* The renderer gathers a call's parts as items, sorts them, and draws them. */
#ifndef GSO_MODEL_RENDERER_H
#define GSO_MODEL_RENDERER_H

#include "asset/model/frustum.h"
#include "asset/model/model.h"
#include "os/os.h"

#include "gso_surface.glsl.h"

#include <gesso/gesso.h>
#include <gesso/shadows.h>

#define GSO_SHADOW_FORMAT GESSO_FORMAT_DEPTH32F

enum { GSO_SHADER_COUNT = GSO_PIPELINE_COUNT / GSO_PIPELINE_MAPPED };

/*
 * Any number of threads draw with one renderer. So it has all that any call can need from the
 * start, and drawing changes nothing in it but its spare memory. Shaders and pipelines cost the
 * driver nothing until they are warmed or drawn with.
 */
struct gesso_model_renderer {
    gesso_model_renderer_desc desc; /* with its defaults filled in */
    gesso_shader shaders[GSO_SHADER_COUNT];
    gesso_pipeline pipelines[GSO_PIPELINE_COUNT]; /* zero for a number that nothing has */
    gesso_texture studio;
    /* For the slots that a shader reads, and a material or a view leaves empty. */
    gesso_texture white;
    gesso_shadows *no_shadows;

    /* These belong to workspace.c. */
    gso_mutex mutex;
    struct gso_workspace *spare;

    /* These belong to warming.c. */
    gesso_mesh layout;
    gso_pipeline_set warmed;
    gesso_model_renderer *next;
};

/* One part of one instance. */
typedef struct gso_item {
    const gesso_model_instance *instance;
    gesso_model_part part;
    uint32_t material, pipeline;
    uint32_t first_joint, first_morph, morph_count; /* in the pass's appended rows */
    float opacity;                                  /* of the instance, up to 1 */
    uint32_t seen;                                  /* a bit for each gso_sight that it is in */
    float place[16];                                /* to the world; its last row is not used */
} gso_item;

typedef struct gso_rank {
    uint64_t key;
    const gso_item *item;
} gso_rank;

/* A pose whose joints have been appended to a pass, and where they start. */
typedef struct gso_appended {
    const gesso_model_pose *pose;
    uint32_t first_joint;
} gso_appended;

/* What the view, or one cascade, takes in. */
typedef struct gso_sight {
    const float *view_projection;
    gso_frustum frustum;
} gso_sight;

/* One call that draws into a view, or into cascades. */
typedef struct gso_drawing {
    const char *call;
    gesso_model_renderer *renderer;
    gesso_pass pass;
    const gesso_model_view *view; /* NULL for casters */
    const gesso_model_instance *instances;
    size_t instance_count;
    gso_surface_view block;
    gso_sight sights[GESSO_MAX_CASCADES];
    uint32_t sight_count;
    bool mirrors; /* the view does, which turns every triangle's winding round */
    bool lights_bound;

    struct gso_workspace *workspace; /* holds the three arrays that follow */
    gso_item *items;
    gso_rank *ranks;            /* twice as many, to sort between halves */
    gso_appended *appended;     /* a hash table of poses, at most half full */
    size_t appended_capacity;   /* a power of two */
    size_t count, opaque_count; /* of items */
    const gso_rank *order;
} gso_drawing;

static inline float gso_float_or(gesso_optional_float number, float otherwise) {
    return number.set || number.value != 0 ? number.value : otherwise;
}

static inline gesso_color gso_color_or_white(gesso_optional_color color) {
    gesso_color own = color.value;
    bool unset = !color.set && own.r == 0 && own.g == 0 && own.b == 0 && own.a == 0;
    return unset ? (gesso_color){1, 1, 1, 1} : own;
}

static inline const gesso_model_pose *gso_pose_of(const gesso_model_instance *instance) {
    return instance->pose ? instance->pose : instance->model->rest;
}

static inline uint32_t gso_shading_of(uint32_t pipeline) {
    return pipeline - pipeline % GSO_PIPELINE_SHADING;
}

/* pipelines.c */

/* `shape` has GSO_PIPELINE_CLOCKWISE and GSO_PIPELINE_DEFORMED, where they apply. */
uint32_t gso_surface_pipeline(const gesso_model_material *material, gesso_topology topology,
                              uint32_t shape);
/* GSO_NO_PIPELINE for what casts no shadow. */
uint32_t gso_caster_pipeline(const gesso_model_material *material, gesso_topology topology,
                             uint32_t shape);
/* A surface's pipeline in a view with or without these. */
uint32_t gso_pipeline_in_view(const gesso_model_renderer *renderer, uint32_t number, bool lights,
                              bool reversed_depth);

/* warming.c */

/* Warms what the present models need, and from now on what each new one does. */
bool gso_warm_renderer(gesso_model_renderer *renderer);
void gso_forget_renderer(const gesso_model_renderer *renderer);

/* posing.c */

bool gso_check_instance(const gesso_model_instance *instance, size_t index, const char *call);
const float *gso_transform_of(const gesso_model_instance *instance);

/* Starts an item, with its material, opacity and place. It returns GSO_PIPELINE_DEFORMED or 0. */
uint32_t gso_place_item(gso_item *item, const gesso_model_instance *instance,
                        const float transform[16], gesso_model_part part);
bool gso_item_mirrors(const gso_item *item);
/* The rows of its place, and the material's base colour times the instance's red, green and blue.
 */
void gso_describe_item(const gso_item *item, float place[3][4], float color[4]);

/* Appends the item's morph weights, and its joints unless they are those of `last`. */
bool gso_append_pose(gesso_pass pass, gso_item *item, gso_appended *last);
/* Then appends it as gesso_posed_vertex reads it. Consecutive calls give consecutive numbers. */
bool gso_append_part(gesso_pass pass, const gso_item *item, uint32_t *number);

/* workspace.c */

/* Checks the instances, and takes room for their items. */
bool gso_open_workspace(gso_drawing *drawing);
/* Leaves that room with the renderer, if it was taken. */
void gso_close_workspace(gso_drawing *drawing);
void gso_free_workspaces(gesso_model_renderer *renderer);
/* The entry of this pose, or the empty one where it belongs. */
gso_appended *gso_find_appended(const gso_drawing *drawing, const gesso_model_pose *pose);

/* items.c */

/* Lists and sorts the items that are in any sight, and appends their poses to the pass. */
bool gso_gather_items(gso_drawing *drawing);
/* Those of one sight, in order. They last until the next call. */
const gso_rank *gso_items_in_sight(const gso_drawing *drawing, uint32_t sight, size_t *count);

/* draws.c */

void gso_activate_model_pipeline(gso_drawing *drawing, uint32_t number);
bool gso_draw_items(gso_drawing *drawing, const gso_rank *ranks, size_t count);

/* lamps.c */

bool gso_check_lights(const gesso_model_view *view, const char *call);
/* NULL if it has none. */
const gesso_light *gso_sun_of(const gesso_model_view *view);
/* Binds the view's lights and shadows. */
void gso_bind_lights(const gso_drawing *drawing);

/* shadows.c */

bool gso_check_shadows(const gesso_shadows *shadows, const char *call);

/* renderer.c */

/* It also gives the inverse of `view_projection`. */
bool gso_check_view(const gesso_model_view *view, double inverse[16], const char *call);

#endif
