/* Joint weights and morph targets, as rows that a vertex shader can read any number of. */
#include "asset/model/loader.h"
#include "asset/model/maths.h"

enum { MAX_INFLUENCE_SETS = 64, MAX_JOINT = UINT16_MAX, MORPHED_COUNT = 3 };

static const cgltf_attribute_type MORPHED[MORPHED_COUNT] = {
    cgltf_attribute_type_position, cgltf_attribute_type_normal, cgltf_attribute_type_tangent};

static const cgltf_accessor *influence(const cgltf_primitive *source, uint32_t row) {
    cgltf_attribute_type type =
        row % 2 ? cgltf_attribute_type_weights : cgltf_attribute_type_joints;
    return gso_attribute_of(source, type, row / 2);
}

static const cgltf_accessor *morphed(const cgltf_morph_target *target, uint32_t row) {
    return gso_find_attribute(target->attributes, target->attributes_count, MORPHED[row], 0);
}

static size_t rows_each(const gesso_model_primitive *primitive) {
    return (size_t)primitive->influence_sets * 2 +
           (size_t)primitive->target_count * primitive->rows_per_target;
}

uint64_t gso_measure_deformation(const cgltf_primitive *source, gesso_model_primitive *primitive) {
    while (primitive->influence_sets < MAX_INFLUENCE_SETS &&
           influence(source, primitive->influence_sets * 2)) {
        primitive->influence_sets++;
    }
    primitive->target_count = (uint32_t)source->targets_count;
    primitive->rows_per_target = 1;
    for (size_t i = 0; i < source->targets_count; i++) {
        for (uint32_t row = primitive->rows_per_target; row < MORPHED_COUNT; row++) {
            if (morphed(&source->targets[i], row)) {
                primitive->rows_per_target = row + 1;
            }
        }
    }
    return rows_each(primitive);
}

/* Makes a vertex's weights add up to 1, and points those of 0 at a joint that surely exists. */
static bool tidy_influences(gso_loader *loader, gesso_model_primitive *primitive, float (*rows)[4],
                            bool *repaired) {
    size_t count = (size_t)primitive->influence_sets * 4;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        float *weight = &rows[i / 4 * 2 + 1][i % 4];
        if (*weight < 0) {
            *weight = 0;
            *repaired = true;
        }
        total += *weight;
    }
    if (total == 0) {
        total = rows[1][0] = 1;
        *repaired = true;
    }
    for (size_t i = 0; i < count; i++) {
        float *joint = &rows[i / 4 * 2][i % 4];
        float *weight = &rows[i / 4 * 2 + 1][i % 4];
        *joint = *weight > 0 ? *joint : 0;
        if (*joint < 0 || *joint > MAX_JOINT) {
            return GSO_REFUSE(loader, "it has a joint outside 0 to %d", MAX_JOINT);
        }
        *weight = (float)(*weight / total);
        if ((uint32_t)*joint >= primitive->joint_count) {
            primitive->joint_count = (uint32_t)*joint + 1;
        }
    }
    return true;
}

static gesso_box *empty_boxes(gso_loader *loader, uint32_t count) {
    gesso_box *boxes = gso_kept_array(loader, count, sizeof *boxes);
    for (uint32_t i = 0; boxes && i < count; i++) {
        boxes[i] = gso_empty_box;
    }
    return boxes;
}

static bool bound_joints(gso_loader *loader, gesso_model_primitive *primitive, float (*rows)[4]) {
    gesso_box *boxes = empty_boxes(loader, primitive->joint_count);
    for (size_t vertex = 0; boxes && vertex < primitive->vertex_count; vertex++) {
        float(*own)[4] = rows + vertex * rows_each(primitive);
        for (size_t i = 0; i < (size_t)primitive->influence_sets * 4; i++) {
            if (own[i / 4 * 2 + 1][i % 4] > 0) {
                gso_box_add_point(&boxes[(uint32_t)own[i / 4 * 2][i % 4]],
                                  primitive->vertices[vertex].position);
            }
        }
    }
    primitive->joint_bounds = boxes;
    return boxes != NULL;
}

static bool read_influences(gso_loader *loader, const cgltf_primitive *source,
                            gesso_model_primitive *primitive, float (*rows)[4]) {
    size_t step = rows_each(primitive);
    for (uint32_t row = 0; row < primitive->influence_sets * 2; row++) {
        const cgltf_accessor *accessor = influence(source, row);
        if (!accessor) {
            return GSO_REFUSE(loader, "it has JOINTS_%u without WEIGHTS_%u", row / 2, row / 2);
        }
        gso_attribute attribute = {accessor, row % 2 ? "WEIGHTS" : "JOINTS", 4, rows[row],
                                   step * sizeof *rows};
        if (!gso_read_attribute(loader, attribute, primitive->vertex_count)) {
            return false;
        }
    }
    bool repaired = false;
    for (size_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
        if (!tidy_influences(loader, primitive, rows + vertex * step, &repaired)) {
            return false;
        }
    }
    return bound_joints(loader, primitive, rows) &&
           (!repaired || GSO_REPAIR(loader, "a vertex has a negative weight, which counts as 0, or "
                                            "has no weight, and follows its first joint"));
}

static bool warn_of_unmorphed(gso_loader *loader, const cgltf_morph_target *target) {
    for (size_t i = 0; i < target->attributes_count; i++) {
        const cgltf_attribute *attribute = &target->attributes[i];
        if (attribute->type == cgltf_attribute_type_color ||
            attribute->type == cgltf_attribute_type_texcoord) {
            return GSO_IGNORE(loader, "a morph target changes %.40s, which is left out",
                              attribute->name);
        }
    }
    return true;
}

static bool read_targets(gso_loader *loader, const cgltf_primitive *source,
                         gesso_model_primitive *primitive, float (*rows)[4]) {
    size_t step = rows_each(primitive);
    gesso_box *boxes = empty_boxes(loader, primitive->target_count);
    primitive->target_bounds = boxes;
    for (uint32_t i = 0; boxes && i < primitive->target_count; i++) {
        if (!warn_of_unmorphed(loader, &source->targets[i])) {
            return false;
        }
        for (uint32_t row = 0; row < MORPHED_COUNT && row < primitive->rows_per_target; row++) {
            gso_attribute offsets = {morphed(&source->targets[i], row), "a morph target", 3,
                                     rows[row], step * sizeof *rows};
            if (!gso_read_attribute(loader, offsets, primitive->vertex_count)) {
                return false;
            }
        }
        for (size_t vertex = 0; vertex < primitive->vertex_count; vertex++) {
            gso_box_add_point(&boxes[i], rows[vertex * step]);
        }
        rows += primitive->rows_per_target;
    }
    return boxes != NULL;
}

bool gso_read_deformation(gso_loader *loader, const cgltf_primitive *source,
                          gesso_model_primitive *primitive, float (*rows)[4]) {
    uint32_t sets = primitive->influence_sets;
    if (influence(source, sets * 2 + 1) &&
        !GSO_IGNORE(loader, "its WEIGHTS_%u has no joints, or is past the limit, and is left out",
                    sets)) {
        return false;
    }
    return (sets == 0 || read_influences(loader, source, primitive, rows)) &&
           (primitive->target_count == 0 ||
            read_targets(loader, source, primitive, rows + (size_t)sets * 2));
}
