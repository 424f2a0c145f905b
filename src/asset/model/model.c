#include "asset/model/model.h"

#include "asset/model/store.h"

#include <gesso/gesso.h>

#include <gesso/memory.h>
#include <stdio.h>

enum { LABEL_BYTES = 256 };

const gesso_vertex_layout gso_model_layout = {
    .attributes =
        {
            {GESSO_VERTEX_FLOAT3, offsetof(gesso_model_vertex, position), 0},
            {GESSO_VERTEX_FLOAT3, offsetof(gesso_model_vertex, normal), 0},
            {GESSO_VERTEX_FLOAT4, offsetof(gesso_model_vertex, tangent), 0},
            {GESSO_VERTEX_FLOAT4, offsetof(gesso_model_vertex, uv), 0},
            {GESSO_VERTEX_UNORM16X4, offsetof(gesso_model_vertex, color), 0},
            {GESSO_VERTEX_UINT, offsetof(gesso_model_vertex, first_row), 0},
        },
};

static bool create_meshes(gesso_model *model) {
    const gesso_model_data *data = model->data;
    for (uint32_t i = 0; i < data->part_count; i++) {
        const gesso_model_primitive *primitive = &data->primitives[data->parts[i].primitive];
        gesso_mesh *mesh = &model->meshes[data->parts[i].primitive];
        if (mesh->id) {
            continue;
        }
        *mesh = gesso_mesh_create(&(gesso_mesh_desc){
            .layout = gso_model_layout,
            .vertices = {primitive->vertices, primitive->vertex_count * sizeof(gesso_model_vertex)},
            .indices = {primitive->indices, primitive->index_count * sizeof(uint32_t)},
            .index_type = GESSO_INDEX_UINT32,
            .label = data->name,
        });
        if (!mesh->id) {
            return false;
        }
    }
    return true;
}

static bool create_map(gesso_model *model, const gesso_model_material *material, int kind) {
    const gesso_model_data *data = model->data;
    const gesso_model_map *map = &material->maps[kind];
    gesso_texture *texture = gso_map_texture(model, material, kind);
    if (!texture->id) {
        char label[LABEL_BYTES];
        snprintf(label, sizeof label, "%s, image %u", data->name, map->image);
        bool srgb = texture == &model->textures[map->image].srgb;
        gesso_image_texture_desc desc = {
            .encoding = srgb ? GESSO_IMAGE_SRGB : GESSO_IMAGE_LINEAR,
            .mips = GESSO_IMAGE_MIPS_ALL,
            .label = label,
        };
        *texture = gesso_image_texture(&data->images[map->image], &desc);
    }
    gesso_sampler *sampler = &model->samplers[map->sampler];
    if (texture->id && !sampler->id) {
        *sampler = gesso_sampler_create(&data->samplers[map->sampler]);
    }
    return texture->id && sampler->id;
}

static bool create_material(gesso_model *model, uint32_t index) {
    const gesso_model_material *material = &model->data->materials[index];
    for (int kind = 0; kind < GESSO_MAP_COUNT; kind++) {
        if (material->maps[kind].image != GESSO_MODEL_NONE && !create_map(model, material, kind)) {
            return false;
        }
    }
    return true;
}

/* Only the primitives that the scene draws have a mesh. */
static bool create_maps(gesso_model *model) {
    bool fine = true;
    for (uint32_t i = 0; fine && i < model->data->primitive_count; i++) {
        const gesso_model_primitive *primitive = &model->data->primitives[i];
        if (!model->meshes[i].id) {
            continue;
        }
        fine = create_material(model, primitive->material);
        for (uint32_t j = 0; fine && j < primitive->variant_material_count; j++) {
            fine = create_material(model, primitive->variant_materials[j].material);
        }
    }
    return fine;
}

static bool create_rows(gesso_model *model) {
    const gesso_model_data *data = model->data;
    gesso_bytes rows = {data->rows, data->row_count * sizeof data->rows[0]};
    if (rows.size == 0) {
        return true;
    }
    if (rows.size > gesso_get_caps()->max_storage_size) {
        return gesso_report(GESSO_ERROR_LIMIT, "gesso_model_create",
                            "%s: its skins and morph targets take %llu bytes; the limit is %llu",
                            data->name, (unsigned long long)rows.size,
                            (unsigned long long)gesso_get_caps()->max_storage_size);
    }
    model->rows = gesso_buffer_create(
        &(gesso_buffer_desc){.data = rows, .usage = GESSO_BUFFER_STORAGE, .label = data->name});
    return model->rows.id != 0;
}

/* One block: the model, and then its handles. */
static gesso_model *allocate(const gesso_model_data *data) {
    static atomic_uint serial;
    gesso_model *model =
        gesso_allocate(1, sizeof *model + data->primitive_count * sizeof(gesso_mesh) +
                              data->image_count * sizeof(gso_image_textures) +
                              data->sampler_count * sizeof(gesso_sampler));
    gesso_model_pose *rest = model ? gso_pose_create(data) : NULL;
    if (!rest) {
        gesso_free(model);
        return NULL;
    }
    *model = (gesso_model){.data = data, .rest = rest, .serial = atomic_fetch_add(&serial, 1)};
    model->meshes = (gesso_mesh *)(model + 1);
    model->textures = (gso_image_textures *)(model->meshes + data->primitive_count);
    model->samplers = (gesso_sampler *)(model->textures + data->image_count);
    return model;
}

gesso_model *gesso_model_create(const gesso_model_data *data) {
    if (!data || !data->rows) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the data is NULL, or has been freed");
        return NULL;
    }
    gesso_model *model = allocate(data);
    if (!model) {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "%s: out of memory", data->name);
        return NULL;
    }
    if (!create_meshes(model) || !create_maps(model) || !create_rows(model) ||
        !gso_warm_for_model(model)) {
        gesso_model_destroy(model);
        return NULL;
    }
    return model;
}

gesso_model *gesso_model_load(const char *path, const gesso_model_options *options) {
    gesso_model_data *data = gesso_model_data_load(path, options);
    gesso_model *model = data ? gesso_model_create(data) : NULL;
    gesso_model_data_free(data);
    return model;
}

void gesso_model_destroy(gesso_model *model) {
    if (!model) {
        return;
    }
    gso_forget_model(model);
    for (uint32_t i = 0; i < model->data->primitive_count; i++) {
        gesso_mesh_destroy(model->meshes[i]);
    }
    for (uint32_t i = 0; i < model->data->image_count; i++) {
        gesso_texture_destroy(model->textures[i].linear);
        gesso_texture_destroy(model->textures[i].srgb);
    }
    for (uint32_t i = 0; i < model->data->sampler_count; i++) {
        gesso_sampler_destroy(model->samplers[i]);
    }
    gesso_buffer_destroy(model->rows);
    gesso_model_pose_destroy(model->rest);
    gesso_free(model);
}

static bool is_model(const gesso_model *model, const char *call) {
    if (!model) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "the model is NULL");
    }
    return model != NULL;
}

const gesso_model_data *gesso_model_describe(const gesso_model *model) {
    return is_model(model, __func__) ? model->data : NULL;
}

gesso_mesh gesso_model_get_mesh(const gesso_model *model, uint32_t primitive) {
    bool fine = is_model(model, __func__) && gso_model_has(model->data, __func__, "primitive",
                                                           primitive, model->data->primitive_count);
    return fine ? model->meshes[primitive] : (gesso_mesh){0};
}

gesso_model_texture gesso_model_get_map(const gesso_model *model, uint32_t material,
                                        gesso_map_kind kind) {
    if (!is_model(model, __func__) ||
        !gso_model_has(model->data, __func__, "material", material, model->data->material_count) ||
        !gso_model_has(model->data, __func__, "kind of map", (uint32_t)kind, GESSO_MAP_COUNT)) {
        return (gesso_model_texture){0};
    }
    const gesso_model_material *own = &model->data->materials[material];
    if (own->maps[kind].image == GESSO_MODEL_NONE) {
        return (gesso_model_texture){0};
    }
    return (gesso_model_texture){*gso_map_texture(model, own, (int)kind),
                                 model->samplers[own->maps[kind].sampler]};
}

gesso_buffer gesso_model_get_rows(const gesso_model *model) {
    return is_model(model, __func__) ? model->rows : (gesso_buffer){0};
}

const gesso_model_pose *gesso_model_get_rest_pose(const gesso_model *model) {
    return is_model(model, __func__) ? model->rest : NULL;
}
