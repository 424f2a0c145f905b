/* KHR_materials_variants. */
#include "asset/model/loader.h"

#include <stdlib.h>

static const char EXTENSION[] = "KHR_materials_variants";

static int by_variant(const void *left, const void *right) {
    uint32_t a = ((const gesso_model_variant_material *)left)->variant;
    uint32_t b = ((const gesso_model_variant_material *)right)->variant;
    return (a > b) - (a < b);
}

uint32_t gesso_model_material_of(const gesso_model_primitive *primitive, uint32_t variant) {
    if (!primitive) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the primitive is NULL");
        return GESSO_MODEL_NONE;
    }
    const gesso_model_variant_material *found = NULL;
    if (primitive->variant_material_count > 0) {
        found = bsearch(&(gesso_model_variant_material){.variant = variant},
                        primitive->variant_materials, primitive->variant_material_count,
                        sizeof *found, by_variant);
    }
    return found ? found->material : primitive->material;
}

/* The vertices hold the sets of texture coordinates that the primitive's own material chose. */
static bool finds_its_coordinates(const gesso_model_material *material,
                                  const gesso_model_material *own) {
    for (int kind = 0; kind < GESSO_MAP_COUNT; kind++) {
        const gesso_model_map *map = &material->maps[kind];
        if (map->image != GESSO_MODEL_NONE && material->uv_sets[map->uv] != own->uv_sets[map->uv]) {
            return false;
        }
    }
    return true;
}

static bool check_mapping(gso_loader *loader, const gesso_model_primitive *primitive,
                          uint32_t index) {
    const gesso_model_material *materials = loader->data->materials;
    const gesso_model_variant_material *mapping = &primitive->variant_materials[index];
    if (mapping->variant >= loader->data->variant_count) {
        return GSO_REFUSE(loader, "it names variant %u, but the number of variants is %u",
                          mapping->variant, loader->data->variant_count);
    }
    if (index > 0 && mapping[-1].variant == mapping->variant &&
        mapping[-1].material != mapping->material) {
        return GSO_REFUSE(loader, "it has two materials for variant %u", mapping->variant);
    }
    return finds_its_coordinates(&materials[mapping->material], &materials[primitive->material]) ||
           gso_warn(loader, GESSO_WARNING_APPROXIMATED, EXTENSION,
                    "variant %u needs other sets of texture coordinates than the primitive's own "
                    "material, and is drawn with those",
                    mapping->variant);
}

bool gso_read_variant_materials(gso_loader *loader, const cgltf_primitive *source,
                                gesso_model_primitive *primitive) {
    uint32_t count = (uint32_t)source->mappings_count;
    if (count == 0) {
        return true;
    }
    gesso_model_variant_material *mappings = gso_kept_array(loader, count, sizeof *mappings);
    if (!mappings) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        mappings[i].variant = (uint32_t)source->mappings[i].variant;
        mappings[i].material = GSO_INDEX_IN(loader->gltf->materials, source->mappings[i].material);
    }
    qsort(mappings, count, sizeof *mappings, by_variant);
    primitive->variant_materials = mappings;
    primitive->variant_material_count = count;
    bool fine = true;
    for (uint32_t i = 0; fine && i < count; i++) {
        fine = check_mapping(loader, primitive, i);
    }
    return fine;
}

bool gso_read_variants(gso_loader *loader) {
    uint32_t count = (uint32_t)loader->gltf->variants_count;
    const char **names = gso_kept_array(loader, count, sizeof *names);
    loader->data->variant_names = names;
    loader->data->variant_count = count;
    bool fine = names != NULL;
    for (uint32_t i = 0; fine && i < count; i++) {
        names[i] = gso_kept_name(loader, loader->gltf->variants[i].name);
        fine = names[i] != NULL;
    }
    return fine;
}
