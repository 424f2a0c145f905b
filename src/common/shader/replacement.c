/*
 * New code for a living shader. A whole new shader and new pipelines are made beside the old, and
 * only then change places with them, so a failure changes nothing and the GPU is never waited for.
 */
#include "common/device/device.h"
#include "common/pass/queue.h"
#include "common/shader/fit.h"
#include "common/shader/pipeline.h"

#include <string.h>

typedef struct pipeline_pair {
    gso_pipeline_object *living, *fresh;
} pipeline_pair;

/* What the pipeline has been drawn with must go on working. */
static bool build_like(gso_pipeline_object *fresh, const gso_variant *variant) {
    const gso_shader *shader = fresh->shader;
    uint64_t missing = shader->inputs;
    for (size_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        missing &= ~variant->layout->ports[stream];
    }
    for (uint32_t location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        const gso_blob_port *input = &shader->blob->inputs[location];
        if (missing & gso_port(location, input->scalar)) {
            return gso_fail(GESSO_ERROR_MISMATCH,
                            "shader \"%s\" now reads \"%s\" at location %u, which pipeline \"%s\" "
                            "has been drawn without",
                            gso_label(&shader->object), gso_blob_text(shader->blob, input->name),
                            location, gso_label(&fresh->object));
        }
    }
    bool merged = variant->path != GSO_PATH_DIRECT && gso_can_merge(shader, variant->layout);
    return gso_variant_of(fresh, variant->layout, merged ? shader->merged_path : GSO_PATH_DIRECT,
                          variant->target) != NULL;
}

static bool add_pair(gso_array *pairs, gso_pipeline_object *living, gso_shader *shader) {
    gso_pipeline_object *fresh =
        gso_pipeline_create(shader, &(gesso_pipeline_desc){.label = living->object.label});
    pipeline_pair *pair = fresh ? gso_array_push(pairs, sizeof *pair) : NULL;
    if (!pair) {
        if (fresh) {
            gso_object_destroy(&fresh->object);
        }
        return false;
    }
    *pair = (pipeline_pair){living, fresh};
    fresh->state = living->state;
    bool built = true;
    for (const gso_variant *old = living->variants; old && built; old = old->next) {
        built = build_like(fresh, old);
    }
    return built;
}

static bool build_pipelines(const gso_shader *living, gso_shader *fresh, gso_array *pairs) {
    bool built = gso_program_of(fresh, GSO_PATH_DIRECT) != NULL;
    GSO_EACH_OBJECT (gso_pipeline_object, pipeline, GSO_PIPELINE) {
        if (built && pipeline->shader == living && gso_has_handle(&pipeline->object)) {
            built = add_pair(pairs, pipeline, fresh);
        }
    }
    return built;
}

/* Gives `shader` all that `from` has, but for its place among the objects. */
static void take_code(gso_shader *shader, const gso_shader *from) {
    memcpy((uint8_t *)shader + sizeof shader->object, (const uint8_t *)from + sizeof from->object,
           sizeof *shader - sizeof shader->object);
    for (size_t path = 0; path < GSO_PATH_COUNT; path++) {
        shader->programs[path].label = gso_label(&shader->object);
    }
}

static void swap_shaders(gso_shader *living, gso_shader *fresh) {
    gso_shader old = {0};
    take_code(&old, living);
    take_code(living, fresh);
    take_code(fresh, &old);
    living->first_blob = old.first_blob ? old.first_blob : old.blob;
    fresh->blob = old.first_blob ? old.blob : NULL;
    fresh->first_blob = NULL;
}

static void take_variants(gso_pipeline_object *pipeline, gso_variant *variants) {
    pipeline->variants = variants;
    for (gso_variant *variant = variants; variant; variant = variant->next) {
        variant->base.program = &pipeline->shader->programs[variant->path];
    }
}

static bool replace(gso_shader *living, gso_shader *fresh) {
    gso_array pairs = {0};
    bool built = build_pipelines(living, fresh, &pairs);
    if (built) {
        swap_shaders(living, fresh);
    }
    for (size_t i = 0; i < pairs.size / sizeof(pipeline_pair); i++) {
        pipeline_pair pair = ((const pipeline_pair *)pairs.data)[i];
        if (built) {
            gso_variant *old = pair.living->variants;
            take_variants(pair.living, pair.fresh->variants);
            take_variants(pair.fresh, old);
        }
        gso_object_destroy(&pair.fresh->object);
    }
    gso_array_free(&pairs);
    return built;
}

bool gesso_shader_replace(gesso_shader shader, gesso_bytes compiled) {
    gso_shader *living = gso_enter_between_passes(__func__)
                             ? gso_resolve(GSO_SHADER, sizeof *living, shader.id)
                             : NULL;
    gso_shader *fresh = living ? gso_shader_create(compiled) : NULL;
    if (!fresh) {
        return false;
    }
    bool replaced = gso_check_interface(living, fresh->blob) && replace(living, fresh);
    gso_object_destroy(&fresh->object);
    return replaced;
}
