/* Skins, the node tree and the scene. Nothing here recurses, so a tree can be any depth. */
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

static uint32_t target_count_of(const cgltf_node *node) {
    const cgltf_mesh *mesh = node->mesh;
    return mesh && mesh->primitives_count ? (uint32_t)mesh->primitives->targets_count : 0;
}

static bool read_weights(gso_loader *loader, const cgltf_node *source, float *weights) {
    uint32_t targets = target_count_of(source);
    if (targets == 0) {
        return true;
    }
    const float *given = source->weights ? source->weights : source->mesh->weights;
    size_t count = source->weights ? source->weights_count : source->mesh->weights_count;
    if (given && count != targets) {
        return GSO_REFUSE(loader, "it has %u weights for %u morph targets", (uint32_t)count,
                          targets);
    }
    if (given) {
        memcpy(weights, given, count * sizeof *given);
    }
    return true;
}

static bool is_identity(const float matrix[16]) {
    for (int i = 0; i < 16; i++) {
        if (matrix[i] != gso_identity[i]) {
            return false;
        }
    }
    return true;
}

static bool read_node(gso_loader *loader, const cgltf_node *source, gesso_model_node *node,
                      float *weights) {
    const cgltf_data *gltf = loader->gltf;
    *node = (gesso_model_node){
        .name = gso_kept_name(loader, source->name),
        .parent = GSO_INDEX_IN(gltf->nodes, source->parent),
        .mesh = GSO_INDEX_IN(gltf->meshes, source->mesh),
        .skin = GSO_INDEX_IN(gltf->skins, source->skin),
        .first_weight = loader->data->weight_count,
        .weight_count = target_count_of(source),
    };
    loader->data->weight_count += node->weight_count;
    memcpy(node->transform.translation, source->translation, sizeof source->translation);
    memcpy(node->transform.rotation, source->rotation, sizeof source->rotation);
    memcpy(node->transform.scale, source->scale, sizeof source->scale);
    if (!node->name || !read_weights(loader, source, weights + node->first_weight)) {
        return false;
    }
    if (!source->has_matrix || is_identity(source->matrix)) {
        return true;
    }
    float *matrix = gso_kept_array(loader, 16, sizeof *matrix);
    node->matrix = matrix ? memcpy(matrix, source->matrix, sizeof source->matrix) : NULL;
    return matrix != NULL;
}

/* Breadth first from the roots. With one parent each, the nodes that it misses lead to a cycle. */
static bool order_nodes(gso_loader *loader) {
    const cgltf_data *gltf = loader->gltf;
    uint32_t *order = gso_kept_array(loader, gltf->nodes_count, sizeof *order);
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
    return true;
}

static bool refuse_size(gso_loader *loader) {
    return GSO_REFUSE_AS(loader, GESSO_ERROR_LIMIT,
                         "its nodes use more than %d primitives, joints and morph targets",
                         GESSO_MAX_MODEL_PARTS);
}

bool gso_read_nodes(gso_loader *loader) {
    const cgltf_data *gltf = loader->gltf;
    gesso_model_data *data = loader->data;
    uint64_t weight_count = 0;
    for (size_t i = 0; i < gltf->nodes_count; i++) {
        weight_count += target_count_of(&gltf->nodes[i]);
    }
    if (weight_count > GESSO_MAX_MODEL_PARTS) {
        return refuse_size(loader);
    }
    float *weights = gso_kept_array(loader, weight_count, sizeof *weights);
    loader->nodes =
        weights ? gso_kept_array(loader, gltf->nodes_count, sizeof *loader->nodes) : NULL;
    data->weights = weights;
    data->nodes = loader->nodes;
    data->node_count = (uint32_t)gltf->nodes_count;
    bool fine = loader->nodes && order_nodes(loader);
    for (uint32_t i = 0; fine && i < data->node_count; i++) {
        gso_loader_at(loader, "node %u", i);
        fine = read_node(loader, &gltf->nodes[i], &loader->nodes[i], weights);
    }
    return fine;
}

static bool mark_scene(gso_loader *loader, bool *shown) {
    const cgltf_data *gltf = loader->gltf;
    const cgltf_scene *scene = gltf->scene ? gltf->scene : gltf->scenes;
    gesso_optional_count chosen = loader->options.scene;
    if (chosen.set || chosen.value) {
        if (chosen.value >= gltf->scenes_count) {
            return GSO_REFUSE_AS(loader, GESSO_ERROR_RANGE, "there is no scene %u; it has %u",
                                 chosen.value, (uint32_t)gltf->scenes_count);
        }
        scene = &gltf->scenes[chosen.value];
    }
    bool everything = gltf->scenes_count == 0;
    for (size_t i = 0; !everything && i < scene->nodes_count; i++) {
        shown[scene->nodes[i] - gltf->nodes] = true;
    }
    for (uint32_t i = 0; i < loader->data->node_count; i++) {
        uint32_t node = loader->data->node_order[i];
        uint32_t parent = loader->nodes[node].parent;
        shown[node] |= everything || (parent != GESSO_MODEL_NONE && shown[parent]);
    }
    return true;
}

/* Counts the parts, and with `parts` also lists them. */
static bool list_parts(gso_loader *loader, const bool *shown, gesso_model_part *parts) {
    gesso_model_data *data = loader->data;
    uint64_t work = 0;
    data->part_count = 0;
    data->triangles = 0;
    for (uint32_t node = 0; node < data->node_count; node++) {
        if (!shown[node] || data->nodes[node].mesh == GESSO_MODEL_NONE) {
            continue;
        }
        gesso_model_mesh mesh = data->meshes[data->nodes[node].mesh];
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
                return refuse_size(loader);
            }
            if (parts && primitive->index_count > 0) {
                parts[data->part_count] = part;
            }
            data->part_count += primitive->index_count > 0;
            data->triangles +=
                primitive->topology == GESSO_TRIANGLES ? primitive->index_count / 3 : 0;
        }
    }
    return true;
}

bool gso_read_scene(gso_loader *loader) {
    bool *shown = gso_scratch_array(loader, loader->data->node_count, sizeof *shown);
    loader->in_scene = shown;
    if (!shown || !mark_scene(loader, shown) || !list_parts(loader, shown, NULL)) {
        return false;
    }
    gesso_model_part *parts = gso_kept_array(loader, loader->data->part_count, sizeof *parts);
    loader->data->parts = parts;
    return parts && list_parts(loader, shown, parts);
}
