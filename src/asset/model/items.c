/* What a call draws, and in which order. */
#include "asset/model/renderer.h"
#include "asset/model/store.h"

#include <string.h>

/* GSO_NO_PIPELINE for an item that would change nothing. */
static uint32_t pipeline_for(const gso_drawing *drawing, const gso_item *item, uint32_t shape) {
    const gesso_model_data *data = item->instance->model->data;
    const gesso_model_material *material = &data->materials[item->material];
    gesso_topology topology = data->primitives[item->part.primitive].topology;
    float opacity = item->opacity;
    if (!drawing->view) {
        return opacity < 0.5F ? GSO_NO_PIPELINE : gso_caster_pipeline(material, topology, shape);
    }
    if (opacity <= 0) {
        return GSO_NO_PIPELINE;
    }
    shape |= drawing->mirrors != gso_item_mirrors(item) ? GSO_PIPELINE_CLOCKWISE : 0U;
    return gso_surface_pipeline(material, topology, shape) |
           (opacity < 1 ? GSO_PIPELINE_BLENDS : 0U);
}

static gso_extent extent_of(const gso_item *item, const float transform[16], uint32_t shape) {
    const gesso_model_data *data = item->instance->model->data;
    if (!(shape & GSO_PIPELINE_DEFORMED)) {
        return gso_extent_of(&data->primitives[item->part.primitive].bounds, item->place);
    }
    gesso_box box = gso_part_bounds(gso_pose_of(item->instance), item->part);
    return gso_extent_of(&box, transform);
}

static inline void move_point(const float matrix[16], float point[4]) {
    const float x = point[0];
    const float y = point[1];
    const float z = point[2];
    for (int i = 0; i < 4; i++) {
        point[i] = matrix[i] * x + matrix[4 + i] * y + matrix[8 + i] * z + matrix[12 + i];
    }
}

/*
 * One point in view is enough to have an item drawn. That is far quicker to find than its bounds,
 * which for a skin take time for each joint.
 */
static bool shows_a_point(const gso_sight *sight, const gso_item *item) {
    const gesso_model_data *data = item->instance->model->data;
    const gesso_model_primitive *primitive = &data->primitives[item->part.primitive];
    const gesso_model_skin *skin = gso_part_skin(data, item->part);
    uint32_t joint = primitive->joint_count - 1;
    const float *corner = skin ? primitive->joint_bounds[joint].low : primitive->bounds.low;
    float point[4] = {corner[0], corner[1], corner[2]};
    if (skin) {
        move_point(gso_pose_of(item->instance)->joints[skin->first_joint + joint], point);
    }
    move_point(item->place, point);
    move_point(sight->view_projection, point);
    return fabsf(point[0]) <= point[3] && fabsf(point[1]) <= point[3] && point[2] >= 0 &&
           point[2] <= point[3];
}

/* Blended items come last, the farthest first. */
static uint64_t depth_key(const gesso_model_view *view, const float middle[3]) {
    const float *matrix = view->view_projection;
    float sign = view->reversed_depth ? -1 : 1;
    float depth = 0;
    for (int axis = 0; axis < 3; axis++) {
        /* Clip w tells depth in perspective, and clip z without it. */
        depth += (matrix[axis * 4 + 3] + sign * matrix[axis * 4 + 2]) * middle[axis];
    }
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return (uint64_t)1 << 63 | (bits >> 31 ? bits : ~bits & INT32_MAX);
}

/* Equal pipelines, then models, materials and meshes come together. A clash only costs a batch. */
static uint64_t state_key(const gso_item *item) {
    return (uint64_t)item->pipeline << 48 |
           (uint64_t)(item->instance->model->serial & 0xFFFF) << 32 |
           (uint64_t)(item->material & 0xFFFF) << 16 | (item->part.primitive & 0xFFFF);
}

static bool add_item(gso_drawing *drawing, const gesso_model_instance *instance,
                     const float transform[16], gesso_model_part part) {
    gso_item *item = &drawing->items[drawing->count];
    uint32_t shape = gso_place_item(item, instance, transform, part);
    if (shape & GSO_PIPELINE_DEFORMED && !gesso_get_caps()->vertex_storage) {
        return gesso_report(GESSO_ERROR_UNSUPPORTED, drawing->call,
                            "%s is skinned or morphed, but this device's vertex shaders cannot "
                            "read storage buffers",
                            instance->model->data->name);
    }
    item->pipeline = pipeline_for(drawing, item, shape);
    if (item->pipeline == GSO_NO_PIPELINE) {
        return true;
    }
    bool blends = item->pipeline & GSO_PIPELINE_BLENDS;
    uint64_t key = state_key(item);
    item->seen = 1;
    if (blends || drawing->sight_count > 1 || !shows_a_point(drawing->sights, item)) {
        gso_extent extent = extent_of(item, transform, shape);
        item->seen = 0;
        for (uint32_t i = 0; i < drawing->sight_count; i++) {
            item->seen |= (uint32_t)!gso_frustum_hides(&drawing->sights[i].frustum, &extent) << i;
        }
        if (!item->seen) {
            return true;
        }
        key = blends ? depth_key(drawing->view, extent.middle) : key;
    }
    drawing->opaque_count += !blends;
    drawing->ranks[drawing->count++] = (gso_rank){key, item};
    return !(shape & GSO_PIPELINE_DEFORMED) ||
           gso_append_pose(drawing->pass, item, gso_find_appended(drawing, gso_pose_of(instance)));
}

/* A radix sort, which keeps equal keys in order and, unlike qsort, never allocates. */
static const gso_rank *sort_ranks(gso_rank *from, gso_rank *to, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= from[i].key ^ from[0].key;
    }
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(differing >> shift & 255)) {
            continue;
        }
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(from[i].key >> shift & 255) + 1]++;
        }
        for (int digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[from[i].key >> shift & 255]++] = from[i];
        }
        gso_rank *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

bool gso_gather_items(gso_drawing *drawing) {
    for (size_t i = 0; i < drawing->instance_count; i++) {
        const gesso_model_instance *instance = &drawing->instances[i];
        const gesso_model_data *data = instance->model->data;
        const bool *shown = gso_pose_of(instance)->shown;
        const float *transform = gso_transform_of(instance);
        for (uint32_t j = 0; j < data->part_count; j++) {
            if (shown[data->parts[j].node] &&
                !add_item(drawing, instance, transform, data->parts[j])) {
                return false;
            }
        }
    }
    drawing->order = sort_ranks(drawing->ranks, drawing->ranks + drawing->count, drawing->count);
    return true;
}

const gso_rank *gso_items_in_sight(const gso_drawing *drawing, uint32_t sight, size_t *count) {
    gso_rank *other_half = drawing->ranks + (drawing->order == drawing->ranks ? drawing->count : 0);
    *count = 0;
    for (size_t i = 0; i < drawing->count; i++) {
        other_half[*count] = drawing->order[i];
        *count += drawing->order[i].item->seen >> sight & 1;
    }
    return other_half;
}
