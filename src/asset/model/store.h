/* The memory behind a gesso_model_data. */
#ifndef GSO_MODEL_STORE_H
#define GSO_MODEL_STORE_H

#include <gesso/model.h>

#include <stdatomic.h>

/* Blocks that are freed together. All zero is empty. */
typedef struct gso_blocks {
    union gso_block *last;
} gso_blocks;

/* Zeroed memory, or NULL. */
void *gso_blocks_add(gso_blocks *blocks, size_t size);
void gso_blocks_free(gso_blocks *blocks);

typedef struct gso_model_store {
    gesso_model_data data;
    gso_blocks structure; /* stays while a pose or a device model needs it */
    gso_blocks bulk;      /* vertices, indices and rows, which go with gesso_model_data_free */
    gesso_model_primitive *primitives;
    gesso_image *images;
    atomic_size_t holders;
} gso_model_store;

/* NULL if there is no memory. It is freed by gesso_model_data_free. */
gso_model_store *gso_model_store_create(void);

void gso_model_hold(const gesso_model_data *data);
void gso_model_release(const gesso_model_data *data);

/* The model that a pose was made for. */
const gesso_model_data *gso_pose_data(const gesso_model_pose *pose);

/* As gesso_model_pose_create, but it reports nothing. */
gesso_model_pose *gso_pose_create(const gesso_model_data *data);

/* A box around a part in the model's space, with its skin and its morph targets. */
gesso_box gso_part_bounds(const gesso_model_pose *pose, gesso_model_part part);

/* Reports an index that is not below `count`, as one of a `what` that the model lacks. */
bool gso_model_has(const gesso_model_data *data, const char *call, const char *what, uint32_t index,
                   uint32_t count);

/* The skin that moves a part, or NULL. */
static inline const gesso_model_skin *gso_part_skin(const gesso_model_data *data,
                                                    gesso_model_part part) {
    uint32_t skin = data->nodes[part.node].skin;
    bool weighted = data->primitives[part.primitive].joint_count > 0;
    return weighted && skin != GESSO_MODEL_NONE ? &data->skins[skin] : NULL;
}

#endif
