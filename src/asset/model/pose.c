/* Poses: their memory, their matrices and their bounds. */
#include "asset/model/maths.h"
#include "asset/model/store.h"

#include <gesso/error.h>

#include <gesso/memory.h>
#include <string.h>

typedef struct whole_pose {
    gesso_model_pose pose;
    const gesso_model_data *data;
    float matrices[][16]; /* `world` and `joints`, and after them the other arrays */
} whole_pose;

const gesso_model_data *gso_pose_data(const gesso_model_pose *pose) {
    return ((const whole_pose *)pose)->data;
}

static bool is_given(const void *argument, const char *call) {
    if (!argument) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "the argument is NULL");
    }
    return argument != NULL;
}

gesso_model_pose *gso_pose_create(const gesso_model_data *data) {
    size_t matrices = (size_t)data->node_count + data->joint_count;
    whole_pose *whole = gesso_allocate(
        1, sizeof *whole + matrices * sizeof whole->matrices[0] +
               data->node_count * (sizeof(gesso_model_transform) + 2 * sizeof(bool)) +
               data->weight_count * sizeof(float));
    if (!whole) {
        return NULL;
    }
    gso_model_hold(data);
    whole->data = data;
    gesso_model_pose *pose = &whole->pose;
    pose->world = (const float(*)[16])whole->matrices;
    pose->joints = pose->world + data->node_count;
    pose->transforms = (gesso_model_transform *)(whole->matrices + matrices);
    pose->weights = (float *)(pose->transforms + data->node_count);
    pose->hidden = (bool *)(pose->weights + data->weight_count);
    pose->shown = pose->hidden + data->node_count;
    gesso_model_pose_reset(pose);
    gesso_model_pose_update(pose);
    return pose;
}

gesso_model_pose *gesso_model_pose_create(const gesso_model_data *data) {
    if (!is_given(data, __func__)) {
        return NULL;
    }
    gesso_model_pose *pose = gso_pose_create(data);
    if (!pose) {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "%s: out of memory", data->name);
    }
    return pose;
}

void gesso_model_pose_destroy(gesso_model_pose *pose) {
    if (pose) {
        gso_model_release(gso_pose_data(pose));
        gesso_free(pose);
    }
}

void gesso_model_pose_reset(gesso_model_pose *pose) {
    if (!is_given(pose, __func__)) {
        return;
    }
    const gesso_model_data *data = gso_pose_data(pose);
    for (uint32_t i = 0; i < data->node_count; i++) {
        pose->transforms[i] = data->nodes[i].transform;
        pose->hidden[i] = data->nodes[i].hidden;
    }
    memcpy(pose->weights, data->weights, data->weight_count * sizeof(float));
}

void gesso_model_pose_update(gesso_model_pose *pose) {
    if (!is_given(pose, __func__)) {
        return;
    }
    const gesso_model_data *data = gso_pose_data(pose);
    float(*world)[16] = ((whole_pose *)pose)->matrices;
    bool *shown = (bool *)pose->shown;
    for (uint32_t i = 0; i < data->node_count; i++) {
        uint32_t index = data->node_order[i];
        const gesso_model_node *node = &data->nodes[index];
        float local[16];
        gso_matrix_compose(&pose->transforms[index], local);
        gso_matrix_multiply(node->parent == GESSO_MODEL_NONE ? gso_identity : world[node->parent],
                            node->matrix ? node->matrix : local, world[index]);
        shown[index] =
            !pose->hidden[index] && (node->parent == GESSO_MODEL_NONE || shown[node->parent]);
    }
    float(*joints)[16] = world + data->node_count;
    for (uint32_t i = 0; i < data->skin_count; i++) {
        const gesso_model_skin *skin = &data->skins[i];
        for (uint32_t j = 0; j < skin->joint_count; j++) {
            gso_matrix_multiply(world[skin->joints[j]], skin->inverse_binds[j],
                                joints[skin->first_joint + j]);
        }
    }
}

/* How far the morph targets can move a position. */
static gesso_box morph_reach(const gesso_model_primitive *primitive, const float *weights) {
    gesso_box reach = {{0}, {0}};
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float from = primitive->target_bounds[i].low[axis] * weights[i];
            float to = primitive->target_bounds[i].high[axis] * weights[i];
            reach.low[axis] += from < to ? from : to;
            reach.high[axis] += from < to ? to : from;
        }
    }
    return reach;
}

static void add_morphed(gso_hull *bounds, gesso_box box, const gesso_box *reach,
                        const float matrix[16]) {
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] += reach->low[axis];
        box.high[axis] += reach->high[axis];
    }
    gso_hull_add_box(bounds, &box, matrix);
}

gesso_box gso_part_bounds(const gesso_model_pose *pose, gesso_model_part part) {
    const gesso_model_data *data = gso_pose_data(pose);
    const gesso_model_primitive *primitive = &data->primitives[part.primitive];
    const gesso_model_skin *skin = gso_part_skin(data, part);
    gesso_box reach = morph_reach(primitive, pose->weights + data->nodes[part.node].first_weight);
    gso_hull bounds = gso_hull_of(&gso_empty_box);
    if (!skin) {
        add_morphed(&bounds, primitive->bounds, &reach, pose->world[part.node]);
    }
    for (uint32_t i = 0; skin && i < primitive->joint_count; i++) {
        add_morphed(&bounds, primitive->joint_bounds[i], &reach,
                    pose->joints[skin->first_joint + i]);
    }
    return gso_box_of(&bounds);
}

gesso_box gesso_model_pose_bounds(const gesso_model_pose *pose) {
    if (!is_given(pose, __func__)) {
        return gso_empty_box;
    }
    gso_hull bounds = gso_hull_of(&gso_empty_box);
    const gesso_model_data *data = gso_pose_data(pose);
    for (uint32_t i = 0; i < data->part_count; i++) {
        if (pose->shown[data->parts[i].node]) {
            gesso_box box = gso_part_bounds(pose, data->parts[i]);
            gso_hull_add_box(&bounds, &box, gso_identity);
        }
    }
    return gso_box_of(&bounds);
}
