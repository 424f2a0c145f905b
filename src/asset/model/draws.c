/*
 * The draws of sorted items. All that differs between rigid items is per-draw data or a per-draw
 * texture, so their draws merge. Deformed copies of a mesh are the instances of one draw.
 */
#include "asset/model/renderer.h"

#include "gso_caster.glsl.h"

#include <string.h>

/* As part.glsl has them. The first two are shifted by a map's kind. */
enum {
    SECOND_SET = 1,
    HAS_MAP = 1 << 10,
    TRANSFORMS_UV = 1 << 20,
    UNLIT = 1 << 21,
    FLAT = 1 << 22,
    HAS_TANGENTS = 1 << 23,
    BLENDS = 1 << 24,
    GLOSSINESS = 1 << 25
};

_Static_assert(sizeof(gso_caster_draw) == offsetof(gso_surface_draw, emissive),
               "a caster's data must be the start of a surface's");

static uint32_t slot_of(int kind) {
    return (uint32_t)(kind < GESSO_MAP_CLEARCOAT
                          ? kind
                          : kind - GESSO_MAP_CLEARCOAT + GSO_SURFACE_COAT_MAP);
}

void gso_activate_model_pipeline(gso_drawing *drawing, uint32_t number) {
    const gesso_model_view *view = drawing->view;
    if (view) {
        number = gso_pipeline_in_view(drawing->renderer, number, view->light_count > 0,
                                      view->reversed_depth);
    }
    gesso_pipeline_activate(drawing->pass, drawing->renderer->pipelines[number]);
    uint32_t shading = gso_shading_of(number);
    if ((shading == GSO_SHADING_LIT || shading == GSO_SHADING_LAYERED) && !drawing->lights_bound) {
        gso_bind_lights(drawing);
        drawing->lights_bound = true;
    }
    for (int kind = GESSO_MAP_CLEARCOAT; shading == GSO_SHADING_LAYERED && kind < GESSO_MAP_COUNT;
         kind++) {
        gesso_texture_activate(drawing->pass, slot_of(kind), drawing->renderer->white,
                               GESSO_DEFAULT_SAMPLER);
    }
}

static bool moves_uv(const gesso_model_map *map) {
    const float(*rows)[3] = map->transform;
    return rows[0][0] != 1 || rows[0][1] != 0 || rows[0][2] != 0 || rows[1][0] != 0 ||
           rows[1][1] != 1 || rows[1][2] != 0;
}

static int maps_read_by(uint32_t pipeline) {
    if (!(pipeline & (GSO_PIPELINE_MAPPED | GSO_PIPELINE_CUTOUT))) {
        return 0;
    }
    if (gso_shading_of(pipeline) == GSO_SHADING_CASTER) {
        return GESSO_MAP_COLOR + 1;
    }
    return gso_shading_of(pipeline) == GSO_SHADING_LAYERED ? GESSO_MAP_COUNT : GESSO_MAP_CLEARCOAT;
}

/* Binds the maps, and what the view's block holds of a material. It returns their flags. */
static uint32_t bind_material(gso_drawing *drawing, const gso_item *item) {
    const gesso_model *model = item->instance->model;
    const gesso_model_material *material = &model->data->materials[item->material];
    gso_surface_view *block = &drawing->block;
    uint32_t flags = 0;
    for (int kind = 0; kind < maps_read_by(item->pipeline); kind++) {
        const gesso_model_map *map = &material->maps[kind];
        if (map->image == GESSO_MODEL_NONE) {
            continue;
        }
        gesso_texture_activate(drawing->pass, slot_of(kind),
                               *gso_map_texture(model, material, kind),
                               model->samplers[map->sampler]);
        flags |= (HAS_MAP | map->uv * SECOND_SET) << kind;
        flags |= moves_uv(map) ? TRANSFORMS_UV : 0U;
        for (int row = 0; row < 2; row++) {
            memcpy(block->uv_rows[2 * kind + row], map->transform[row], sizeof map->transform[row]);
        }
    }
    if (flags & TRANSFORMS_UV || gso_shading_of(item->pipeline) == GSO_SHADING_LAYERED) {
        block->coat = material->clearcoat;
        block->coat_roughness = material->clearcoat_roughness;
        block->coat_normal_scale = material->clearcoat_normal_scale;
        gesso_uniforms_set(drawing->pass, GSO_SURFACE_VIEW, GESSO_BYTES(*block));
    }
    return flags;
}

/* The per-draw data that every item of a material shares. */
static gso_surface_draw begin_material(gso_drawing *drawing, const gso_item *item) {
    const gesso_model_material *material = &item->instance->model->data->materials[item->material];
    bool blends = material->alpha_mode == GESSO_ALPHA_BLEND;
    gso_surface_draw draw = {
        .metallic = material->metallic,
        .roughness = material->roughness,
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .alpha_cutoff = blends ? 0.5F : material->alpha_cutoff, /* of its shadow, if it blends */
        .transmission = material->transmission,
        .specular = material->specular,
        .flags = bind_material(drawing, item) | (material->unlit ? UNLIT : 0U) |
                 (blends ? BLENDS : 0U) | (material->glossiness_map ? GLOSSINESS : 0U),
    };
    float amplitude = (material->ior - 1) / (material->ior + 1);
    for (int i = 0; i < 3; i++) {
        draw.emissive[i] = material->unlit ? 0 : material->emissive[i];
        draw.sheen[i] = material->sheen[i];
        draw.reflectance[i] = amplitude * amplitude * material->specular_color[i];
    }
    return draw;
}

static uint32_t flags_of(const gesso_model_primitive *primitive) {
    if (primitive->has_normals) {
        return primitive->has_tangents ? HAS_TANGENTS : 0;
    }
    return primitive->topology == GESSO_TRIANGLES ? FLAT : UNLIT;
}

static bool same_material(const gso_item *a, const gso_item *b) {
    return a->instance->model == b->instance->model && a->material == b->material;
}

/* How many items, from the first on, can be the instances of one draw. */
static size_t count_copies(const gso_rank *ranks, size_t most) {
    const gso_item *first = ranks->item;
    size_t count = 1;
    for (; first->pipeline & GSO_PIPELINE_DEFORMED && count < most; count++) {
        const gso_item *next = ranks[count].item;
        if (next->pipeline != first->pipeline || !same_material(next, first) ||
            next->part.primitive != first->part.primitive || next->opacity != first->opacity) {
            break;
        }
    }
    return count;
}

static bool draw_copies(const gso_drawing *drawing, const gso_rank *ranks, size_t count,
                        gso_surface_draw *draw) {
    gesso_pass pass = drawing->pass;
    const gso_item *item = ranks->item;
    const gesso_model *model = item->instance->model;
    draw->opacity = item->opacity;
    if (item->pipeline & GSO_PIPELINE_DEFORMED) {
        for (size_t i = 0; i < count; i++) {
            if (!gso_append_part(pass, ranks[i].item, i ? NULL : &draw->part)) {
                return false;
            }
        }
        gesso_storage_activate(pass, GSO_SURFACE_GESSO_ROWS,
                               (gesso_buffer_range){.buffer = model->rows});
    } else {
        gso_describe_item(item, draw->place, draw->color);
    }
    gesso_mesh mesh = model->meshes[item->part.primitive];
    gesso_bytes data = {draw, drawing->view ? sizeof *draw : sizeof(gso_caster_draw)};
    if (count == 1) {
        gesso_draw(pass, mesh, data);
    } else {
        gesso_draw_with(pass, &(gesso_draw_desc){.geometry.mesh = mesh,
                                                 .instances = GESSO_SET((uint32_t)count),
                                                 .data = data});
    }
    return true;
}

bool gso_draw_items(gso_drawing *drawing, const gso_rank *ranks, size_t count) {
    const gso_item *last = NULL;
    gso_surface_draw draw = {0};
    uint32_t material_flags = 0;
    for (size_t i = 0, copies; i < count; i += copies) {
        const gso_item *item = ranks[i].item;
        bool same_pipeline = last && item->pipeline == last->pipeline;
        if (!same_pipeline) {
            gso_activate_model_pipeline(drawing, item->pipeline);
        }
        if (!same_pipeline || !same_material(item, last)) {
            draw = begin_material(drawing, item);
            material_flags = draw.flags;
        }
        draw.flags = material_flags |
                     flags_of(&item->instance->model->data->primitives[item->part.primitive]);
        last = item;
        copies = count_copies(ranks + i, count - i);
        if (!draw_copies(drawing, ranks + i, copies, &draw)) {
            return false;
        }
    }
    return true;
}
