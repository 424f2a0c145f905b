/**
 * @file
 * glTF 2.0 files, both .gltf and .glb, as plain data in host memory, and poses of their nodes.
 *
 * This is part of `gesso::asset`. model_renderer.h draws what is loaded, so most programs need only
 * the functions here. The structures are for those that inspect or draw the data themselves. They
 * use glTF's words, and refer to each other by indices into the arrays of gesso_model_data. Paths
 * are UTF-8, and matrices are stored column after column. Errors are reported as gesso.h says.
 *
 * **Threads.** Every call works on any thread, with or without a device. Any number of threads can
 * read or draw a pose, while none is changing it.
 */
#ifndef GESSO_MODEL_H
#define GESSO_MODEL_H

#include <gesso/box.h>
#include <gesso/image.h>
#include <gesso/pipeline.h>
#include <gesso/sampler.h>
#include <gesso/warning.h>

/** Stands in place of an index where there is no parent, no mesh, no image and so on. */
#define GESSO_MODEL_NONE UINT32_MAX

/** The default of gesso_model_options.max_memory: 2 GiB. */
#define GESSO_MODEL_DEFAULT_MEMORY 0x80000000U

/** Limits on a model's file. */
enum {
    /** Elements in one glTF accessor: 67,108,864. */
    GESSO_MAX_MODEL_ELEMENTS = 1 << 26,
    /**
     * Primitives in a scene, where each of a primitive's joints and morph targets counts as one
     * more: 4,194,304.
     */
    GESSO_MAX_MODEL_PARTS = 1 << 22
};

/** How to load a model. */
typedef struct gesso_model_options {
    /**
     * Which of the file's scenes to show. Unset, it is the file's default, or else its first. A
     * file with no scene shows every node.
     */
    gesso_optional_count scene;
    /**
     * The folder that the model's URIs must stay inside, once symbolic links are followed. NULL
     * means the model's own folder. For a model in memory, URIs also start from here, and with NULL
     * they can name no file.
     */
    const char *root;
    /**
     * The most bytes of host memory for the model's files and all that is decoded from them. 0
     * means 2 GiB.
     */
    size_t max_memory;
    /** How many threads decode images, counting the caller's. 0 means one for each processor. */
    uint32_t threads;
    /** Names the model in errors and labels. NULL means its path. */
    const char *name;
} gesso_model_options;

/** A vertex. Every primitive of every model has this layout. */
typedef struct gesso_model_vertex {
    /** In the space of its node. */
    float position[3];
    /** Zero if the file has none. Triangles are then shaded flat. */
    float normal[3];
    /**
     * Zero if the file has none, or no normals. A normal map then follows the texture coordinates.
     */
    float tangent[4];
    /** Two sets of texture coordinates, as gesso_model_material.uv_sets chooses them. */
    float uv[2][2];
    /** Red, green, blue and alpha, where 65,535 is 1. It is white if the file has none. */
    uint16_t color[4];
    /** Where its joint weights and morph offsets start in gesso_model_data.rows. */
    uint32_t first_row;
} gesso_model_vertex;

/** The material that a primitive has in one of the model's variants. */
typedef struct gesso_model_variant_material {
    uint32_t variant;  /**< An index into gesso_model_data.variant_names. */
    uint32_t material; /**< An index into gesso_model_data.materials. */
} gesso_model_variant_material;

/**
 * Geometry with one material. Strips, fans and loops have become lists, and there are always
 * indices.
 */
typedef struct gesso_model_primitive {
    /** GESSO_TRIANGLES, GESSO_LINES or GESSO_POINTS. */
    gesso_topology topology;
    /** An index into gesso_model_data.materials. */
    uint32_t material;
    /** NULL after gesso_model_data_free. */
    const gesso_model_vertex *vertices;
    /** NULL after gesso_model_data_free. */
    const uint32_t *indices;
    /** The lengths of those two arrays. Both are 0 if the file gives no positions. */
    uint32_t vertex_count, index_count;
    /** Whether the vertices have them from the file. */
    bool has_normals, has_tangents;
    /**
     * These give the layout of each vertex's part of gesso_model_data.rows. For each of the
     * `influence_sets` there is a row of four joint numbers, and then a row of their weights. For
     * each of the `target_count` morph targets there follow `rows_per_target` rows, from 1 to 3:
     * what it adds to the position, to the normal and to the tangent.
     */
    uint32_t influence_sets, target_count, rows_per_target;
    /** One more than the highest joint that has a weight, or 0 if there is none. */
    uint32_t joint_count;
    /** A box around the positions. */
    gesso_box bounds;
    /** For each joint, a box around the positions that it moves. */
    const gesso_box *joint_bounds;
    /** For each morph target, a box around what it adds to the positions. */
    const gesso_box *target_bounds;
    /** The variants that change its material, in rising order. See gesso_model_material_of. */
    const gesso_model_variant_material *variant_materials;
    /** The length of `variant_materials`. */
    uint32_t variant_material_count;
} gesso_model_primitive;

/** A glTF mesh, which is a group of primitives. */
typedef struct gesso_model_mesh {
    uint32_t first_primitive, primitive_count; /**< Its range of gesso_model_data.primitives. */
} gesso_model_mesh;

/** The textures that a material can have, which are called its maps. */
typedef enum gesso_map_kind {
    GESSO_MAP_COLOR = 0,               /**< Base colour in sRGB, with alpha. */
    GESSO_MAP_METAL_ROUGH = 1,         /**< Roughness in green, and metalness in blue. */
    GESSO_MAP_NORMAL = 2,              /**< Normals in tangent space. */
    GESSO_MAP_OCCLUSION = 3,           /**< Ambient occlusion in red. */
    GESSO_MAP_EMISSIVE = 4,            /**< The light that it gives off, in sRGB. */
    GESSO_MAP_CLEARCOAT = 5,           /**< The strength of the clear coat, in red. */
    GESSO_MAP_CLEARCOAT_ROUGHNESS = 6, /**< The coat's roughness, in green. */
    GESSO_MAP_CLEARCOAT_NORMAL = 7,    /**< The coat's normals, in tangent space. */
    GESSO_MAP_SPECULAR = 8,            /**< The strength of a non-metal's reflection, in alpha. */
    GESSO_MAP_SPECULAR_COLOR = 9,      /**< That reflection's colour, in sRGB. */
    GESSO_MAP_COUNT = 10               /**< The number of values above. */
} gesso_map_kind;

/** One texture of a material, and how it is sampled. */
typedef struct gesso_model_map {
    uint32_t image;        /**< An index into gesso_model_data.images, or GESSO_MODEL_NONE. */
    uint32_t sampler;      /**< An index into gesso_model_data.samplers. */
    uint32_t uv;           /**< Which set of gesso_model_vertex.uv it reads: 0 or 1. */
    float transform[2][3]; /**< The two rows of a matrix that multiplies (u, v, 1). */
} gesso_model_map;

/** What the alpha of a material's base colour does. */
typedef enum gesso_alpha_mode {
    GESSO_ALPHA_OPAQUE = 0, /**< It is ignored. */
    GESSO_ALPHA_MASK = 1,   /**< A pixel is left out where it is below `alpha_cutoff`. */
    GESSO_ALPHA_BLEND = 2   /**< It blends the surface with what lies behind. */
} gesso_alpha_mode;

/**
 * A metallic-roughness material. Each factor multiplies its map, if there is one.
 *
 * A specular-glossiness material becomes a non-metal with an `ior` of 0 and a `specular_color`,
 * which looks the same.
 */
typedef struct gesso_model_material {
    /** Empty if the file gives none. */
    const char *name;
    /** The base colour, in linear light, and its alpha. */
    float color[4];
    /** The light that it gives off, with KHR_materials_emissive_strength applied. */
    float emissive[3];
    /** glTF's factors of these names. The last two are 1 if there is no such map. */
    float metallic, roughness, normal_scale, occlusion_strength;
    /** What the base colour's alpha does. */
    gesso_alpha_mode alpha_mode;
    /** The threshold for GESSO_ALPHA_MASK. */
    float alpha_cutoff;
    /** Whether its back is drawn too, and whether it shows its base colour with no lighting. */
    bool double_sided, unlit;
    /**
     * The factors of KHR_materials_sheen and KHR_materials_transmission. Each is 0 if it is absent,
     * or if the file scales it by a texture.
     */
    float sheen[3], transmission;
    /** One for each gesso_map_kind. */
    gesso_model_map maps[GESSO_MAP_COUNT];
    /** For each set of gesso_model_vertex.uv, the n of the file's TEXCOORD_n that it holds. */
    uint32_t uv_sets[2];
    /** The factors of KHR_materials_clearcoat. Without it they are 0, 0 and 1. */
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    /** The factors of KHR_materials_specular. Without it they are all 1. */
    float specular, specular_color[3];
    /**
     * The index of refraction, which is 1.5 without KHR_materials_ior. With 0, a non-metal reflects
     * `specular_color` itself when it is seen head on.
     */
    float ior;
    /** The alpha of GESSO_MAP_SPECULAR_COLOR multiplies the glossiness, which is 1 - roughness. */
    bool glossiness_map;
} gesso_model_material;

/** Where a node is within its parent. */
typedef struct gesso_model_transform {
    /** It is scaled, then turned by the quaternion (x, y, z, w), and then moved. */
    float translation[3], rotation[4], scale[3];
} gesso_model_transform;

/** A node of the model's tree. */
typedef struct gesso_model_node {
    /** Empty if the file gives none. */
    const char *name;
    /**
     * Indices into the `nodes`, `meshes` and `skins` of gesso_model_data. Each can be
     * GESSO_MODEL_NONE.
     */
    uint32_t parent, mesh, skin;
    /** Where it is at rest. */
    gesso_model_transform transform;
    /** NULL, or 16 floats that are used in place of `transform`, in every pose. */
    const float *matrix;
    /**
     * The range of gesso_model_data.weights and gesso_model_pose.weights that its morph targets
     * have.
     */
    uint32_t first_weight, weight_count;
    /** Whether KHR_node_visibility hides it at rest, with all that lies below it. */
    bool hidden;
    /**
     * The range of gesso_model_data.nodes that EXT_mesh_gpu_instancing added as its children. If
     * there are any, they draw its mesh in its place, and share its weights.
     */
    uint32_t first_instance, instance_count;
} gesso_model_node;

/** How a light spreads. */
typedef enum gesso_light_kind {
    GESSO_LIGHT_DIRECTIONAL = 0, /**< In one direction, from far away, like the sun. */
    GESSO_LIGHT_POINT = 1,       /**< In every direction, from one point. */
    GESSO_LIGHT_SPOT = 2         /**< In a cone, from one point. */
} gesso_light_kind;

/** A light of KHR_lights_punctual. It lies at the origin of its node, and shines along its -Z. */
typedef struct gesso_model_light {
    /** Empty if the file gives none. */
    const char *name;
    /** An index into gesso_model_data.nodes. */
    uint32_t node;
    /** How it spreads. */
    gesso_light_kind kind;
    /** In linear light. */
    float color[3];
    /** In lux for a directional light, and in candela for the others. */
    float intensity;
    /** The distance at which it ends, or 0 if it has no end. */
    float range;
    /** In radians from a spot light's axis: where it starts to fade, and where it ends. */
    float inner_angle, outer_angle;
} gesso_model_light;

/** A camera. It lies at the origin of its node, and looks along its -Z, with +Y upwards. */
typedef struct gesso_model_camera {
    /** Empty if the file gives none. */
    const char *name;
    /** An index into gesso_model_data.nodes. */
    uint32_t node;
    /** Whether it has no perspective. */
    bool orthographic;
    /** In perspective, the angle from the bottom of the view to its top, in radians. */
    float field_of_view;
    /** Without perspective, half the height of the view. */
    float half_height;
    /** The view's width divided by its height, or 0 if the file leaves that open. */
    float aspect;
    /** The distances between which it sees. In perspective, `far_plane` can be infinite. */
    float near_plane, far_plane;
} gesso_model_camera;

/** The joints that move a skinned mesh. */
typedef struct gesso_model_skin {
    const uint32_t *joints;           /**< The index of each joint's node. */
    const float (*inverse_binds)[16]; /**< The inverse bind matrix of each joint. */
    uint32_t joint_count;             /**< The length of both arrays. */
    uint32_t first_joint;             /**< Where its matrices start in gesso_model_pose.joints. */
} gesso_model_skin;

/** What an animation's channel changes in its node. */
typedef enum gesso_channel_path {
    GESSO_PATH_TRANSLATION = 0, /**< Its position, as three numbers. */
    GESSO_PATH_ROTATION = 1,    /**< Its quaternion, as four numbers. */
    GESSO_PATH_SCALE = 2,       /**< Its scale, as three numbers. */
    GESSO_PATH_WEIGHTS = 3,     /**< Its morph targets, as one number for each. */
    GESSO_PATH_VISIBLE = 4 /**< Whether it is shown, as one number that is 0 where it is not. */
} gesso_channel_path;

/** How a channel goes from one key to the next. */
typedef enum gesso_interpolation {
    /** At a steady speed. A rotation takes the shorter way. */
    GESSO_INTERPOLATE_LINEAR = 0,
    /** Each value holds until the next key. */
    GESSO_INTERPOLATE_STEP = 1,
    /** On a spline. A key has a tangent in, a value and a tangent out. */
    GESSO_INTERPOLATE_CUBIC = 2
} gesso_interpolation;

/** The keys that animate one property of one node. */
typedef struct gesso_model_channel {
    /** An index into gesso_model_data.nodes. */
    uint32_t node;
    /** The property. */
    gesso_channel_path path;
    /** What happens between keys. */
    gesso_interpolation interpolation;
    /** At least 1. */
    uint32_t key_count;
    /** How many numbers make one value. */
    uint32_t width;
    /**
     * Each key's time in seconds, in rising order, and its `width` numbers. A cubic key has three
     * times as many.
     */
    const float *times, *values;
    /** The first of the node's weights that GESSO_PATH_WEIGHTS drives. It is usually 0. */
    uint32_t first_target;
} gesso_model_channel;

/** An animation, which gesso_model_pose_animate plays. */
typedef struct gesso_model_animation {
    const char *name;                    /**< Empty if the file gives none. */
    float duration;                      /**< The time of its last key, in seconds. */
    const gesso_model_channel *channels; /**< One for each property that it changes. */
    uint32_t channel_count;              /**< The length of `channels`. */
} gesso_model_animation;

/** One thing that the scene draws: a primitive, placed by a node. */
typedef struct gesso_model_part {
    uint32_t node, primitive; /**< Indices into those arrays of gesso_model_data. */
} gesso_model_part;

/**
 * A whole model, in host memory.
 *
 * Every index in it has been checked, and no name is NULL. Meshes, nodes, skins, animations, images
 * and materials have the indices that they have in the file.
 */
typedef struct gesso_model_data {
    /** The name from gesso_model_options, or else the path. */
    const char *name;
    /** Those of every mesh in turn. */
    const gesso_model_primitive *primitives;
    /** Each is a range of `primitives`. */
    const gesso_model_mesh *meshes;
    /** The file's, and then glTF's default material. */
    const gesso_model_material *materials;
    /** Decoded. One that no material uses is all zero. */
    const gesso_image *images;
    /** The file's, and then glTF's default sampler. */
    const gesso_sampler_desc *samplers;
    /** All the file's nodes, whether or not the scene shows them, and then their instances. */
    const gesso_model_node *nodes;
    /** The index of every node, with parents before their children. */
    const uint32_t *node_order;
    /** The nodes refer to these. */
    const gesso_model_skin *skins;
    /** gesso_model_pose_animate takes an index into these. */
    const gesso_model_animation *animations;
    /** The weights of every node's morph targets, at rest. */
    const float *weights;
    /**
     * The joint weights and morph offsets of every vertex, in groups of four floats that are called
     * rows. gesso_model_primitive.influence_sets gives their layout.
     */
    const float (*rows)[4];
    /** What the chosen scene draws, and also what its hidden nodes would draw. */
    const gesso_model_part *parts;
    /** The lengths of the arrays above. */
    uint32_t primitive_count, mesh_count, material_count, image_count, sampler_count, node_count;
    /** The lengths of the other arrays. `joint_count` is that of gesso_model_pose.joints. */
    uint32_t skin_count, joint_count, animation_count, weight_count, row_count, part_count;
    /** How many triangles the scene draws at rest. */
    uint64_t triangles;
    /** A box around the scene at rest. */
    gesso_box bounds;
    /** One for each node of the scene that has a light. */
    const gesso_model_light *lights;
    /** One for each node of the scene that has a camera. */
    const gesso_model_camera *cameras;
    /** The name of each variant of KHR_materials_variants. */
    const char *const *variant_names;
    /** What was repaired, left out or approximated, in the model and in its images. */
    const gesso_warning *warnings;
    /** The lengths of those four arrays. */
    uint32_t light_count, camera_count, variant_count, warning_count;
} gesso_model_data;

/**
 * Reads a model and the files that it names. Give the result to gesso_model_data_free.
 *
 * The file's content decides whether it is .gltf or .glb. `options` may be NULL. A failure returns
 * NULL and reports one error, on the calling thread. Whatever is not read as the file has it is
 * named in gesso_model_data.warnings.
 *
 * Errors:
 * - GESSO_ERROR_FILE if a file cannot be read, is damaged, or lies outside
 *   gesso_model_options.root.
 * - GESSO_ERROR_LIMIT if it goes past gesso_model_options.max_memory or another limit.
 * - GESSO_ERROR_RANGE for a scene that the file lacks.
 * - GESSO_ERROR_UNSUPPORTED for what Gesso does not read, such as a required extension, which it
 *   names.
 */
GESSO_API gesso_model_data *gesso_model_data_load(const char *path,
                                                  const gesso_model_options *options);

/**
 * Reads a model that is in memory, as gesso_model_data_load does and with the same errors.
 *
 * It keeps no pointer to `file`.
 */
GESSO_API gesso_model_data *gesso_model_data_decode(gesso_bytes file,
                                                    const gesso_model_options *options);

/**
 * Frees a model's data. NULL is ignored.
 *
 * Each pose and gesso_model that was made from it keeps working. The vertices, indices, rows and
 * images go at once, and the rest when the last of those is destroyed.
 */
GESSO_API void gesso_model_data_free(gesso_model_data *data);

/**
 * Returns the index of the material that a primitive has in one of its model's variants.
 *
 * That is the primitive's own `material` for GESSO_MODEL_NONE, and for any variant that does not
 * change it. A NULL primitive is GESSO_ERROR_ARGUMENT, and gives GESSO_MODEL_NONE.
 */
GESSO_API uint32_t gesso_model_material_of(const gesso_model_primitive *primitive,
                                           uint32_t variant);

/**
 * Where the nodes of one copy of a model are. Only gesso_model_pose_create can make one.
 *
 * The program can edit `transforms`, `weights` and `hidden`, and then calls
 * gesso_model_pose_update.
 */
typedef struct gesso_model_pose {
    /** For each node, where it is within its parent. */
    gesso_model_transform *transforms;
    /** The weights of the morph targets. See gesso_model_node.first_weight. */
    float *weights;

    /** For each node, the matrix from its space to the model's. */
    const float (*world)[16];
    /** For each joint of each skin, the matrix from the skin's bind pose to the model's space. */
    const float (*joints)[16];

    /** For each node, whether to hide it with all that lies below it. */
    bool *hidden;
    /** For each node, whether its mesh and its light are drawn: nothing at or above it is hidden.
     */
    const bool *shown;
} gesso_model_pose;

/** Makes a pose of a model at rest, ready to draw, or returns NULL. */
GESSO_API gesso_model_pose *gesso_model_pose_create(const gesso_model_data *data);

/** Frees a pose. NULL is ignored. */
GESSO_API void gesso_model_pose_destroy(gesso_model_pose *pose);

/** Puts `transforms`, `weights` and `hidden` back at rest. Then call gesso_model_pose_update. */
GESSO_API void gesso_model_pose_reset(gesso_model_pose *pose);

/**
 * Moves the `transforms` and `weights` that an animation drives towards their values at `seconds`.
 *
 * `blend` is how far they go: 1 sets them, and less mixes the animation into what the pose held.
 * It sets `hidden` only if `blend` is 0.5 or more. The animation does not loop, but holds its first
 * and last keys. Call gesso_model_pose_update afterwards.
 *
 * Errors: GESSO_ERROR_RANGE for an animation that the model lacks, or a `blend` outside 0 to 1.
 */
GESSO_API bool gesso_model_pose_animate(gesso_model_pose *pose, uint32_t animation, float seconds,
                                        float blend);

/** Works out `world`, `joints` and `shown`, which are what is drawn. */
GESSO_API void gesso_model_pose_update(gesso_model_pose *pose);

/** Returns a box, in the model's space, that holds the scene as the pose was last updated. */
GESSO_API gesso_box gesso_model_pose_bounds(const gesso_model_pose *pose);

/**
 * Gives the matrix from the model's space to clip space, as one of its cameras sees it in a pose.
 *
 * `camera` is an index into gesso_model_data.cameras. `aspect` is the target's width divided by its
 * height; 0 takes the camera's own, or 1 if it has none. The scale of the camera's node is ignored.
 *
 * Errors: GESSO_ERROR_RANGE for a camera that the model lacks, a negative `aspect`, or a node that
 * has been scaled to nothing.
 */
GESSO_API bool gesso_model_pose_camera(const gesso_model_pose *pose, uint32_t camera, float aspect,
                                       float view_projection[16]);

#endif
