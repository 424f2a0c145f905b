/*
 * New code for a living shader. A whole new shader and new pipelines are made beside the old, and
 * only then change places with them, so a failure changes nothing and the GPU is never waited for.
 */
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/holds.h"
#include "common/shader/fit.h"
#include "common/shader/pipeline.h"
#include "common/shader/warming.h"

#include <string.h>

typedef struct comparison {
    const gso_shader *shader;
    const gso_blob *first, *fresh;
    bool quiet; /* a difference is no error */
} comparison;

static bool refuse(comparison blobs, const char *what, const char *name, const char *change) {
    return !blobs.quiet &&
           gso_fail(GESSO_ERROR_MISMATCH,
                    "shader \"%s\" no longer fits the program, which must be built again: %s "
                    "\"%s\" %s",
                    gso_label(&blobs.shader->object), what, name, change);
}

static bool same_name(comparison blobs, gso_blob_span first, gso_blob_span fresh) {
    return strcmp(gso_blob_text(blobs.first, first), gso_blob_text(blobs.fresh, fresh)) == 0;
}

/* A slot may fall empty, since a program can bind more than a shader reads. */
static bool check_slot(comparison blobs, const char *what, gso_blob_span first, gso_blob_span fresh,
                       bool same_type) {
    const char *name = gso_blob_text(blobs.fresh, fresh);
    if (fresh.size == 0) {
        return true;
    }
    if (!same_name(blobs, first, fresh)) {
        return refuse(blobs, what, name, "is new, or has another slot");
    }
    return same_type || refuse(blobs, what, name, "is declared differently");
}

static bool check_uniforms(comparison blobs) {
    for (size_t slot = 0; slot < GESSO_MAX_UNIFORM_SLOTS; slot++) {
        const gso_blob_block *first = &blobs.first->uniforms[slot];
        const gso_blob_block *fresh = &blobs.fresh->uniforms[slot];
        if (!check_slot(blobs, "the block", first->name, fresh->name,
                        first->signature == fresh->signature)) {
            return false;
        }
    }
    const gso_blob_block *first = &blobs.first->uniforms[GSO_SLOT_DRAW_DATA];
    const gso_blob_block *fresh = &blobs.fresh->uniforms[GSO_SLOT_DRAW_DATA];
    if (fresh->size == 0 && first->size != 0) {
        return refuse(blobs, "the per-draw data", gso_blob_text(blobs.first, first->name),
                      "is gone");
    }
    return first->signature == fresh->signature ||
           refuse(blobs, "the per-draw data", gso_blob_text(blobs.fresh, fresh->name),
                  first->size ? "is declared differently" : "is new");
}

static bool check_textures(comparison blobs) {
    bool fit = true;
    for (size_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS && fit; slot++) {
        const gso_blob_texture *first = &blobs.first->textures[slot];
        const gso_blob_texture *fresh = &blobs.fresh->textures[slot];
        fit = check_slot(blobs, "the texture", first->name, fresh->name,
                         first->kind == fresh->kind && first->scalar == fresh->scalar &&
                             first->shadow == fresh->shadow && first->table == fresh->table &&
                             first->multisampled == fresh->multisampled);
    }
    return fit;
}

static bool check_storage(comparison blobs) {
    bool fit = true;
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS && fit; slot++) {
        const gso_blob_storage *first = &blobs.first->storage[slot];
        const gso_blob_storage *fresh = &blobs.fresh->storage[slot];
        fit = check_slot(blobs, fresh->image_kind ? "the image" : "the buffer", first->name,
                         fresh->name,
                         first->signature == fresh->signature && first->written >= fresh->written &&
                             first->image_kind == fresh->image_kind &&
                             first->image_format == fresh->image_format);
    }
    return fit;
}

static bool same_type(const gso_blob_port *first, const gso_blob_port *fresh) {
    return first->components == fresh->components && first->scalar == fresh->scalar;
}

/* A blob lists only the inputs that are read, so one may come or go. */
static bool check_input(comparison blobs, size_t location) {
    const gso_blob_port *first = &blobs.first->inputs[location];
    const gso_blob_port *fresh = &blobs.fresh->inputs[location];
    if (first->components) {
        return check_slot(blobs, "the vertex input", first->name, fresh->name,
                          same_type(first, fresh));
    }
    for (size_t other = 0; other < GESSO_MAX_VERTEX_ATTRIBUTES && fresh->components; other++) {
        if (same_name(blobs, blobs.first->inputs[other].name, fresh->name)) {
            return refuse(blobs, "the vertex input", gso_blob_text(blobs.fresh, fresh->name),
                          "has another location");
        }
    }
    return true;
}

static bool check_inputs(comparison blobs) {
    for (size_t location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        if (!check_input(blobs, location)) {
            return false;
        }
    }
    return true;
}

/* Pipelines are made for these. */
static bool check_outputs(comparison blobs) {
    if (blobs.first->has_second_source != blobs.fresh->has_second_source) {
        return refuse(blobs, "the output at", "index = 1",
                      blobs.fresh->has_second_source ? "is new" : "is no longer written");
    }
    for (size_t location = 0; location < GESSO_MAX_COLOR_TARGETS; location++) {
        const gso_blob_port *first = &blobs.first->outputs[location];
        const gso_blob_port *fresh = &blobs.fresh->outputs[location];
        if (!fresh->components && first->components) {
            return refuse(blobs, "the output", gso_blob_text(blobs.first, first->name),
                          "is no longer written");
        }
        if (!same_type(first, fresh)) {
            return refuse(blobs, "the output", gso_blob_text(blobs.fresh, fresh->name),
                          first->components ? "is declared differently" : "is new");
        }
    }
    return true;
}

/* Whether new code still fits the data that the program passes. */
static bool check_layout(comparison blobs) {
    const gso_blob *fresh = blobs.fresh;
    if (memcmp(blobs.first->group_size, fresh->group_size, sizeof fresh->group_size) != 0) {
        return refuse(blobs, "the work group's", "local_size", "is different");
    }
    return check_uniforms(blobs) && check_textures(blobs) && check_storage(blobs) &&
           check_inputs(blobs);
}

/* Any living bundle that draws with the pipeline, or NULL. */
static const gso_object *bundle_of(const gso_pipeline_object *pipeline) {
    gso_lock();
    const gso_hold *hold = pipeline->object.holds;
    while (hold && !gso_has_handle(hold->holder->object)) {
        hold = hold->next_on_held;
    }
    const gso_object *bundle = hold ? hold->holder->object : NULL;
    gso_unlock();
    return bundle;
}

/* A bundle holds data in the old layout, and nothing could tell it to stop using that. */
static bool check_no_bundle(const gso_shader *shader) {
    GSO_EACH_OBJECT (gso_pipeline_object, pipeline, GSO_PIPELINE) {
        const gso_object *bundle = pipeline->shader == shader ? bundle_of(pipeline) : NULL;
        if (bundle) {
            return gso_fail(GESSO_ERROR_MISMATCH,
                            "shader \"%s\" has a new layout, but bundle \"%s\" was recorded with "
                            "the old one; destroy that first",
                            gso_label(&shader->object), gso_label(bundle));
        }
    }
    return true;
}

static bool check_interface(const gso_shader *shader, const gso_blob *fresh, bool redefines) {
    comparison blobs = {shader, shader->first_blob, fresh, false};
    if ((blobs.first->stages ^ fresh->stages) & GSO_IN_COMPUTE) {
        return refuse(blobs, "the stage", "compute", shader->compute ? "is gone" : "is new");
    }
    comparison layouts = blobs;
    layouts.quiet = redefines;
    return (check_layout(layouts) || (redefines && check_no_bundle(shader))) &&
           check_outputs(blobs);
}

typedef struct pipeline_pair {
    gso_pipeline_object *living, *fresh;
} pipeline_pair;

/* What the pipeline has been drawn with must go on working, unless its meshes are to change. */
static bool build_like(gso_pipeline_object *fresh, const gso_variant *variant, bool redefines) {
    const gso_shader *shader = fresh->shader;
    uint64_t missing = shader->inputs;
    for (size_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        missing &= ~variant->key.layout->ports[stream];
    }
    for (uint32_t location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        const gso_blob_port *input = &shader->blob->inputs[location];
        if (missing & gso_port(location, input->scalar)) {
            return redefines ||
                   gso_fail(GESSO_ERROR_MISMATCH,
                            "shader \"%s\" now reads \"%s\" at location %u, which pipeline \"%s\" "
                            "has been drawn without",
                            gso_label(&shader->object), gso_blob_text(shader->blob, input->name),
                            location, gso_label(&fresh->object));
        }
    }
    bool merged =
        variant->key.path != GSO_PATH_DIRECT && gso_can_merge(shader, variant->key.layout);
    return gso_variant_of(fresh, variant->key.layout,
                          merged ? shader->merged_path : GSO_PATH_DIRECT,
                          variant->key.target) != NULL;
}

static bool add_pair(gso_array *pairs, gso_pipeline_object *living, gso_shader *shader,
                     bool redefines) {
    gesso_pipeline_desc desc = {.label = living->object.label};
    if (living->specialisation) {
        memcpy(desc.constants, living->specialisation->given, sizeof desc.constants);
    }
    gso_pipeline_object *fresh = gso_pipeline_create(shader, &desc);
    pipeline_pair *pair = fresh ? gso_array_push(pairs, sizeof *pair) : NULL;
    if (!pair) {
        if (fresh) {
            gso_object_destroy(&fresh->object);
        }
        return false;
    }
    *pair = (pipeline_pair){living, fresh};
    fresh->state = living->state;
    bool built = gso_programs_of(fresh) != NULL;
    for (const gso_variant *old = living->variants; old && built; old = old->next) {
        built = build_like(fresh, old, redefines);
    }
    return built;
}

/* A bundle goes on drawing with a pipeline that has been destroyed. */
static bool is_in_use(const gso_pipeline_object *pipeline) {
    return gso_has_handle(&pipeline->object) || bundle_of(pipeline);
}

static bool build_pipelines(const gso_shader *living, gso_shader *fresh, gso_array *pairs,
                            bool redefines) {
    bool built = gso_program_of(fresh, &fresh->programs, GSO_PATH_DIRECT) != NULL;
    GSO_EACH_OBJECT (gso_pipeline_object, pipeline, GSO_PIPELINE) {
        if (built && pipeline->shader == living && is_in_use(pipeline)) {
            built = add_pair(pairs, pipeline, fresh, redefines);
        }
    }
    return built;
}

/* The fresh shader is left with what the living one no longer needs, to free. */
static void swap_shaders(gso_shader *living, gso_shader *fresh, bool redefines) {
    gso_shader old = {.first_blob = redefines ? living->first_blob : NULL};
    gso_take_code(&old, living);
    gso_lock();
    gso_take_code(living, fresh);
    living->first_blob = redefines ? fresh->blob : living->first_blob;
    gso_unlock();
    gso_take_code(fresh, &old);
    fresh->blob = old.blob == living->first_blob ? NULL : old.blob;
    fresh->first_blob = old.first_blob;
}

static bool replace(gso_shader *living, gso_shader *fresh, bool redefines) {
    gso_array pairs = {0};
    gso_finish_warming();
    gso_finish_programs(living, &living->programs);
    bool built = build_pipelines(living, fresh, &pairs, redefines);
    if (built) {
        swap_shaders(living, fresh, redefines);
        gso_rearrangements++;
    }
    for (size_t i = 0; i < pairs.size / sizeof(pipeline_pair); i++) {
        pipeline_pair pair = ((const pipeline_pair *)pairs.data)[i];
        if (built) {
            gso_swap_variants(pair.living, pair.fresh);
        }
        gso_object_destroy(&pair.fresh->object);
    }
    gso_array_free(&pairs);
    return built;
}

static bool give_code(const char *call, gesso_shader shader, gesso_bytes compiled, bool redefines) {
    gso_shader *living =
        gso_enter_between_passes(call) ? gso_resolve(GSO_SHADER, sizeof *living, shader.id) : NULL;
    gso_shader *fresh = living ? gso_shader_create(compiled) : NULL;
    if (!fresh) {
        return false;
    }
    bool replaced =
        check_interface(living, fresh->blob, redefines) && replace(living, fresh, redefines);
    gso_object_destroy(&fresh->object);
    return replaced;
}

bool gesso_shader_replace(gesso_shader shader, gesso_bytes compiled) {
    return give_code(__func__, shader, compiled, false);
}

bool gesso_shader_redefine(gesso_shader shader, gesso_bytes compiled) {
    return give_code(__func__, shader, compiled, true);
}
