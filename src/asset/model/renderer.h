/* The renderer gathers a call's parts as items, sorts them, and draws them. */
#ifndef GSO_MODEL_RENDERER_H
#define GSO_MODEL_RENDERER_H

#include "asset/model/model.h"

#include <gesso/gesso.h>

#include <stdatomic.h>

typedef enum gso_variant {
    GSO_VARIANT_PLAIN,
    GSO_VARIANT_MAPPED,
    GSO_VARIANT_CUTOUT,
    GSO_VARIANT_DEFORMED,
    GSO_VARIANT_DEFORMED_CUTOUT,
    GSO_VARIANT_BACKDROP,
    GSO_VARIANT_COUNT
} gso_variant;

/* A pipeline's number is these bits, and above them its variant. */
enum {
    GSO_PIPELINE_CLOCKWISE = 1,
    GSO_PIPELINE_CULLS = 2,
    GSO_PIPELINE_LINES = 4,
    GSO_PIPELINE_POINTS = 8,
    GSO_PIPELINE_BLENDS = 16,
    GSO_PIPELINE_REVERSED = 32,
    GSO_PIPELINE_VARIANT = 64,
    GSO_PIPELINE_COUNT = GSO_PIPELINE_VARIANT * GSO_VARIANT_COUNT
};

enum { GSO_DRAWN_MAPS = GESSO_MAP_EMISSIVE + 1 };

/* One part of one instance. */
typedef struct gso_item {
    const gesso_model_instance *instance;
    gesso_model_part part;
    uint32_t pipeline;
    uint32_t first_joint, first_morph, morph_count; /* in the pass's appended rows */
    float place[16];
} gso_item;

typedef struct gso_rank {
    uint64_t key;
    const gso_item *item;
} gso_rank;

/* Any number of threads draw with one renderer, so it holds nothing that belongs to a call. */
struct gesso_model_renderer {
    /* The ids of handles. Each is made when it is first needed, and then never changes. */
    _Atomic uint64_t shaders[GSO_VARIANT_COUNT], pipelines[GSO_PIPELINE_COUNT], studio;
    gesso_texture white;
};

/* One call of gesso_model_renderer_draw. */
typedef struct gso_drawing {
    gesso_model_renderer *renderer;
    gesso_pass pass;
    const gesso_model_view *view;
    gso_item *items;            /* to be freed */
    gso_rank *ranks;            /* in the same block, and twice as many, to sort between halves */
    size_t count, opaque_count; /* of items */
    const gso_rank *order;
} gso_drawing;

#define GSO_DRAW_CALL "gesso_model_renderer_draw"

static inline gesso_color gso_tint_of(const gesso_model_instance *instance) {
    gesso_color tint = instance->color.value;
    bool unset = !instance->color.set && tint.r == 0 && tint.g == 0 && tint.b == 0 && tint.a == 0;
    return unset ? (gesso_color){1, 1, 1, 1} : tint;
}

/* Lists and sorts the items, and appends their poses to the pass. */
bool gso_gather_items(gso_drawing *drawing, const gesso_model_instance *instances, size_t count);

bool gso_draw_items(const gso_drawing *drawing, size_t first, size_t end);

bool gso_activate_model_pipeline(const gso_drawing *drawing, uint32_t number);

/* Appends rows of four floats to the pass, and gives the index of the first. */
uint32_t gso_append_rows(gesso_pass pass, const void *rows, size_t count);

#endif
