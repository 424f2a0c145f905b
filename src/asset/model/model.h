/* The device's copy of a model. */
#ifndef GSO_MODEL_MODEL_H
#define GSO_MODEL_MODEL_H

#include <gesso/mesh.h>
#include <gesso/model_renderer.h>

/* Filtering and mips must work in linear light, so an image used both ways is two textures. */
typedef struct gso_image_textures {
    gesso_texture linear, srgb;
} gso_image_textures;

/* A pipeline's number is these bits, and above them its shading. */
enum {
    GSO_PIPELINE_CLOCKWISE = 1,
    GSO_PIPELINE_CULLS = 2,
    GSO_PIPELINE_LINES = 4,
    GSO_PIPELINE_POINTS = 8,
    GSO_PIPELINE_BLENDS = 16,
    GSO_PIPELINE_REVERSED = 32,
    /* From here up, the number chooses the shader. */
    GSO_PIPELINE_MAPPED = 64,
    GSO_PIPELINE_CUTOUT = 128, /* in place of MAPPED */
    GSO_PIPELINE_DEFORMED = 256,
    GSO_PIPELINE_SHADING = 512,

    GSO_SHADING_AMBIENT = 0,
    GSO_SHADING_LIT = GSO_PIPELINE_SHADING,
    GSO_SHADING_LAYERED = 2 * GSO_PIPELINE_SHADING,
    GSO_SHADING_CASTER = 3 * GSO_PIPELINE_SHADING,
    GSO_SHADING_BACKDROP = 4 * GSO_PIPELINE_SHADING,
    GSO_PIPELINE_COUNT = GSO_SHADING_BACKDROP + GSO_PIPELINE_MAPPED,
    GSO_NO_PIPELINE = GSO_PIPELINE_COUNT
};

/* A bit for each pipeline's number. */
typedef struct gso_pipeline_set {
    uint32_t words[GSO_PIPELINE_COUNT / 32];
} gso_pipeline_set;

struct gesso_model {
    const gesso_model_data *data;
    gesso_model_pose *rest; /* which keeps `data` alive */
    uint32_t serial;        /* orders models the same way in every run */
    gesso_mesh *meshes;     /* one for each primitive */
    gso_image_textures *textures;
    gesso_sampler *samplers;
    gesso_buffer rows;
    gso_pipeline_set needs; /* at rest, and with no lights */
};

/* Of gesso_model_vertex. */
extern const gesso_vertex_layout gso_model_layout;

/* Finds what a new model needs, and has every renderer warm that. */
bool gso_warm_for_model(gesso_model *model);
void gso_forget_model(const gesso_model *model);

/* The map must have an image. */
static inline gesso_texture *gso_map_texture(const gesso_model *model,
                                             const gesso_model_material *material, int kind) {
    gso_image_textures *both = &model->textures[material->maps[kind].image];
    bool color =
        kind == GESSO_MAP_COLOR || kind == GESSO_MAP_EMISSIVE || kind == GESSO_MAP_SPECULAR_COLOR;
    return color ? &both->srgb : &both->linear;
}

#endif
