/* What a call draws, and in which order. */
#include "asset/model/maths.h"
#include "asset/model/renderer.h"
#include "asset/model/store.h"

#include <gesso/memory.h>
#include <string.h>

static bool check_instances(const gesso_model_instance *instances, size_t count, uint64_t *parts) {
    for (size_t i = 0; i < count; i++) {
        const gesso_model *model = instances[i].model;
        if (!model) {
            return gesso_report(GESSO_ERROR_ARGUMENT, GSO_DRAW_CALL, "instance %u has no model",
                                (unsigned)i);
        }
        if (instances[i].pose && gso_pose_data(instances[i].pose) != model->data) {
            return gesso_report(GESSO_ERROR_MISMATCH, GSO_DRAW_CALL,
                                "instance %u is of %s, but its pose was made for other data, %s",
                                (unsigned)i, model->data->name,
                                gso_pose_data(instances[i].pose)->name);
        }
        *parts += model->data->part_count;
    }
    return true;
}

static bool make_room(gso_drawing *drawing, uint64_t count) {
    if (count > INT32_MAX) {
        return gesso_report(GESSO_ERROR_LIMIT, GSO_DRAW_CALL,
                            "the instances have more than %d parts", INT32_MAX);
    }
    uint64_t size = count * (sizeof(gso_item) + 2 * sizeof(gso_rank));
    drawing->items = size == (size_t)size ? gesso_reallocate(NULL, (size_t)size) : NULL;
    if (!drawing->items) {
        return gesso_report(GESSO_ERROR_MEMORY, GSO_DRAW_CALL, "out of memory");
    }
    drawing->ranks = (gso_rank *)(drawing->items + count);
    return true;
}

static gso_variant variant_for(const gesso_model_material *material, bool deformed) {
    bool cutout = material->alpha_mode == GESSO_ALPHA_MASK;
    if (deformed) {
        return cutout ? GSO_VARIANT_DEFORMED_CUTOUT : GSO_VARIANT_DEFORMED;
    }
    if (cutout) {
        return GSO_VARIANT_CUTOUT;
    }
    for (int kind = 0; kind < GESSO_MAP_COUNT; kind++) {
        if (material->maps[kind].image != GESSO_MODEL_NONE) {
            return GSO_VARIANT_MAPPED;
        }
    }
    return GSO_VARIANT_PLAIN;
}

static uint32_t pipeline_for(const gso_item *item, bool skinned, bool mirrored) {
    const gesso_model_data *data = item->instance->model->data;
    const gesso_model_primitive *primitive = &data->primitives[item->part.primitive];
    const gesso_model_material *material = &data->materials[primitive->material];
    uint32_t number = variant_for(material, skinned || item->morph_count) * GSO_PIPELINE_VARIANT;
    if (material->alpha_mode == GESSO_ALPHA_BLEND || material->transmission > 0 ||
        gso_tint_of(item->instance).a < 1) {
        number |= GSO_PIPELINE_BLENDS;
    }
    if (primitive->topology != GESSO_TRIANGLES) {
        return number |
               (primitive->topology == GESSO_LINES ? GSO_PIPELINE_LINES : GSO_PIPELINE_POINTS);
    }
    return number | (mirrored ? GSO_PIPELINE_CLOCKWISE : 0U) |
           (material->double_sided ? 0U : GSO_PIPELINE_CULLS);
}

static void append_morphs(gesso_pass pass, gso_item *item, const gesso_model_primitive *primitive,
                          const float *weights) {
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        if (weights[i] != 0) {
            uint32_t row = primitive->influence_sets * 2 + i * primitive->rows_per_target;
            uint32_t index = gso_append_rows(pass, (float[4]){weights[i], (float)row}, 1);
            item->first_morph = item->morph_count++ ? item->first_morph : index;
        }
    }
}

/* Blended items come last, the farthest first. */
static uint64_t depth_key(const gesso_model_view *view, const gesso_box *box) {
    const float *matrix = view->view_projection;
    float sign = view->reversed_depth ? -1 : 1;
    float depth = 0;
    for (int axis = 0; axis < 3; axis++) {
        /* Clip w tells depth in perspective, and clip z without it. */
        float rate = matrix[axis * 4 + 3] + sign * matrix[axis * 4 + 2];
        depth += rate * (box->low[axis] / 2 + box->high[axis] / 2);
    }
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return (uint64_t)1 << 63 | (bits >> 31 ? bits : ~bits & INT32_MAX);
}

/* Equal pipelines, then models, materials and meshes come together. A clash only costs a batch. */
static uint64_t state_key(const gso_item *item, const gesso_model_primitive *primitive) {
    return (uint64_t)item->pipeline << 48 |
           (uint64_t)(item->instance->model->serial & 0xFFFF) << 32 |
           (uint64_t)(primitive->material & 0xFFFF) << 16 | (item->part.primitive & 0xFFFF);
}

static gesso_box world_bounds(const gso_item *item, const gesso_model_primitive *primitive,
                              const float (*joints)[16]) {
    gesso_box own = joints ? gso_empty_box : primitive->bounds;
    for (uint32_t i = 0; joints && i < primitive->joint_count; i++) {
        gso_box_add_box(&own, &primitive->joint_bounds[i], joints[i]);
    }
    gesso_box box = gso_empty_box;
    gso_box_add_box(&box, &own, item->place);
    return box;
}

static void add_item(gso_drawing *drawing, gso_item *item, const gesso_model_pose *pose,
                     const float transform[16]) {
    const gesso_model_data *data = item->instance->model->data;
    const gesso_model_primitive *primitive = &data->primitives[item->part.primitive];
    const gesso_model_skin *skin = gso_part_skin(data, item->part);
    const float(*joints)[16] = skin ? pose->joints + skin->first_joint : NULL;

    /* A skinned mesh is placed by its joints, and not by its own node. */
    gso_matrix_multiply(transform, skin ? gso_identity : pose->world[item->part.node], item->place);
    bool mirrored = gso_matrix_mirrors(item->place) != (skin && gso_matrix_mirrors(joints[0]));
    item->first_joint += skin ? skin->first_joint * 4 : 0;
    append_morphs(drawing->pass, item, primitive,
                  pose->weights + data->nodes[item->part.node].first_weight);
    item->pipeline = pipeline_for(item, skin != NULL, mirrored);

    gso_rank *rank = &drawing->ranks[drawing->count++];
    if (item->pipeline & GSO_PIPELINE_BLENDS) {
        gesso_box box = world_bounds(item, primitive, joints);
        *rank = (gso_rank){depth_key(drawing->view, &box), item};
    } else {
        *rank = (gso_rank){state_key(item, primitive), item};
        drawing->opaque_count++;
    }
}

/* A radix sort, which keeps equal keys in order and, unlike qsort, never allocates. */
static const gso_rank *sort_ranks(gso_rank *from, gso_rank *to, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= from[i].key ^ from[0].key;
    }
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(differing >> shift & 255)) {
            continue;
        }
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(from[i].key >> shift & 255) + 1]++;
        }
        for (int digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[from[i].key >> shift & 255]++] = from[i];
        }
        gso_rank *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static const float *transform_of(const gesso_model_instance *instance) {
    for (int i = 0; i < 16; i++) {
        if (instance->transform[i] != 0) {
            return instance->transform;
        }
    }
    return gso_identity;
}

bool gso_gather_items(gso_drawing *drawing, const gesso_model_instance *instances, size_t count) {
    uint64_t parts = 0;
    if (!check_instances(instances, count, &parts) || !make_room(drawing, parts)) {
        return false;
    }
    const gesso_model_pose *appended = NULL;
    uint32_t first_joint = 0;
    for (size_t i = 0; i < count; i++) {
        const gesso_model_instance *instance = &instances[i];
        const gesso_model_data *data = instance->model->data;
        const gesso_model_pose *pose = instance->pose ? instance->pose : instance->model->rest;
        if (data->joint_count > 0 && (!appended || pose != appended)) {
            first_joint =
                gso_append_rows(drawing->pass, pose->joints, (size_t)data->joint_count * 4);
            appended = pose;
        }
        const float *transform = transform_of(instance);
        for (uint32_t j = 0; j < data->part_count; j++) {
            if (!pose->shown[data->parts[j].node]) {
                continue;
            }
            gso_item *item = &drawing->items[drawing->count];
            *item = (gso_item){
                .instance = instance, .part = data->parts[j], .first_joint = first_joint};
            add_item(drawing, item, pose, transform);
        }
    }
    drawing->order = sort_ranks(drawing->ranks, drawing->ranks + drawing->count, drawing->count);
    return true;
}
