/* Where the parts of an instance are, and how gesso/model.glsl is told of that. */
#include "asset/model/maths.h"
#include "asset/model/renderer.h"
#include "asset/model/store.h"

#include <string.h>

/* These two are rows of `gesso_poses`, as gesso_posed_vertex reads them. */
typedef struct posed_part {
    float place[3][4];
    float color[4];
    uint32_t first_joint, influence_sets, first_morph, morph_count;
} posed_part;

typedef struct morph_row {
    float weight;
    uint32_t row, row_count, unused;
} morph_row;

enum { ROW_BYTES = sizeof(morph_row) };

static uint32_t variant_of(const gesso_model_instance *instance) {
    gesso_optional_count variant = instance->variant;
    return variant.set || variant.value ? variant.value : GESSO_MODEL_NONE;
}

bool gso_check_instance(const gesso_model_instance *instance, size_t index, const char *call) {
    if (!instance || !instance->model) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "instance %u has no model", (unsigned)index);
        return false;
    }
    const gesso_model_data *data = instance->model->data;
    if (instance->pose && gso_pose_data(instance->pose) != data) {
        return gesso_report(GESSO_ERROR_MISMATCH, call,
                            "instance %u is of %s, but its pose was made for other data, %s",
                            (unsigned)index, data->name, gso_pose_data(instance->pose)->name);
    }
    uint32_t variant = variant_of(instance);
    return variant == GESSO_MODEL_NONE ||
           gso_model_has(data, call, "variant", variant, data->variant_count);
}

const float *gso_transform_of(const gesso_model_instance *instance) {
    for (int i = 0; i < 16; i++) {
        if (instance->transform[i] != 0) {
            return instance->transform;
        }
    }
    return gso_identity;
}

static const float *weights_of(const gso_item *item) {
    const gesso_model_node *node = &item->instance->model->data->nodes[item->part.node];
    return gso_pose_of(item->instance)->weights + node->first_weight;
}

/* A mesh keeps one pipeline as its weights pass through 0, unless the device cannot morph at all.
 */
static bool is_morphed(const gso_item *item, const gesso_model_primitive *primitive) {
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        if (weights_of(item)[i] != 0 || gesso_get_caps()->vertex_storage) {
            return true;
        }
    }
    return false;
}

uint32_t gso_place_item(gso_item *item, const gesso_model_instance *instance,
                        const float transform[16], gesso_model_part part) {
    const gesso_model_data *data = instance->model->data;
    const gesso_model_primitive *primitive = &data->primitives[part.primitive];
    const gesso_model_pose *pose = gso_pose_of(instance);
    const gesso_model_skin *skin = gso_part_skin(data, part);
    float alpha = gso_color_or_white(instance->color).a;
    item->instance = instance;
    item->part = part;
    item->opacity = alpha < 1 ? alpha : 1;
    item->material = primitive->variant_material_count > 0
                         ? gesso_model_material_of(primitive, variant_of(instance))
                         : primitive->material;

    /* A skinned mesh is placed by its joints, and not by its own node. */
    gso_multiply_three_rows(transform, skin ? gso_identity : pose->world[part.node], item->place);
    return skin || is_morphed(item, primitive) ? GSO_PIPELINE_DEFORMED : 0U;
}

bool gso_item_mirrors(const gso_item *item) {
    const gesso_model_skin *skin = gso_part_skin(item->instance->model->data, item->part);
    return gso_matrix_mirrors(item->place) !=
           (skin && gso_matrix_mirrors(gso_pose_of(item->instance)->joints[skin->first_joint]));
}

/* The three rows of an affine matrix. Going through all four makes this a few vector shuffles. */
static inline void store_rows(const float matrix[16], float rows[3][4]) {
    float all[4][4];
    for (int i = 0; i < 16; i++) {
        all[i / 4][i % 4] = matrix[i % 4 * 4 + i / 4];
    }
    memcpy(rows, all, 3 * sizeof all[0]);
}

void gso_describe_item(const gso_item *item, float place[3][4], float color[4]) {
    store_rows(item->place, place);
    const float *own = item->instance->model->data->materials[item->material].color;
    gesso_color tint = gso_color_or_white(item->instance->color);
    color[0] = own[0] * tint.r;
    color[1] = own[1] * tint.g;
    color[2] = own[2] * tint.b;
    color[3] = own[3];
}

static bool append_joints(gesso_pass pass, const float (*joints)[16], uint32_t count,
                          uint32_t *first) {
    enum { AT_ONCE = 64 };
    float rows[AT_ONCE][3][4];
    for (uint32_t done = 0; done < count; done += AT_ONCE) {
        uint32_t now = count - done < AT_ONCE ? count - done : AT_ONCE;
        for (uint32_t i = 0; i < now; i++) {
            store_rows(joints[done + i], rows[i]);
        }
        if (!gesso_storage_append(pass, GSO_SURFACE_GESSO_POSES,
                                  (gesso_bytes){rows, now * sizeof rows[0]}, ROW_BYTES,
                                  done ? NULL : first)) {
            return false;
        }
    }
    return true;
}

bool gso_append_pose(gesso_pass pass, gso_item *item, gso_appended *last) {
    const gesso_model_data *data = item->instance->model->data;
    const gesso_model_pose *pose = gso_pose_of(item->instance);
    const gesso_model_skin *skin = gso_part_skin(data, item->part);
    if (skin && pose != last->pose) {
        if (!append_joints(pass, pose->joints, data->joint_count, &last->first_joint)) {
            return false;
        }
        last->pose = pose;
    }
    item->first_morph = item->morph_count = 0;
    item->first_joint = skin ? last->first_joint + skin->first_joint * 3 : 0;

    const gesso_model_primitive *primitive = &data->primitives[item->part.primitive];
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        const morph_row target = {
            .weight = weights_of(item)[i],
            .row = primitive->influence_sets * 2 + i * primitive->rows_per_target,
            .row_count = primitive->rows_per_target,
        };
        if (target.weight != 0 &&
            !gesso_storage_append(pass, GSO_SURFACE_GESSO_POSES, GESSO_BYTES(target), ROW_BYTES,
                                  item->morph_count++ ? NULL : &item->first_morph)) {
            return false;
        }
    }
    return true;
}

bool gso_append_part(gesso_pass pass, const gso_item *item, uint32_t *number) {
    const gesso_model_data *data = item->instance->model->data;
    bool skinned = gso_part_skin(data, item->part) != NULL;
    posed_part part = {
        .first_joint = item->first_joint,
        .influence_sets = skinned ? data->primitives[item->part.primitive].influence_sets : 0,
        .first_morph = item->first_morph,
        .morph_count = item->morph_count,
    };
    gso_describe_item(item, part.place, part.color);
    return gesso_storage_append(pass, GSO_SURFACE_GESSO_POSES, GESSO_BYTES(part), sizeof part,
                                number);
}

/* The shader needs the slot bound, even for a model whose rows it would never read. */
static bool bind_rows(gesso_pass pass, const gesso_model *model) {
    static const morph_row UNREAD = {0};
    if (!model->rows.id) {
        return gesso_storage_append(pass, GSO_SURFACE_GESSO_ROWS, GESSO_BYTES(UNREAD), ROW_BYTES,
                                    NULL);
    }
    gesso_storage_activate(pass, GSO_SURFACE_GESSO_ROWS,
                           (gesso_buffer_range){.buffer = model->rows});
    return true;
}

bool gesso_model_append(gesso_pass pass, const gesso_model_instance *instance,
                        uint32_t *first_part) {
    if (!first_part) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "first_part is NULL");
    }
    if (!gso_check_instance(instance, 0, __func__)) {
        return false;
    }
    const gesso_model_data *data = instance->model->data;
    gso_item *items = gesso_allocate(data->part_count, sizeof *items);
    if (!items) {
        return gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory");
    }
    const float *transform = gso_transform_of(instance);
    gso_appended appended = {0};
    bool fine = true;
    for (uint32_t i = 0; fine && i < data->part_count; i++) {
        gso_place_item(&items[i], instance, transform, data->parts[i]);
        fine = gso_append_pose(pass, &items[i], &appended);
    }
    *first_part = 0;
    for (uint32_t i = 0; fine && i < data->part_count; i++) {
        fine = gso_append_part(pass, &items[i], i ? NULL : first_part);
    }
    gesso_free(items);
    return fine && bind_rows(pass, instance->model);
}
