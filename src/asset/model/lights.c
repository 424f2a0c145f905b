/* The lights of KHR_lights_punctual. */
#include "asset/model/loader.h"

#include <math.h>
#include <string.h>

static const char EXTENSION[] = "KHR_lights_punctual";

static const float RIGHT_ANGLE = 1.5707964F;

/* Says whether it had to. */
static bool clamp(float *value, float least, float most) {
    float given = *value;
    *value = fminf(fmaxf(given, least), most);
    return *value != given;
}

static bool repair(gso_loader *loader, gesso_model_light *light) {
    bool changed = clamp(&light->intensity, 0, INFINITY);
    changed |= clamp(&light->range, 0, INFINITY);
    changed |= clamp(&light->outer_angle, 0, RIGHT_ANGLE);
    changed |= clamp(&light->inner_angle, 0, light->outer_angle);
    for (int i = 0; i < 3; i++) {
        changed |= clamp(&light->color[i], 0, INFINITY);
    }
    return !changed || gso_warn(loader, GESSO_WARNING_REPAIRED, EXTENSION,
                                "its light has a negative number, or too wide a cone; the nearest "
                                "legal value is used");
}

static gesso_light_kind kind_of(cgltf_light_type type) {
    if (type == cgltf_light_type_spot) {
        return GESSO_LIGHT_SPOT;
    }
    return type == cgltf_light_type_point ? GESSO_LIGHT_POINT : GESSO_LIGHT_DIRECTIONAL;
}

static bool add_light(gso_loader *loader, uint32_t node, gesso_model_light *lights,
                      const char **names) {
    const cgltf_light *source = loader->gltf->nodes[node].light;
    if (source->type == cgltf_light_type_invalid) {
        return gso_warn(loader, GESSO_WARNING_IGNORED, EXTENSION,
                        "its light is not directional, point or spot, and is left out");
    }
    const char **name = &names[source - loader->gltf->lights];
    *name = *name ? *name : gso_kept_name(loader, source->name);
    gesso_model_light *light = &lights[loader->data->light_count++];
    *light = (gesso_model_light){
        .name = *name,
        .node = node,
        .kind = kind_of(source->type),
        .intensity = source->intensity,
        .range = source->type == cgltf_light_type_directional ? 0 : source->range,
        .inner_angle = source->spot_inner_cone_angle,
        .outer_angle = source->spot_outer_cone_angle,
    };
    memcpy(light->color, source->color, sizeof light->color);
    return *name && repair(loader, light);
}

bool gso_read_lights(gso_loader *loader) {
    const cgltf_data *gltf = loader->gltf;
    size_t most = 0;
    for (size_t i = 0; i < gltf->nodes_count; i++) {
        most += loader->in_scene[i] && gltf->nodes[i].light;
    }
    const char **names = gso_scratch_array(loader, gltf->lights_count, sizeof *names);
    gesso_model_light *lights = names ? gso_kept_array(loader, most, sizeof *lights) : NULL;
    loader->data->lights = lights;
    bool fine = lights != NULL;
    for (uint32_t i = 0; fine && i < gltf->nodes_count; i++) {
        if (loader->in_scene[i] && gltf->nodes[i].light) {
            gso_loader_at(loader, "node %u", i);
            fine = add_light(loader, i, lights, names);
        }
    }
    return fine;
}
