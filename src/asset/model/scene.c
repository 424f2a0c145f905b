/* The chosen scene: which nodes it has, and what they draw. */
#include "asset/model/loader.h"
#include "asset/model/maths.h"

/* It gives NULL for a file that has no scenes. */
static bool choose_scene(gso_loader *loader, gso_json **scene) {
    uint32_t count = (uint32_t)yyjson_mut_arr_size(loader->json_scenes);
    uint32_t index = gso_json_index(loader->json_scene);
    gesso_optional_count chosen = loader->options.scene;
    if (chosen.set || chosen.value) {
        if (chosen.value >= count) {
            return GSO_REFUSE_AS(loader, GESSO_ERROR_RANGE, "there is no scene %u; it has %u",
                                 chosen.value, count);
        }
        index = chosen.value;
    }
    *scene = yyjson_mut_arr_get(loader->json_scenes, index);
    if (*scene) {
        gso_loader_at(loader, "scene %u", index);
        return true;
    }
    if (count > 0) {
        return GSO_REFUSE(loader, "scene: the index is %u, but the number of scenes is %u", index,
                          count);
    }
    return !loader->json_scene ||
           GSO_REPAIR(loader, "it names a default scene but has none, so every node is shown");
}

static bool moves(const gesso_model_node *node) {
    float matrix[16];
    gso_matrix_compose(&node->transform, matrix);
    return node->matrix || !gso_matrix_is_identity(matrix);
}

/* Viewers differ on whether a parent that the scene lacks still places its child. */
static bool check_listed_child(gso_loader *loader, uint32_t node, const bool *moved) {
    uint32_t parent = loader->nodes[node].parent;
    if (!loader->in_scene[parent] && moved[parent]) {
        return GSO_REFUSE(loader,
                          "node %u is a root, but also a child of node %u, which the scene lacks "
                          "and which would move it",
                          node, parent);
    }
    return GSO_REPAIR(loader,
                      "node %u is a root, but also a child of node %u; it is drawn once, "
                      "as the child",
                      node, parent);
}

static bool mark_scene(gso_loader *loader) {
    const gesso_model_data *data = loader->data;
    bool *in_scene = loader->in_scene = gso_scratch_array(loader, data->node_count, sizeof(bool));
    bool *moved = in_scene ? gso_scratch_array(loader, data->node_count, sizeof *moved) : NULL;
    gso_json *scene;
    if (!moved || !choose_scene(loader, &scene)) {
        return false;
    }
    yyjson_mut_arr_iter roots = yyjson_mut_arr_iter_with(gso_json_at(scene, "nodes"));
    for (gso_json *root; (root = yyjson_mut_arr_iter_next(&roots));) {
        in_scene[gso_json_index(root)] = true;
    }
    for (uint32_t i = 0; i < data->node_count; i++) {
        uint32_t node = data->node_order[i];
        uint32_t parent = data->nodes[node].parent;
        bool child = parent != GESSO_MODEL_NONE;
        if (child && in_scene[node] && !check_listed_child(loader, node, moved)) {
            return false;
        }
        in_scene[node] |= !scene || (child && in_scene[parent]);
        moved[node] = !in_scene[node] && ((child && moved[parent]) || moves(&data->nodes[node]));
    }
    loader->place[0] = '\0';
    return true;
}

/* Counts the parts, and with `parts` also lists them. */
static bool list_parts(gso_loader *loader, gesso_model_part *parts) {
    gesso_model_data *data = loader->data;
    uint64_t work = 0;
    data->part_count = 0;
    for (uint32_t node = 0; node < data->node_count; node++) {
        const gesso_model_node *own = &data->nodes[node];
        if (!loader->in_scene[node] || own->mesh == GESSO_MODEL_NONE || own->instance_count > 0) {
            continue;
        }
        gesso_model_mesh mesh = data->meshes[own->mesh];
        for (uint32_t i = 0; i < mesh.primitive_count; i++) {
            gesso_model_part part = {node, mesh.first_primitive + i};
            const gesso_model_primitive *primitive = &data->primitives[part.primitive];
            const gesso_model_skin *skin = gso_part_skin(data, part);
            if (skin && primitive->joint_count > skin->joint_count) {
                return GSO_REFUSE(loader, "node %u: its mesh uses joint %u, but its skin has %u",
                                  node, primitive->joint_count - 1, skin->joint_count);
            }
            work += 1 + (uint64_t)primitive->joint_count + primitive->target_count;
            if (work > GESSO_MAX_MODEL_PARTS) {
                return gso_refuse_parts(loader);
            }
            if (parts && primitive->index_count > 0) {
                parts[data->part_count] = part;
            }
            data->part_count += primitive->index_count > 0;
        }
    }
    return true;
}

bool gso_read_scene(gso_loader *loader) {
    if (!mark_scene(loader) || !list_parts(loader, NULL)) {
        return false;
    }
    gesso_model_part *parts = gso_kept_array(loader, loader->data->part_count, sizeof *parts);
    loader->data->parts = parts;
    return parts && list_parts(loader, parts);
}

bool gso_measure_scene(gso_loader *loader) {
    gesso_model_data *data = loader->data;
    gesso_model_pose *rest = gso_pose_create(data);
    if (!rest) {
        return GSO_REFUSE_AS(loader, GESSO_ERROR_MEMORY, "out of memory");
    }
    data->bounds = gesso_model_pose_bounds(rest);
    for (uint32_t i = 0; i < data->part_count; i++) {
        const gesso_model_primitive *primitive = &data->primitives[data->parts[i].primitive];
        if (rest->shown[data->parts[i].node] && primitive->topology == GESSO_TRIANGLES) {
            data->triangles += primitive->index_count / 3;
        }
    }
    gesso_model_pose_destroy(rest);
    return true;
}
