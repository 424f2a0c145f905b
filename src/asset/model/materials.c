/* Materials and samplers. */
#include "asset/image/decode.h"
#include "asset/model/loader.h"

#include <math.h>
#include <string.h>

/* glTF's numbers for filters and wraps. */
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

static gesso_wrap wrap_of(int wrap) {
    if (wrap == CLAMP_TO_EDGE) {
        return GESSO_WRAP_CLAMP;
    }
    return wrap == MIRRORED_REPEAT ? GESSO_WRAP_MIRROR : GESSO_WRAP_REPEAT;
}

static gesso_filter filter_of(bool nearest) {
    return nearest ? GESSO_FILTER_NEAREST : GESSO_FILTER_LINEAR;
}

static gesso_sampler_desc sampler_of(const cgltf_sampler *source) {
    int min = (int)source->min_filter;
    bool mipless = min == NEAREST || min == LINEAR;
    return (gesso_sampler_desc){
        .mag_filter = filter_of((int)source->mag_filter == NEAREST),
        .min_filter = filter_of(min == NEAREST || min == NEAREST_MIPMAP_NEAREST ||
                                min == NEAREST_MIPMAP_LINEAR),
        .mip_filter =
            filter_of(mipless || min == NEAREST_MIPMAP_NEAREST || min == LINEAR_MIPMAP_NEAREST),
        .wrap_u = wrap_of((int)source->wrap_s),
        .wrap_v = wrap_of((int)source->wrap_t),
        /* Above 0, or a minified texture would take the filter for magnifying. */
        .max_lod = {mipless ? 0.25F : 0, mipless},
    };
}

static bool is_filter(int filter) {
    return filter == 0 || filter == NEAREST || filter == LINEAR ||
           (filter >= NEAREST_MIPMAP_NEAREST && filter <= LINEAR_MIPMAP_LINEAR);
}

static bool is_wrap(int wrap) {
    return wrap == REPEAT || wrap == CLAMP_TO_EDGE || wrap == MIRRORED_REPEAT;
}

static bool check_sampler(gso_loader *loader, const cgltf_sampler *source) {
    return (is_filter((int)source->mag_filter) && is_filter((int)source->min_filter) &&
            is_wrap((int)source->wrap_s) && is_wrap((int)source->wrap_t)) ||
           GSO_IGNORE(loader, "a filter or a wrap is not one of glTF's, so the default is used");
}

/* TEXCOORD_0 and 1 keep their places where they can, so that the materials of variants agree. */
static bool choose_set(gso_loader *loader, gesso_model_material *material, gesso_model_map *map,
                       uint32_t set) {
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t place = (set + i) % 2;
        if (material->uv_sets[place] == set || material->uv_sets[place] == GESSO_MODEL_NONE) {
            material->uv_sets[place] = set;
            map->uv = place;
            return true;
        }
    }
    map->image = GESSO_MODEL_NONE;
    return GSO_IGNORE(loader,
                      "it reads more than two sets of texture coordinates, so the texture "
                      "that reads TEXCOORD_%u is left out",
                      set);
}

/* With no fallback, an image that this build cannot read is chosen, so that its error says why. */
static const cgltf_image *image_of(const cgltf_texture *texture) {
    if (texture->basisu_image && gso_reads_basis()) {
        return texture->basisu_image;
    }
    if (texture->webp_image && gso_reads_webp()) {
        return texture->webp_image;
    }
    const cgltf_image *unread = texture->basisu_image ? texture->basisu_image : texture->webp_image;
    return texture->image ? texture->image : unread;
}

static bool read_map(gso_loader *loader, const cgltf_texture_view *view,
                     gesso_model_material *material, gesso_model_map *map) {
    const cgltf_data *gltf = loader->gltf;
    const cgltf_texture *texture = view->texture;
    const cgltf_image *image = texture ? image_of(texture) : NULL;
    *map = (gesso_model_map){
        .image = GSO_INDEX_IN(gltf->images, image),
        .sampler = texture && texture->sampler ? (uint32_t)(texture->sampler - gltf->samplers)
                                               : (uint32_t)gltf->samplers_count,
        .transform = {{1, 0, 0}, {0, 1, 0}},
    };
    int set = view->texcoord;
    if (view->has_transform) {
        const cgltf_texture_transform *by = &view->transform;
        float cosine = cosf(by->rotation);
        float sine = sinf(by->rotation);
        const float rows[2][3] = {
            {cosine * by->scale[0], sine * by->scale[1], by->offset[0]},
            {-sine * by->scale[0], cosine * by->scale[1], by->offset[1]},
        };
        memcpy(map->transform, rows, sizeof rows);
        set = by->has_texcoord ? by->texcoord : set;
    }
    if (image) {
        return choose_set(loader, material, map, (uint32_t)set);
    }
    return !texture ||
           GSO_IGNORE(loader, "texture %u has no image that Gesso reads, and is left out",
                      GSO_INDEX_IN(gltf->textures, texture));
}

static gesso_alpha_mode alpha_mode_of(cgltf_alpha_mode mode) {
    if (mode == cgltf_alpha_mode_mask) {
        return GESSO_ALPHA_MASK;
    }
    return mode == cgltf_alpha_mode_blend ? GESSO_ALPHA_BLEND : GESSO_ALPHA_OPAQUE;
}

static float scale_of(const cgltf_texture_view *view) {
    return view->texture ? view->scale : 1;
}

/* cgltf leaves the structure of an absent extension zero. */
static void read_extensions(const cgltf_material *source, gesso_model_material *material) {
    for (int i = 0; source->has_emissive_strength && i < 3; i++) {
        material->emissive[i] *= source->emissive_strength.emissive_strength;
    }
    if (!source->sheen.sheen_color_texture.texture) {
        memcpy(material->sheen, source->sheen.sheen_color_factor, sizeof material->sheen);
    }
    if (!source->transmission.transmission_texture.texture && !source->unlit) {
        material->transmission = fminf(fmaxf(source->transmission.transmission_factor, 0), 1);
    }
    material->clearcoat = source->clearcoat.clearcoat_factor;
    material->clearcoat_roughness = source->clearcoat.clearcoat_roughness_factor;
    material->clearcoat_normal_scale = scale_of(&source->clearcoat.clearcoat_normal_texture);
    material->ior = source->has_ior ? source->ior.ior : 1.5F;
    material->specular = source->has_specular ? source->specular.specular_factor : 1;
    for (int i = 0; i < 3; i++) {
        material->specular_color[i] =
            source->has_specular ? source->specular.specular_color_factor[i] : 1;
    }
}

/* With an index of refraction of 0, the specular colour is the reflection itself, as it is here. */
static void convert_glossiness(const cgltf_pbr_specular_glossiness *source,
                               gesso_model_material *material, const cgltf_texture_view **views) {
    static const cgltf_texture_view NO_VIEW;
    memcpy(material->color, source->diffuse_factor, sizeof material->color);
    memcpy(material->specular_color, source->specular_factor, sizeof material->specular_color);
    material->metallic = material->ior = 0;
    material->specular = 1;
    material->roughness = 1 - source->glossiness_factor;
    views[GESSO_MAP_COLOR] = &source->diffuse_texture;
    views[GESSO_MAP_SPECULAR_COLOR] = &source->specular_glossiness_texture;
    views[GESSO_MAP_METAL_ROUGH] = views[GESSO_MAP_SPECULAR] = &NO_VIEW;
}

static bool read_material(gso_loader *loader, const cgltf_material *source,
                          gesso_model_material *material) {
    const cgltf_pbr_metallic_roughness *pbr = &source->pbr_metallic_roughness;
    *material = (gesso_model_material){
        .name = gso_kept_name(loader, source->name),
        .metallic = pbr->metallic_factor,
        .roughness = pbr->roughness_factor,
        .normal_scale = scale_of(&source->normal_texture),
        .occlusion_strength = scale_of(&source->occlusion_texture),
        .alpha_mode = alpha_mode_of(source->alpha_mode),
        .alpha_cutoff = source->alpha_cutoff,
        .double_sided = source->double_sided,
        .unlit = source->unlit,
        .uv_sets = {GESSO_MODEL_NONE, GESSO_MODEL_NONE},
    };
    memcpy(material->color, pbr->base_color_factor, sizeof material->color);
    memcpy(material->emissive, source->emissive_factor, sizeof material->emissive);
    read_extensions(source, material);

    const cgltf_texture_view *views[GESSO_MAP_COUNT] = {
        [GESSO_MAP_COLOR] = &pbr->base_color_texture,
        [GESSO_MAP_METAL_ROUGH] = &pbr->metallic_roughness_texture,
        [GESSO_MAP_NORMAL] = &source->normal_texture,
        [GESSO_MAP_OCCLUSION] = &source->occlusion_texture,
        [GESSO_MAP_EMISSIVE] = &source->emissive_texture,
        [GESSO_MAP_CLEARCOAT] = &source->clearcoat.clearcoat_texture,
        [GESSO_MAP_CLEARCOAT_ROUGHNESS] = &source->clearcoat.clearcoat_roughness_texture,
        [GESSO_MAP_CLEARCOAT_NORMAL] = &source->clearcoat.clearcoat_normal_texture,
        [GESSO_MAP_SPECULAR] = &source->specular.specular_texture,
        [GESSO_MAP_SPECULAR_COLOR] = &source->specular.specular_color_texture,
    };
    if (source->has_pbr_specular_glossiness) {
        convert_glossiness(&source->pbr_specular_glossiness, material, views);
    }
    bool fine = material->name != NULL;
    for (int kind = 0; fine && kind < GESSO_MAP_COUNT; kind++) {
        fine = read_map(loader, views[kind], material, &material->maps[kind]);
    }
    material->glossiness_map = source->has_pbr_specular_glossiness &&
                               material->maps[GESSO_MAP_SPECULAR_COLOR].image != GESSO_MODEL_NONE;
    /* A set that no map reads still holds something, for programs that draw the data themselves. */
    uint32_t *sets = material->uv_sets;
    sets[0] = sets[0] == GESSO_MODEL_NONE ? sets[1] == 0 : sets[0];
    sets[1] = sets[1] == GESSO_MODEL_NONE ? sets[0] == 0 : sets[1];
    return fine;
}

bool gso_read_materials(gso_loader *loader) {
    static const cgltf_material DEFAULT_MATERIAL = {
        .pbr_metallic_roughness = {.base_color_factor = {1, 1, 1, 1},
                                   .metallic_factor = 1,
                                   .roughness_factor = 1},
    };
    const cgltf_data *gltf = loader->gltf;
    gesso_model_data *data = loader->data;
    data->sampler_count = (uint32_t)gltf->samplers_count + 1;
    data->material_count = (uint32_t)gltf->materials_count + 1;
    gesso_sampler_desc *samplers = gso_kept_array(loader, data->sampler_count, sizeof *samplers);
    gesso_model_material *materials =
        samplers ? gso_kept_array(loader, data->material_count, sizeof *materials) : NULL;
    if (!materials) {
        return false;
    }
    data->samplers = samplers;
    data->materials = materials;
    for (uint32_t i = 0; i < gltf->samplers_count; i++) {
        gso_loader_at(loader, "sampler %u", i);
        samplers[i] = sampler_of(&gltf->samplers[i]);
        if (!check_sampler(loader, &gltf->samplers[i])) {
            return false;
        }
    }
    for (uint32_t i = 0; i < data->material_count; i++) {
        gso_loader_at(loader, "material %u", i);
        if (!read_material(loader,
                           i < gltf->materials_count ? &gltf->materials[i] : &DEFAULT_MATERIAL,
                           &materials[i])) {
            return false;
        }
    }
    return true;
}
