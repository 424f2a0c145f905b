/* Settles which resources are the same one, where their names in the GLSL do not tell. */
#include "shaderc/reflect/shader.h"

/* What all stages and variants do with one separate texture. */
typedef struct texture_use {
    const char *sampler; /* the first, or NULL */
    bool other_samplers;
    bool compared;
    bool fetched; /* with no sampler, which a slot that compares cannot serve */
} texture_use;

void gso_drop_resources(gso_program *program, gso_resource_test *unwanted, const void *argument) {
    for (size_t u = 0; u < gso_unit_count(program); u++) {
        gso_unit *unit = gso_unit_at(program, u);
        size_t kept = 0;
        for (size_t i = 0; i < unit->resource_count; i++) {
            if (!unwanted(&unit->resources[i], argument)) {
                unit->resources[kept++] = unit->resources[i];
            }
        }
        unit->resource_count = kept;
    }
}

static void note_use(gso_job *job, gso_table *uses, const gso_resource *texture) {
    texture_use *use = gso_table_get(uses, texture->name);
    if (!use) {
        use = GSO_NEW(job, texture_use, 1);
        gso_table_set(job, uses, texture->name, use);
    }
    const char *sampler = texture->part.sampler;
    use->compared |= texture->texture.shadow;
    use->fetched |= !*sampler && texture->used;
    if (*sampler) {
        use->sampler = use->sampler ? use->sampler : sampler;
        use->other_samplers |= strcmp(use->sampler, sampler) != 0;
    }
}

static bool is_sampled_only_elsewhere(const gso_resource *texture, const void *uses) {
    if (!texture->part.sampler || *texture->part.sampler || texture->used) {
        return false;
    }
    return ((const texture_use *)gso_table_get(uses, texture->name))->sampler != NULL;
}

static void name_pair(gso_job *job, const gso_table *uses, gso_resource *texture) {
    const texture_use *use = gso_table_get(uses, texture->name);
    if (*texture->part.sampler && (use->other_samplers || (use->compared && use->fetched))) {
        texture->name = gso_job_format(job, "%s_%s", texture->name, texture->part.sampler);
        texture->displaced = true;
    }
}

/* A texture that needs several slots has each named after its sampler too. */
static void name_pairs(gso_job *job, gso_program *program) {
    gso_table uses = {0};
    for (size_t u = 0; u < gso_unit_count(program); u++) {
        const gso_unit *unit = gso_unit_at(program, u);
        for (size_t i = 0; i < unit->resource_count; i++) {
            if (unit->resources[i].part.sampler) {
                note_use(job, &uses, &unit->resources[i]);
            }
        }
    }
    gso_drop_resources(program, is_sampled_only_elsewhere, &uses);
    for (size_t u = 0; u < gso_unit_count(program); u++) {
        const gso_unit *unit = gso_unit_at(program, u);
        for (size_t i = 0; i < unit->resource_count; i++) {
            if (unit->resources[i].part.sampler) {
                name_pair(job, &uses, &unit->resources[i]);
            }
        }
    }
}

/* Stages that were written apart can give one name to two blocks, or one binding to two names. */
static void tell_apart(gso_job *job, const gso_unit *vertex, gso_resource *own) {
    bool shared = false;
    bool binding_is_taken = false;
    for (size_t i = 0; i < vertex->resource_count; i++) {
        const gso_resource *other = &vertex->resources[i];
        if (other->class != own->class) {
            continue;
        }
        bool same_binding =
            other->has_binding && other->set == own->set && other->binding == own->binding;
        if (strcmp(other->name, own->name) != 0) {
            binding_is_taken |= same_binding;
        } else if (own->layout && other->has_binding && !same_binding) {
            own->name = gso_job_format(job, "%s_fragment", own->name);
        } else {
            shared = true;
        }
    }
    own->displaced |= binding_is_taken && !shared;
}

void gso_name_resources(gso_job *job, gso_program *program) {
    name_pairs(job, program);
    for (size_t v = 0; v < program->source.variant_count; v++) {
        const gso_unit *units = program->variants[v].units;
        for (size_t i = 0; i < units[GSO_STAGE_FRAGMENT].resource_count; i++) {
            gso_resource *resource = &units[GSO_STAGE_FRAGMENT].resources[i];
            if (resource->has_binding) {
                tell_apart(job, &units[GSO_STAGE_VERTEX], resource);
            }
        }
    }
}
