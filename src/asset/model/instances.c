/* EXT_mesh_gpu_instancing. Each instance becomes a child node, so poses and draws need no more. */
#include "asset/model/loader.h"

#include <string.h>

static const char EXTENSION[] = "EXT_mesh_gpu_instancing";

/* A skin places its vertices whatever their node does, so its instances would all coincide. */
uint32_t gso_count_instances(const cgltf_node *node) {
    const cgltf_mesh_gpu_instancing *instancing = &node->mesh_gpu_instancing;
    bool instanced = node->mesh && !node->skin && instancing->attributes_count > 0;
    return instanced ? (uint32_t)instancing->attributes->data->count : 0;
}

static bool read_attribute(gso_loader *loader, const cgltf_attribute *attribute,
                           gesso_model_node *instances, uint32_t count) {
    gesso_model_transform *first = &instances->transform;
    const struct {
        const char *name;
        size_t components;
        float *output;
    } known[] = {
        {"TRANSLATION", 3, first->translation},
        {"ROTATION", 4, first->rotation},
        {"SCALE", 3, first->scale},
    };
    const cgltf_accessor *accessor = attribute->data;
    if (accessor->count != count) {
        return GSO_REFUSE(loader, "its instances' %.40s has %u elements, but another has %u",
                          attribute->name, (uint32_t)accessor->count, count);
    }
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        if (strcmp(attribute->name, known[i].name) == 0) {
            /* A name can be repeated any number of times, so each read is counted. */
            return gso_loader_reserve(loader, count) &&
                   gso_check_accessor(loader, accessor, known[i].name, known[i].components,
                                      known[i].components) &&
                   gso_read_floats(loader, accessor, known[i].output, sizeof *instances);
        }
    }
    return gso_warn(loader, GESSO_WARNING_IGNORED, EXTENSION, "its instances' %.40s is left out",
                    attribute->name);
}

bool gso_read_instances(gso_loader *loader, uint32_t index) {
    const cgltf_node *source = &loader->gltf->nodes[index];
    if (!source->has_mesh_gpu_instancing || !source->mesh) {
        return true;
    }
    uint32_t count = gso_count_instances(source);
    if (count == 0) {
        return gso_warn(loader, GESSO_WARNING_IGNORED, EXTENSION,
                        "it has a skin or lists no instance, so its mesh is drawn once");
    }
    gesso_model_node *node = &loader->nodes[index];
    node->first_instance = loader->data->node_count;
    node->instance_count = count;
    loader->data->node_count += count;
    gesso_model_node *instances = &loader->nodes[node->first_instance];
    for (uint32_t i = 0; i < count; i++) {
        instances[i] = (gesso_model_node){
            .name = "",
            .parent = index,
            .mesh = node->mesh,
            .skin = GESSO_MODEL_NONE,
            .transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
            .first_weight = node->first_weight,
            .weight_count = node->weight_count,
        };
    }
    const cgltf_mesh_gpu_instancing *instancing = &source->mesh_gpu_instancing;
    bool fine = true;
    for (size_t i = 0; fine && i < instancing->attributes_count; i++) {
        fine = read_attribute(loader, &instancing->attributes[i], instances, count);
    }
    return fine;
}
