/* One gesso_draw for each item. All that differs is per-draw data or a per-draw texture. */
#include "asset/model/renderer.h"
#include "asset/model/store.h"

#include "gso_surface.glsl.h"

#include <string.h>

/* As gso_surface.glsl has them. The first two are shifted by a map's kind. */
enum {
    SECOND_SET = 1,
    HAS_MAP = 32,
    TRANSFORMS_UV = 1024,
    UNLIT = 2048,
    FLAT = 4096,
    HAS_TANGENTS = 8192,
    BLENDS = 16384
};

uint32_t gso_append_rows(gesso_pass pass, const void *rows, size_t count) {
    size_t stride = sizeof(gso_surface_frame_element);
    uint32_t first = 0;
    gesso_storage_append(pass, GSO_SURFACE_FRAME, (gesso_bytes){rows, count * stride}, stride,
                         &first);
    return first;
}

static bool moves_uv(const gesso_model_map *map) {
    const float(*rows)[3] = map->transform;
    return rows[0][0] != 1 || rows[0][1] != 0 || rows[0][2] != 0 || rows[1][0] != 0 ||
           rows[1][1] != 1 || rows[1][2] != 0;
}

/* Binds the maps, and returns the per-draw data that every item of the material shares. */
static gso_surface_draw begin_material(gesso_pass pass, const gesso_model *model,
                                       const gesso_model_material *material) {
    gso_surface_draw draw = {
        .metallic = material->metallic,
        .roughness = material->roughness,
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .alpha_cutoff = material->alpha_cutoff,
        .sheen = {material->sheen[0], material->sheen[1], material->sheen[2]},
        .transmission = material->transmission,
        .flags = (material->unlit ? UNLIT : 0U) |
                 (material->alpha_mode == GESSO_ALPHA_BLEND ? BLENDS : 0U),
    };
    if (!material->unlit) {
        memcpy(draw.emissive, material->emissive, sizeof draw.emissive);
    }
    float transforms[GSO_DRAWN_MAPS][2][4] = {{{0}}};
    for (int kind = 0; kind < GSO_DRAWN_MAPS; kind++) {
        const gesso_model_map *map = &material->maps[kind];
        if (map->image == GESSO_MODEL_NONE) {
            continue;
        }
        gesso_texture_activate(pass, (uint32_t)kind, *gso_map_texture(model, material, kind),
                               model->samplers[map->sampler]);
        draw.flags |= (HAS_MAP | map->uv * SECOND_SET) << kind;
        draw.flags |= moves_uv(map) ? TRANSFORMS_UV : 0U;
        memcpy(transforms[kind][0], map->transform[0], sizeof map->transform[0]);
        memcpy(transforms[kind][1], map->transform[1], sizeof map->transform[1]);
    }
    if (draw.flags & TRANSFORMS_UV) {
        draw.first_transform = gso_append_rows(pass, transforms, (size_t)GSO_DRAWN_MAPS * 2);
    }
    return draw;
}

static uint32_t flags_of(const gesso_model_primitive *primitive) {
    if (primitive->has_normals) {
        return primitive->has_tangents ? HAS_TANGENTS : 0;
    }
    return primitive->topology == GESSO_TRIANGLES ? FLAT : UNLIT;
}

static void draw_item(gesso_pass pass, const gso_item *item, gso_surface_draw draw) {
    const gesso_model *model = item->instance->model;
    const gesso_model_primitive *primitive = &model->data->primitives[item->part.primitive];
    const float *color = model->data->materials[primitive->material].color;
    gesso_color tint = gso_tint_of(item->instance);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            draw.place[row][column] = item->place[column * 4 + row];
        }
    }
    memcpy(draw.color, (float[]){color[0] * tint.r, color[1] * tint.g, color[2] * tint.b, color[3]},
           sizeof draw.color);
    draw.opacity = tint.a < 1 ? tint.a : 1;
    draw.flags |= flags_of(primitive);
    if (item->pipeline / GSO_PIPELINE_VARIANT >= GSO_VARIANT_DEFORMED) {
        draw.first_joint = item->first_joint;
        draw.influence_sets =
            gso_part_skin(model->data, item->part) ? primitive->influence_sets : 0;
        draw.first_morph = item->first_morph;
        draw.morph_count = item->morph_count;
        draw.rows_per_target = primitive->rows_per_target;
        gesso_storage_activate(pass, GSO_SURFACE_VERTICES,
                               (gesso_buffer_range){.buffer = model->rows});
    }
    gesso_draw(pass, model->meshes[item->part.primitive], GESSO_BYTES(draw));
}

bool gso_draw_items(const gso_drawing *drawing, size_t first, size_t end) {
    uint32_t pipeline = GSO_PIPELINE_COUNT;
    const gesso_model *model = NULL;
    const gesso_model_material *material = NULL;
    gso_surface_draw shared = {0};
    for (size_t i = first; i < end; i++) {
        const gso_item *item = drawing->order[i].item;
        if (item->pipeline != pipeline && !gso_activate_model_pipeline(drawing, item->pipeline)) {
            return false;
        }
        pipeline = item->pipeline;
        const gesso_model_data *data = item->instance->model->data;
        const gesso_model_material *own =
            &data->materials[data->primitives[item->part.primitive].material];
        if (!material || own != material || item->instance->model != model) {
            model = item->instance->model;
            material = own;
            shared = begin_material(drawing->pass, model, material);
        }
        draw_item(drawing->pass, item, shared);
    }
    return true;
}
