/* The device's copy of a model. */
#ifndef GSO_MODEL_MODEL_H
#define GSO_MODEL_MODEL_H

#include <gesso/model_renderer.h>

/* Filtering and mips must work in linear light, so an image used both ways is two textures. */
typedef struct gso_image_textures {
    gesso_texture linear, srgb;
} gso_image_textures;

struct gesso_model {
    const gesso_model_data *data;
    gesso_model_pose *rest; /* which keeps `data` alive */
    uint32_t serial;        /* orders models the same way in every run */
    gesso_mesh *meshes;     /* one for each primitive */
    gso_image_textures *textures;
    gesso_sampler *samplers;
    gesso_buffer rows;
};

/* The map must have an image. */
static inline gesso_texture *gso_map_texture(const gesso_model *model,
                                             const gesso_model_material *material, int kind) {
    gso_image_textures *both = &model->textures[material->maps[kind].image];
    bool color =
        kind == GESSO_MAP_COLOR || kind == GESSO_MAP_EMISSIVE || kind == GESSO_MAP_SPECULAR_COLOR;
    return color ? &both->srgb : &both->linear;
}

#endif
