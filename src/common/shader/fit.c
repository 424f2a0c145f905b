#include "common/shader/fit.h"

#include "common/base/checks.h"

const char *gso_scalar_name(gso_scalar scalar) {
    static const char *const names[] = {
        [GSO_SCALAR_FLOAT] = "float", [GSO_SCALAR_UINT] = "uint", [GSO_SCALAR_SINT] = "int"};
    return names[scalar];
}

static void report_color_target(const gso_pipeline_object *pipeline, const gso_target *target,
                                uint32_t refused) {
    const char *label = gso_label(&pipeline->object);
    for (uint32_t i = 0; i < target->formats.color_count; i++) {
        const gso_blob_port *output = &pipeline->shader->blob->outputs[i];
        const char *format = gso_format_name(target->formats.color[i]);
        if (output->components && target->refused_outputs & gso_port(i, output->scalar)) {
            gso_report(GESSO_ERROR_MISMATCH,
                       "pipeline \"%s\" writes \"%s\" as %s, but colour attachment %u is %s", label,
                       gso_blob_text(pipeline->shader->blob, output->name),
                       gso_scalar_name(output->scalar), i, format);
            return;
        }
        if (refused >> i & 1) {
            gso_report(GESSO_ERROR_MISMATCH,
                       "pipeline \"%s\" blends, which colour attachment %u, of %s, cannot do",
                       label, i, format);
            return;
        }
    }
}

void gso_report_target(const gso_pipeline_object *pipeline, const gso_target *target,
                       uint32_t allows) {
    const char *label = gso_label(&pipeline->object);
    uint32_t refused = pipeline->uses & ~allows;
    if (refused & (GSO_USES_DEPTH | GSO_USES_STENCIL)) {
        const char *what = refused & GSO_USES_DEPTH ? "depth" : "stencil";
        gso_report(GESSO_ERROR_MISMATCH, "pipeline \"%s\" uses %s, but no attachment has %s", label,
                   what, what);
    } else if (refused & GSO_WRITES_DEPTH_STENCIL) {
        gso_report(GESSO_ERROR_MISMATCH,
                   "pipeline \"%s\" writes depth or stencil, but that attachment is read-only",
                   label);
    } else if (refused & GSO_USES_SECOND_SOURCE) {
        gso_report(GESSO_ERROR_MISMATCH,
                   "pipeline \"%s\" blends by a second source, which needs one colour attachment, "
                   "and there are %u",
                   label, target->formats.color_count);
    } else {
        report_color_target(pipeline, target, refused);
    }
}

void gso_report_layout(const gso_shader *shader, const gso_layout *layout, const gso_mesh *mesh) {
    const char *label = gso_label(&shader->object);
    for (uint32_t location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        const gso_blob_port *input = &shader->blob->inputs[location];
        gesso_vertex_format format = layout->attributes[location].format;
        if (!input->components || (format && gso_vertex_scalar(format) == input->scalar)) {
            continue;
        }
        const char *name = gso_blob_text(shader->blob, input->name);
        if (!mesh) {
            gso_report(GESSO_ERROR_MISMATCH,
                       "shader \"%s\" reads \"%s\" at location %u, but there is no mesh", label,
                       name, location);
        } else {
            gso_report(GESSO_ERROR_MISMATCH,
                       "shader \"%s\" reads \"%s\" as %s at location %u, where mesh \"%s\" has %s",
                       label, name, gso_scalar_name(input->scalar), location,
                       gso_label(&mesh->object),
                       format ? gso_scalar_name(gso_vertex_scalar(format)) : "nothing");
        }
        return;
    }
}

void gso_report_data(const gso_shader *shader, gesso_bytes data) {
    if (gso_check_bytes("the per-draw data", data)) {
        gso_report(GESSO_ERROR_SIZE, "the per-draw data has %zu bytes, but shader \"%s\" takes %u",
                   data.size, gso_label(&shader->object), shader->data_stride);
    }
}
