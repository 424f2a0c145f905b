/* Gives each name one slot for all stages and variants, and checks that its declarations agree. */
#include "shaderc/reflect/shader.h"

#include <string.h>

static const struct {
    const char *name;
    uint32_t slots;
} classes[] = {
    [GSO_CLASS_UNIFORM] = {"uniform", GESSO_MAX_UNIFORM_SLOTS},
    [GSO_CLASS_TEXTURE] = {"texture", GESSO_MAX_TEXTURE_SLOTS},
    [GSO_CLASS_STORAGE] = {"storage", GESSO_MAX_STORAGE_SLOTS},
    [GSO_CLASS_DRAW_DATA] = {"push_constant", 1},
};

static bool same_name(const gso_resource *a, const gso_resource *b) {
    return a->class == b->class &&
           (a->class == GSO_CLASS_DRAW_DATA || strcmp(a->name, b->name) == 0);
}

static gso_resource *find_shared(const gso_program *program, const gso_resource *resource) {
    for (size_t i = 0; i < program->resource_count; i++) {
        if (same_name(&program->resources[i], resource)) {
            return &program->resources[i];
        }
    }
    return NULL;
}

static _Noreturn void disagree(gso_job *job, const gso_resource *resource,
                               const gso_resource *first, const char *what) {
    gso_place place = first->declaration->place;
    gso_job_fail(job, resource->declaration->place,
                 "'%s' must have the same %s in every stage and variant; it differs from %s:%u",
                 resource->name, what, gso_file_name(place.file), place.line);
}

static void add_shared(gso_job *job, gso_program *program, const gso_resource *resource) {
    GSO_APPEND(job, program->resources, program->resource_count)->name = NULL;
    gso_resource *all = program->resources;
    const gso_token *token = resource->declaration;
    size_t at = program->resource_count - 1;
    for (; at > 0 && all[at - 1].declaration->main_line > token->main_line; at--) {
        all[at] = all[at - 1];
    }
    all[at] = *resource;
}

static void share(gso_job *job, gso_program *program, const gso_resource *resource) {
    if (resource->has_slot && resource->slot >= classes[resource->class].slots) {
        gso_job_fail(job, resource->declaration->place,
                     "'%s' has the binding %u, but the last %s slot is %u", resource->name,
                     resource->slot, classes[resource->class].name,
                     classes[resource->class].slots - 1);
    }
    gso_resource *shared = find_shared(program, resource);
    if (!shared) {
        add_shared(job, program, resource);
        return;
    }
    if (!shared->layout != !resource->layout ||
        (shared->layout && !gso_layouts_equal(shared->layout, resource->layout))) {
        disagree(job, resource, shared, "members");
    }
    if (resource->has_slot) {
        if (shared->has_slot && shared->slot != resource->slot) {
            disagree(job, resource, shared, "binding");
        }
        shared->has_slot = true;
        shared->slot = resource->slot;
    }
}

static void give_free_slot(gso_job *job, gso_program *program, gso_resource *resource) {
    uint32_t taken = 0;
    for (size_t i = 0; i < program->resource_count; i++) {
        const gso_resource *other = &program->resources[i];
        if (other->class == resource->class && other->has_slot) {
            taken |= 1U << other->slot;
        }
    }
    resource->has_slot = true;
    resource->slot = 0;
    while (taken & (1U << resource->slot)) {
        resource->slot++;
    }
    if (resource->slot >= classes[resource->class].slots) {
        gso_job_fail(job, resource->declaration->place, "all %u %s slots are taken before '%s'",
                     classes[resource->class].slots, classes[resource->class].name, resource->name);
    }
}

/* Names that are never in one variant together can share a slot. */
static void take_slots(gso_job *job, const gso_program *program, gso_variant *variant) {
    const gso_resource *holders[GSO_COUNT_OF(classes)][GESSO_MAX_TEXTURE_SLOTS] = {0};
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        const gso_unit *unit = &variant->units[stage];
        for (size_t i = 0; i < unit->resource_count; i++) {
            gso_resource *resource = &unit->resources[i];
            resource->slot = find_shared(program, resource)->slot;
            const gso_resource *holder = holders[resource->class][resource->slot];
            if (holder && !same_name(holder, resource)) {
                gso_job_fail(job, resource->declaration->place, "'%s' and '%s' both use %s slot %u",
                             resource->name, holder->name, classes[resource->class].name,
                             resource->slot);
            }
            if (holder &&
                memcmp(&holder->texture, &resource->texture, sizeof holder->texture) != 0) {
                disagree(job, resource, holder, "type");
            }
            holders[resource->class][resource->slot] = resource;
        }
    }
}

/* SPIR-V lists variables in order of first use. Tokens are in one array, in order of the text. */
static void sort_by_declaration(gso_unit *unit) {
    for (size_t i = 1; i < unit->resource_count; i++) {
        gso_resource resource = unit->resources[i];
        size_t at = i;
        for (; at > 0 && unit->resources[at - 1].declaration > resource.declaration; at--) {
            unit->resources[at] = unit->resources[at - 1];
        }
        unit->resources[at] = resource;
    }
}

void gso_assign_slots(gso_job *job, gso_program *program) {
    for (size_t v = 0; v < program->source.variant_count; v++) {
        job->variant = program->variants[v].macros->name;
        for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
            gso_unit *unit = &program->variants[v].units[stage];
            sort_by_declaration(unit);
            for (size_t i = 0; i < unit->resource_count; i++) {
                share(job, program, &unit->resources[i]);
            }
        }
    }
    job->variant = NULL;
    for (size_t i = 0; i < program->resource_count; i++) {
        gso_resource *resource = &program->resources[i];
        if (!resource->has_slot) {
            give_free_slot(job, program, resource);
        }
        if (resource->class == GSO_CLASS_DRAW_DATA) {
            program->draw_data = resource->layout;
        }
    }
    for (size_t v = 0; v < program->source.variant_count; v++) {
        job->variant = program->variants[v].macros->name;
        take_slots(job, program, &program->variants[v]);
    }
    job->variant = NULL;
}
