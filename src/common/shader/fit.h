/*
 * Whether a pipeline fits its target, mesh and per-draw data. Each test is a few masks; only a
 * failure goes on to work out what to say.
 */
#ifndef GSO_FIT_H
#define GSO_FIT_H

#include "common/buffer/mesh.h"
#include "common/shader/pipeline.h"

/* As in GLSL: "float", "uint" or "int". */
const char *gso_scalar_name(gso_scalar scalar);

void gso_report_target(const gso_pipeline_object *pipeline, const gso_target *target,
                       uint32_t allows);
void gso_report_layout(const gso_shader *shader, const gso_layout *layout, const gso_mesh *mesh);
void gso_report_data(const gso_shader *shader, gesso_bytes data);

static inline bool gso_check_target_fits(const gso_pipeline_object *pipeline,
                                         const gso_target *target, uint32_t allows) {
    bool fits =
        !(pipeline->uses & ~allows) && !(pipeline->shader->outputs & target->refused_outputs);
    if (!fits) {
        gso_report_target(pipeline, target, allows);
    }
    return fits;
}

/* `mesh` may be NULL. */
static inline bool gso_check_layout_fits(const gso_shader *shader, const gso_layout *layout,
                                         const gso_mesh *mesh) {
    uint64_t missing = shader->inputs;
    for (size_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        missing &= ~layout->ports[stream];
    }
    if (missing) {
        gso_report_layout(shader, layout, mesh);
    }
    return !missing;
}

/* A hand-written struct may leave out the padding at the end. */
static inline bool gso_block_fits(size_t given, uint32_t size) {
    return given >= size && given <= gso_align(size, GSO_ROW_BYTES);
}

static inline bool gso_check_data_fits(const gso_shader *shader, gesso_bytes data) {
    bool fits = gso_block_fits(data.size, shader->data_size) && (data.data || data.size == 0);
    if (!fits) {
        gso_report_data(shader, data);
    }
    return fits;
}

/* Instances are the merged path's own, so it cannot also serve a stream of the user's. */
static inline bool gso_can_merge(const gso_shader *shader, const gso_layout *layout) {
    return shader->merged_path != GSO_PATH_DIRECT &&
           (!layout->instance_streams ||
            !(layout->instance_streams & gso_streams_read(shader, layout)));
}

#endif
