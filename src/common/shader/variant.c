#include "common/shader/pipeline.h"

#include "common/base/interned.h"
#include "common/device/device.h"
#include "common/device/format_support.h"

#include <string.h>

bool gso_add_color_format(gso_target_formats *formats, uint32_t index, gesso_format format) {
    if (index != formats->color_count) {
        return gso_fail_field(GESSO_ERROR_ARGUMENT, "color[%u] is given, but color[%u] is not",
                              index, formats->color_count);
    }
    if (index >= gso_device.caps.max_color_targets) {
        return gso_fail_field(GESSO_ERROR_LIMIT, "this device has only %u colour targets",
                              gso_device.caps.max_color_targets);
    }
    formats->color[formats->color_count++] = format;
    return true;
}

bool gso_check_has_attachment(const gso_target_formats *formats) {
    return formats->color_count || formats->depth ||
           gso_fail_field(GESSO_ERROR_ARGUMENT, "there is neither a colour nor a depth attachment");
}

const gso_target *gso_target_of(const gso_target_formats *formats) {
    gso_target target;
    memset(&target, 0, sizeof target);
    target.formats = *formats;
    for (uint32_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        gesso_format format = formats->color[i];
        target.allows |= (uint32_t)(!format || gso_format_features(format)->blend) << i;
        for (uint32_t scalar = 0; format && scalar <= GSO_SCALAR_SINT; scalar++) {
            target.refused_outputs |= scalar == gso_format_scalar(format) ? 0 : gso_port(i, scalar);
        }
    }
    const gesso_format_info *depth = gesso_format_describe(formats->depth);
    target.allows |= (depth->depth ? GSO_USES_DEPTH | GSO_WRITES_DEPTH_STENCIL : 0U) |
                     (depth->stencil ? GSO_USES_STENCIL : 0U) |
                     (formats->color_count <= 1 ? GSO_USES_SECOND_SOURCE : 0U);
    return gso_intern(&target, sizeof target);
}

static void add_draw_data(const gso_shader *shader, gso_vertex_input *input) {
    const gso_blob *blob = shader->blob;
    bool table = shader->rows_in_table;
    for (uint32_t row = 0; row < (table ? 1 : GSO_MAX_ROWS); row++) {
        if (blob->row_locations[row] != GSO_NO_LOCATION) {
            input->attributes[blob->row_locations[row]] =
                (gesso_vertex_attribute){table ? GESSO_VERTEX_UINT : GESSO_VERTEX_UINT4,
                                         row * GSO_ROW_BYTES, GSO_STREAM_DRAW_DATA};
        }
    }
    input->streams[GSO_STREAM_DRAW_DATA].stride = table ? sizeof(uint32_t) : shader->row_stride;
    input->streams[GSO_STREAM_DRAW_DATA].per_instance = true;
}

static const gso_vertex_input *vertex_input_of(const gso_shader *shader, const gso_layout *layout,
                                               gso_path path) {
    gso_vertex_input input;
    memset(&input, 0, sizeof input);
    for (size_t location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        if (shader->blob->inputs[location].components) {
            uint32_t stream = layout->attributes[location].stream;
            input.attributes[location] = layout->attributes[location];
            input.streams[stream].stride = layout->strides[stream];
            input.streams[stream].per_instance = layout->instance_streams >> stream & 1;
        }
    }
    if (path != GSO_PATH_DIRECT && shader->row_stride) {
        add_draw_data(shader, &input);
    }
    return gso_intern(&input, sizeof input);
}

/* A stored format may have channels that the user's lacks, and those must keep their values. */
static void fit_to_target(gso_pipeline *state, const gso_target_formats *formats) {
    state->target = gso_stored_formats(formats);
    state->alpha_to_coverage &= formats->samples > 1;
    for (size_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        gso_color_state *color = &state->color[i];
        uint32_t stored = gesso_format_describe(state->target.color[i])->channels;
        uint32_t kept = stored & ~gesso_format_describe(formats->color[i])->channels;
        /* Channels that are not there count as written: drivers are faster with a full mask. */
        color->write_mask = color->write_mask & stored & ~kept
                                ? (color->write_mask | (GESSO_CHANNEL_RGBA & ~stored)) & ~kept
                                : 0;
        color->blended &= color->write_mask != 0;
    }
}

static bool check_colors_alike(const gso_pipeline *state) {
    const gso_color_state *first = NULL;
    for (size_t i = 0; i < GESSO_MAX_COLOR_TARGETS && !gso_device.caps.independent_blend; i++) {
        const gso_color_state *color = &state->color[i];
        if (color->write_mask == 0) {
            continue;
        }
        first = first ? first : color;
        if (color->write_mask != first->write_mask ||
            memcmp(&color->blend, &first->blend, sizeof color->blend) != 0) {
            return gso_fail(GESSO_ERROR_UNSUPPORTED,
                            "pipeline \"%s\" writes attachment %zu with another blend or other "
                            "channels than the first, and this device lacks independent_blend",
                            state->label, i);
        }
    }
    return true;
}

static gso_map variants;

static void add_variant(gso_pipeline_object *pipeline, gso_variant *variant) {
    variant->key.pipeline = pipeline;
    variant->next = pipeline->variants;
    pipeline->variants = variant;
    gso_map_add(&variants, &variant->link, variant, GSO_KEY_THROUGH(&variant->key, path));
}

gso_variant *gso_describe_variant(gso_pipeline_object *pipeline, const gso_variant_key *key) {
    gso_variant *variant = gso_allocate(sizeof *variant);
    if (!variant) {
        return NULL;
    }
    gso_shader *shader = pipeline->shader;
    gso_pipeline *base = &variant->base;
    *variant = (gso_variant){.key = *key, .base = pipeline->state};
    if (key->target) {
        fit_to_target(base, &key->target->formats);
    }
    base->input = check_colors_alike(base) ? vertex_input_of(shader, key->layout, key->path) : NULL;
    gso_programs *programs = base->input ? gso_programs_of(pipeline) : NULL;
    base->program = programs ? gso_program_of(shader, programs, key->path) : NULL;
    if (!base->program) {
        gesso_free(variant);
        return NULL;
    }
    return variant;
}

gso_variant *gso_find_variant(const gso_variant_key *key) {
    return gso_map_find(&variants, GSO_KEY_THROUGH(key, path));
}

gso_variant *gso_adopt_variant(gso_pipeline_object *pipeline, gso_variant *variant, bool built) {
    if (built && !gso_find_variant(&variant->key)) {
        gso_device.stats.pipelines_built++;
        add_variant(pipeline, variant);
        return variant;
    }
    if (built) {
        gso_destroy_api_pipeline(&variant->base);
    }
    gesso_free(variant);
    return NULL;
}

gso_pipeline *gso_variant_of(gso_pipeline_object *pipeline, const gso_layout *layout, gso_path path,
                             const gso_target *target) {
    /* Most pipelines have only a few, which take less time to compare than a key takes to hash. */
    enum { FEW = 4 };
    gso_variant *variant = pipeline->variants;
    for (size_t i = 0; variant && i < FEW; i++, variant = variant->next) {
        if (variant->key.layout == layout && variant->key.target == target &&
            variant->key.path == path) {
            return &variant->base;
        }
    }
    const gso_variant_key key = {pipeline, layout, target, path};
    variant = gso_find_variant(&key);
    if (!variant) {
        variant = gso_describe_variant(pipeline, &key);
        bool built = variant && gso_create_api_pipeline(&variant->base);
        variant = gso_adopt_variant(pipeline, variant, built);
    }
    return variant ? &variant->base : NULL;
}

static void take_variants(gso_pipeline_object *pipeline, gso_variant *list,
                          gso_specialisation *own) {
    gso_programs *programs = own ? &own->programs : &pipeline->shader->programs;
    gso_label_programs(pipeline->shader, programs);
    pipeline->specialisation = own;
    pipeline->variants = NULL;
    while (list) {
        gso_variant *variant = list;
        list = variant->next;
        gso_map_remove(&variants, &variant->link);
        add_variant(pipeline, variant);
        variant->base.program = &programs->of_path[variant->key.path];
    }
}

void gso_swap_variants(gso_pipeline_object *one, gso_pipeline_object *other) {
    gso_variant *first = one->variants;
    gso_specialisation *own = one->specialisation;
    take_variants(one, other->variants, other->specialisation);
    take_variants(other, first, own);
}

void gso_free_variants(gso_pipeline_object *pipeline) {
    while (pipeline->variants) {
        gso_variant *variant = pipeline->variants;
        pipeline->variants = variant->next;
        gso_map_remove(&variants, &variant->link);
        gso_destroy_api_pipeline(&variant->base);
        gesso_free(variant);
    }
}
