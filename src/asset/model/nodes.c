/* Skins and the node tree. Nothing here recurses, so a tree can be any depth. */
#include "asset/model/loader.h"
#include "asset/model/maths.h"

#include <string.h>

static bool read_skin(gso_loader *loader, const cgltf_skin *source, gesso_model_skin *skin) {
    const cgltf_accessor *stored = source->inverse_bind_matrices;
    if (stored && !gso_check_accessor(loader, stored, "inverse bind matrices", 16, 16)) {
        return false;
    }
    if (stored && stored->count < source->joints_count) {
        return GSO_REFUSE(loader, "it has %u joints, but %u inverse bind matrices",
                          (uint32_t)source->joints_count, (uint32_t)stored->count);
    }
    uint32_t count = (uint32_t)source->joints_count;
    uint32_t *joints = gso_kept_array(loader, count, sizeof *joints);
    float(*binds)[16] =
        joints ? gso_kept_array(loader, stored ? stored->count : count, sizeof *binds) : NULL;
    if (!binds) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        joints[i] = GSO_INDEX_IN(loader->gltf->nodes, source->joints[i]);
        memcpy(binds[i], gso_identity, sizeof gso_identity);
    }
    *skin = (gesso_model_skin){joints, (const float(*)[16])binds, count, loader->data->joint_count};
    loader->data->joint_count += count;
    return !stored || gso_read_floats(loader, stored, binds, sizeof *binds);
}

bool gso_read_skins(gso_loader *loader) {
    gesso_model_data *data = loader->data;
    data->skin_count = (uint32_t)loader->gltf->skins_count;
    gesso_model_skin *skins = gso_kept_array(loader, data->skin_count, sizeof *skins);
    data->skins = skins;
    bool fine = skins != NULL;
    for (uint32_t i = 0; fine && i < data->skin_count; i++) {
        gso_loader_at(loader, "skin %u", i);
        fine = read_skin(loader, &loader->gltf->skins[i], &skins[i]);
    }
    return fine;
}

static uint32_t target_count_of(const gso_loader *loader, const cgltf_node *node) {
    return node->mesh ? loader->target_counts[node->mesh - loader->gltf->meshes] : 0;
}

static bool read_weights(gso_loader *loader, const cgltf_node *source, float *weights) {
    uint32_t targets = target_count_of(loader, source);
    if (targets == 0) {
        return true;
    }
    const float *given = source->weights ? source->weights : source->mesh->weights;
    size_t count = source->weights ? source->weights_count : source->mesh->weights_count;
    if (!given) {
        return true;
    }
    memcpy(weights, given, (count < targets ? count : targets) * sizeof *given);
    return count == targets ||
           GSO_REPAIR(loader, "it has %u weights for %u morph targets; those that lack one get 0",
                      (uint32_t)count, targets);
}

static bool read_matrix(gso_loader *loader, const cgltf_node *source, gesso_model_node *node) {
    if (!source->has_matrix || gso_matrix_is_identity(source->matrix)) {
        return true;
    }
    float *matrix = gso_kept_array(loader, 16, sizeof *matrix);
    node->matrix = matrix ? memcpy(matrix, source->matrix, sizeof source->matrix) : NULL;
    bool has_both = source->has_translation || source->has_rotation || source->has_scale;
    return matrix && (!has_both || GSO_REPAIR(loader, "it has a matrix, so its translation, "
                                                      "rotation and scale are not used"));
}

static bool read_node(gso_loader *loader, const cgltf_node *source, gso_json *json,
                      gesso_model_node *node, float *weights) {
    const cgltf_data *gltf = loader->gltf;
    *node = (gesso_model_node){
        .name = gso_kept_name(loader, source->name),
        .parent = GSO_INDEX_IN(gltf->nodes, source->parent),
        .mesh = GSO_INDEX_IN(gltf->meshes, source->mesh),
        .skin = GSO_INDEX_IN(gltf->skins, source->skin),
        .first_weight = loader->data->weight_count,
        .weight_count = target_count_of(loader, source),
        .hidden = yyjson_mut_is_false(gso_json_at(json, "extensions/KHR_node_visibility/visible")),
    };
    loader->data->weight_count += node->weight_count;
    memcpy(node->transform.translation, source->translation, sizeof source->translation);
    memcpy(node->transform.rotation, source->rotation, sizeof source->rotation);
    memcpy(node->transform.scale, source->scale, sizeof source->scale);
    return node->name && read_weights(loader, source, weights + node->first_weight) &&
           read_matrix(loader, source, node);
}

/* Breadth first from the roots. With one parent each, the nodes that it misses lead to a cycle. */
static bool order_nodes(gso_loader *loader, uint32_t total) {
    const cgltf_data *gltf = loader->gltf;
    uint32_t *order = gso_kept_array(loader, total, sizeof *order);
    bool *listed = order ? gso_scratch_array(loader, gltf->nodes_count, sizeof *listed) : NULL;
    if (!listed) {
        return false;
    }
    loader->data->node_order = order;
    uint32_t count = 0;
    for (uint32_t i = 0; i < gltf->nodes_count; i++) {
        if (!gltf->nodes[i].parent) {
            order[count++] = i;
        }
    }
    for (uint32_t next = 0; next < count; next++) {
        const cgltf_node *node = &gltf->nodes[order[next]];
        listed[order[next]] = true;
        for (size_t i = 0; i < node->children_count; i++) {
            order[count++] = GSO_INDEX_IN(gltf->nodes, node->children[i]);
        }
    }
    for (uint32_t i = 0; i < gltf->nodes_count; i++) {
        if (!listed[i]) {
            return GSO_REFUSE(loader, "the ancestors of node %u form a cycle", i);
        }
    }
    for (; count < total; count++) {
        order[count] = count; /* an instance */
    }
    return true;
}

bool gso_refuse_parts(gso_loader *loader) {
    return GSO_REFUSE_AS(
        loader, GESSO_ERROR_LIMIT,
        "its nodes use more than %d primitives, instances, joints and morph targets",
        GESSO_MAX_MODEL_PARTS);
}

bool gso_read_nodes(gso_loader *loader) {
    const cgltf_data *gltf = loader->gltf;
    gesso_model_data *data = loader->data;
    uint64_t weight_count = 0;
    uint64_t instance_count = 0;
    for (size_t i = 0; i < gltf->nodes_count; i++) {
        weight_count += target_count_of(loader, &gltf->nodes[i]);
        instance_count += gso_count_instances(&gltf->nodes[i]);
    }
    if (weight_count > GESSO_MAX_MODEL_PARTS || instance_count > GESSO_MAX_MODEL_PARTS) {
        return gso_refuse_parts(loader);
    }
    uint32_t total = (uint32_t)(gltf->nodes_count + instance_count);
    float *weights = gso_kept_array(loader, weight_count, sizeof *weights);
    loader->nodes = weights ? gso_kept_array(loader, total, sizeof *loader->nodes) : NULL;
    data->weights = weights;
    data->nodes = loader->nodes;
    data->node_count = (uint32_t)gltf->nodes_count;
    bool fine = loader->nodes && order_nodes(loader, total);
    yyjson_mut_arr_iter json = yyjson_mut_arr_iter_with(gso_json_at(loader->json, "nodes"));
    for (uint32_t i = 0; fine && i < gltf->nodes_count; i++) {
        gso_loader_at(loader, "node %u", i);
        fine = read_node(loader, &gltf->nodes[i], yyjson_mut_arr_iter_next(&json),
                         &loader->nodes[i], weights) &&
               gso_read_instances(loader, i);
    }
    return fine;
}
