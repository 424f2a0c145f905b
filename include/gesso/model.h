/*
 * glTF 2.0 files, .gltf and .glb, as plain data in host memory, and poses of their nodes. Part of
 * gesso::asset. Nothing here needs a device, and every call works on any thread, at any time.
 * Paths are UTF-8, and matrices lie column after column. model_renderer.h draws what is loaded.
 */
#ifndef GESSO_MODEL_H
#define GESSO_MODEL_H

#include <gesso/box.h>
#include <gesso/image.h>
#include <gesso/pipeline.h>
#include <gesso/sampler.h>

/* In place of an index: no parent, no mesh, no image and so on. */
#define GESSO_MODEL_NONE UINT32_MAX

#define GESSO_MODEL_DEFAULT_MEMORY 0x80000000U /* 2 GiB */

enum {
    GESSO_MAX_MODEL_ELEMENTS = 1 << 26, /* of one accessor */
    /* Primitives in a scene, where each of a primitive's joints and morph targets counts too. */
    GESSO_MAX_MODEL_PARTS = 1 << 22
};

typedef struct gesso_model_options {
    gesso_optional_count scene; /* default: the file's choice, else its first, else every node */
    /*
     * The folder that URIs must stay inside, once symbolic links are followed. By default it is
     * the model's own. For a model in memory, URIs start from here, and by default name no file.
     */
    const char *root;
    /* The most host memory for the model's files and all that is decoded from them. */
    size_t max_memory; /* default GESSO_MODEL_DEFAULT_MEMORY */
    uint32_t threads;  /* that decode images, with the caller's; default: one for each processor */
    const char *name;  /* in errors and labels; default: the path */
} gesso_model_options;

typedef struct gesso_model_vertex {
    float position[3];
    float normal[3];  /* zero if the file has none: faces are then flat */
    float tangent[4]; /* zero if the file has none: it then follows the texture coordinates */
    float uv[2][2];   /* the two sets that the material reads */
    uint16_t color[4];
    uint32_t first_row; /* in gesso_model_data.rows */
} gesso_model_vertex;

/* Strips, fans and loops have become lists, and there are always indices. */
typedef struct gesso_model_primitive {
    gesso_topology topology; /* TRIANGLES, LINES or POINTS */
    uint32_t material;
    const gesso_model_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;
    bool has_normals, has_tangents;
    /*
     * A vertex's rows are four joints and then their weights for each influence set. Each morph
     * target's follow: what it adds to the position, normal and tangent, up to `rows_per_target`.
     */
    uint32_t influence_sets, target_count, rows_per_target;
    uint32_t joint_count;           /* one more than the highest joint that has a weight */
    gesso_box bounds;               /* of the positions */
    const gesso_box *joint_bounds;  /* of the positions that each joint moves */
    const gesso_box *target_bounds; /* of what each target adds to them */
} gesso_model_primitive;

typedef struct gesso_model_mesh {
    uint32_t first_primitive, primitive_count;
} gesso_model_mesh;

typedef enum gesso_map_kind {
    GESSO_MAP_COLOR,
    GESSO_MAP_METAL_ROUGH,
    GESSO_MAP_NORMAL,
    GESSO_MAP_OCCLUSION,
    GESSO_MAP_EMISSIVE,
    GESSO_MAP_COUNT
} gesso_map_kind;

typedef struct gesso_model_map {
    uint32_t image;
    uint32_t sampler;
    uint32_t uv;           /* 0 or 1, in gesso_model_vertex.uv */
    float transform[2][3]; /* the rows of a matrix that multiplies (u, v, 1) */
} gesso_model_map;

typedef enum gesso_alpha_mode {
    GESSO_ALPHA_OPAQUE,
    GESSO_ALPHA_MASK,
    GESSO_ALPHA_BLEND
} gesso_alpha_mode;

typedef struct gesso_model_material {
    const char *name;
    float color[4];
    float emissive[3];
    float metallic, roughness, normal_scale, occlusion_strength;
    gesso_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    /* From KHR_materials_sheen and KHR_materials_transmission, unless a texture scales them. */
    float sheen[3], transmission;
    gesso_model_map maps[GESSO_MAP_COUNT];
    uint32_t uv_sets[2]; /* the n of the TEXCOORD_n in each of a vertex's sets */
} gesso_model_material;

/* Scales, then turns by a quaternion (x, y, z, w), then moves. */
typedef struct gesso_model_transform {
    float translation[3], rotation[4], scale[3];
} gesso_model_transform;

typedef struct gesso_model_node {
    const char *name;
    uint32_t parent, mesh, skin;
    gesso_model_transform transform;
    const float *matrix;                 /* if not NULL, it is used in place of `transform` */
    uint32_t first_weight, weight_count; /* of its morph targets, in `weights` */
} gesso_model_node;

typedef struct gesso_model_skin {
    const uint32_t *joints;           /* nodes */
    const float (*inverse_binds)[16]; /* one for each joint */
    uint32_t joint_count;
    uint32_t first_joint; /* in gesso_model_pose.joints */
} gesso_model_skin;

typedef enum gesso_channel_path {
    GESSO_PATH_TRANSLATION,
    GESSO_PATH_ROTATION,
    GESSO_PATH_SCALE,
    GESSO_PATH_WEIGHTS
} gesso_channel_path;

typedef enum gesso_interpolation {
    GESSO_INTERPOLATE_LINEAR,
    GESSO_INTERPOLATE_STEP,
    GESSO_INTERPOLATE_CUBIC /* each key has a tangent in, a value and a tangent out */
} gesso_interpolation;

typedef struct gesso_model_channel {
    uint32_t node;
    gesso_channel_path path;
    gesso_interpolation interpolation;
    uint32_t key_count;
    uint32_t width; /* numbers in a value */
    const float *times, *values;
} gesso_model_channel;

typedef struct gesso_model_animation {
    const char *name;
    float duration; /* in seconds */
    const gesso_model_channel *channels;
    uint32_t channel_count;
} gesso_model_animation;

/* One thing that the scene draws. */
typedef struct gesso_model_part {
    uint32_t node, primitive;
} gesso_model_part;

/*
 * Every index in it has been checked, and no name is NULL. Meshes, nodes, skins, animations, images
 * and materials have the file's numbers; glTF's default material and sampler come last.
 */
typedef struct gesso_model_data {
    const char *name;
    const gesso_model_primitive *primitives;
    const gesso_model_mesh *meshes;
    const gesso_model_material *materials;
    const gesso_image *images; /* one that no material uses is all zero */
    const gesso_sampler_desc *samplers;
    const gesso_model_node *nodes;
    const uint32_t *node_order; /* every node, with parents before their children */
    const gesso_model_skin *skins;
    const gesso_model_animation *animations;
    const float *weights; /* of morph targets, at rest */
    const float (*rows)[4];
    const gesso_model_part *parts;
    uint32_t primitive_count, mesh_count, material_count, image_count, sampler_count, node_count;
    uint32_t skin_count, joint_count, animation_count, weight_count, row_count, part_count;
    uint64_t triangles; /* in the scene */
    gesso_box bounds;   /* of the scene at rest */
} gesso_model_data;

/*
 * Reads a model and the files that it names; the content decides the format. `options` can be NULL.
 * Errors: FILE, LIMIT, MEMORY, RANGE for a scene that it lacks, UNSUPPORTED with the name of a
 * required extension. There is one error, on the calling thread.
 */
GESSO_API gesso_model_data *gesso_model_data_load(const char *path,
                                                  const gesso_model_options *options);

/* The same from memory, to which it keeps no pointer. */
GESSO_API gesso_model_data *gesso_model_data_decode(gesso_bytes file,
                                                    const gesso_model_options *options);

/* Poses and device models that were made from it keep working. NULL is ignored. */
GESSO_API void gesso_model_data_free(gesso_model_data *data);

/* Where the nodes of one model are. A pose belongs to one thread at a time. */
typedef struct gesso_model_pose {
    /* These two can be edited. Call gesso_model_pose_update afterwards. */
    gesso_model_transform *transforms; /* of each node, within its parent */
    float *weights;

    const float (*world)[16];  /* from each node to the model */
    const float (*joints)[16]; /* from a skin's bind pose to the model, for each of its joints */
} gesso_model_pose;

/* A pose at rest. Errors: ARGUMENT, MEMORY. */
GESSO_API gesso_model_pose *gesso_model_pose_create(const gesso_model_data *data);

/* NULL is ignored. */
GESSO_API void gesso_model_pose_destroy(gesso_model_pose *pose);

/* Puts `transforms` and `weights` back at rest. Errors, here and below: ARGUMENT for NULL. */
GESSO_API void gesso_model_pose_reset(gesso_model_pose *pose);

/*
 * Moves the `transforms` and `weights` that an animation drives towards their values at `seconds`,
 * by a share of `blend`: 1 sets them. It holds its first and last keys. Errors: RANGE.
 */
GESSO_API bool gesso_model_pose_animate(gesso_model_pose *pose, uint32_t animation, float seconds,
                                        float blend);

/* Works out `world` and `joints`, which are what is drawn. */
GESSO_API void gesso_model_pose_update(gesso_model_pose *pose);

/* A box that holds the scene in this pose. */
GESSO_API gesso_box gesso_model_pose_bounds(const gesso_model_pose *pose);

#endif
