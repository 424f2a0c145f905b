/* The controller of pipelines, and the variants that it builds for each layout, path and target. */
#ifndef GSO_PIPELINE_H
#define GSO_PIPELINE_H

#include "common/base/map.h"
#include "common/device/layout.h"
#include "common/shader/constants.h"

/* What a pipeline asks of a target, after a bit for each colour attachment that it blends into. */
enum {
    GSO_USES_DEPTH = 1 << GESSO_MAX_COLOR_TARGETS,
    GSO_USES_STENCIL = GSO_USES_DEPTH << 1,
    GSO_WRITES_DEPTH_STENCIL = GSO_USES_STENCIL << 1,
    GSO_USES_SECOND_SOURCE = GSO_WRITES_DEPTH_STENCIL << 1
};

/* The formats of a pass, as the user gave them. Interned. */
typedef struct gso_target {
    gso_target_formats formats;
    uint32_t allows;          /* the uses above */
    uint64_t refused_outputs; /* gso_port bits of the wrong type for their attachment */
} gso_target;

typedef struct gso_variant_key {
    const struct gso_pipeline_object *pipeline;
    const gso_layout *layout;
    const gso_target *target;
    gso_path path;
} gso_variant_key;

typedef struct gso_variant {
    gso_variant_key key;
    struct gso_variant *next; /* of its pipeline */
    gso_map_link link;
    gso_pipeline base;
} gso_variant;

typedef struct gso_pipeline_object {
    gso_object object;
    gso_shader *shader;
    uint32_t uses; /* of its target */
    bool strip;
    gso_variant *variants;
    atomic_uint warmings;               /* that have been asked for and are not done */
    gso_pipeline state;                 /* what all its variants start from */
    gso_specialisation *specialisation; /* or NULL */
} gso_pipeline_object;

/* pipeline.c */
extern const gso_class gso_pipeline_class;
gso_pipeline_object *gso_pipeline_create(gso_shader *shader, const gesso_pipeline_desc *desc);
/* Its own, or else its shader's. NULL on failure. */
gso_programs *gso_programs_of(gso_pipeline_object *pipeline);
/* See modules.h. Variants are built again as they are needed. */
void gso_pipelines_close(void);

static inline gso_pipeline_object *gso_pipeline_of(gesso_pipeline pipeline) {
    return gso_resolve(GSO_PIPELINE, sizeof(gso_pipeline_object), pipeline.id);
}

/* variant.c. These check the formats of a target as they are added, and then as a whole. */
bool gso_add_color_format(gso_target_formats *formats, uint32_t index, gesso_format format);
bool gso_check_has_attachment(const gso_target_formats *formats);

/* A compute pipeline has no target. NULL on failure. */
const gso_target *gso_target_of(const gso_target_formats *formats);
gso_pipeline *gso_variant_of(gso_pipeline_object *pipeline, const gso_layout *layout, gso_path path,
                             const gso_target *target);

/* The steps of that. Between the last two comes gso_create_api_pipeline, whose result is `built`.
 */
gso_variant *gso_find_variant(const gso_variant_key *key);
gso_variant *gso_describe_variant(gso_pipeline_object *pipeline, const gso_variant_key *key);
/* Frees the variant, and returns NULL, if it was not built or there is one like it by now. */
gso_variant *gso_adopt_variant(gso_pipeline_object *pipeline, gso_variant *variant, bool built);

/* For two pipelines whose shaders have exchanged their code. Their own programs go along. */
void gso_swap_variants(gso_pipeline_object *one, gso_pipeline_object *other);
void gso_free_variants(gso_pipeline_object *pipeline);

/* The streams of the layout that the shader reads, a bit for each. */
static inline uint32_t gso_streams_read(const gso_shader *shader, const gso_layout *layout) {
    uint32_t streams = 0;
    for (uint32_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        streams |= (uint32_t)((layout->ports[stream] & shader->inputs) != 0) << stream;
    }
    return streams;
}

#endif
