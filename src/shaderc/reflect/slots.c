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
    /* With a file for each stage, the order in which they come is that of declaration. */
    bool one_file = program->source.main_file_count == 1;
    for (; one_file && at > 0 && all[at - 1].declaration->main_line > token->main_line; at--) {
        all[at] = all[at - 1];
    }
    all[at] = *resource;
}

static void share_members(gso_job *job, gso_resource *shared, const gso_resource *resource) {
    if (!shared->layout != !resource->layout) {
        disagree(job, resource, shared, "members");
    }
    if (!shared->layout || gso_layouts_equal(shared->layout, resource->layout)) {
        return;
    }
    if (shared->class == GSO_CLASS_STORAGE) {
        disagree(job, resource, shared, "members");
    }
    gso_field clash[2];
    shared->layout = gso_unite_layouts(job, shared->layout, resource->layout, clash);
    if (!shared->layout) {
        gso_place place = shared->declaration->place;
        gso_job_fail(job, resource->declaration->place,
                     "'%s' has '%s' at offset %u, which clashes with '%s' at offset %u in %s:%u; "
                     "every stage and variant needs the same members, or offsets that keep them "
                     "apart",
                     resource->name, clash[1].name, clash[1].offset, clash[0].name, clash[0].offset,
                     gso_file_name(place.file), place.line);
    }
}

static void share(gso_job *job, gso_program *program, const gso_resource *resource) {
    gso_resource *shared = find_shared(program, resource);
    if (!shared) {
        add_shared(job, program, resource);
        return;
    }
    share_members(job, shared, resource);
    shared->part.length = GSO_MAX(shared->part.length, resource->part.length);
    shared->displaced |= resource->displaced;
    if (resource->has_binding) {
        if (shared->has_binding &&
            (shared->set != resource->set || shared->binding != resource->binding)) {
            disagree(job, resource, shared, "binding");
        }
        shared->has_binding = true;
        shared->set = resource->set;
        shared->binding = resource->binding;
    }
}

/* A bit for each slot that the resource would fill from `first`. */
static uint32_t slots_from(const gso_resource *resource, uint32_t first) {
    return ((1U << GSO_MAX(resource->part.length, 1)) - 1) << first;
}

static bool fits_at(const gso_resource *resource, uint32_t first, uint32_t taken) {
    uint32_t limit = classes[resource->class].slots;
    return first < limit && GSO_MAX(resource->part.length, 1) <= limit - first &&
           !(slots_from(resource, first) & taken);
}

static bool asks_for_slot(const gso_resource *resource) {
    return resource->has_binding && resource->set == 0;
}

static void give_free_slot(gso_job *job, const gso_program *program, gso_resource *resource) {
    uint32_t taken = 0;
    for (size_t i = 0; i < program->resource_count; i++) {
        const gso_resource *other = &program->resources[i];
        if (other->class == resource->class && other->has_slot) {
            taken |= slots_from(other, other->slot);
        }
    }
    uint32_t limit = classes[resource->class].slots;
    bool as_asked = asks_for_slot(resource) && fits_at(resource, resource->binding, taken);
    resource->has_slot = true;
    resource->slot = as_asked ? resource->binding : 0;
    while (resource->slot < limit && !fits_at(resource, resource->slot, taken)) {
        resource->slot++;
    }
    if (resource->slot < limit) {
        return;
    }
    const char *class = classes[resource->class].name;
    gso_place place = resource->declaration->place;
    if (resource->part.length > 1) {
        gso_job_fail(job, place, "'%s' needs a run of %u free %s slots, and the %u have none",
                     resource->name, resource->part.length, class, limit);
    }
    gso_job_fail(job, place, "all %u %s slots are taken before '%s'", limit, class, resource->name);
}

static uint64_t rank_of(const gso_resource *resource) {
    return resource->has_binding ? (uint64_t)resource->set << 32 | resource->binding : UINT64_MAX;
}

/* By set and binding, and then by declaration. NULL once all have a slot. */
static gso_resource *next_without_slot(const gso_program *program) {
    gso_resource *next = NULL;
    for (size_t i = 0; i < program->resource_count; i++) {
        gso_resource *resource = &program->resources[i];
        if (!resource->has_slot && (!next || rank_of(resource) < rank_of(next))) {
            next = resource;
        }
    }
    return next;
}

static void give_slots(gso_job *job, gso_program *program) {
    for (size_t i = 0; i < program->resource_count; i++) {
        gso_resource *resource = &program->resources[i];
        resource->has_slot = asks_for_slot(resource) && !resource->displaced &&
                             !resource->part.length && fits_at(resource, resource->binding, 0);
        resource->slot = resource->binding;
        if (resource->class == GSO_CLASS_DRAW_DATA) {
            program->draw_data = resource->layout;
        }
    }
    for (gso_resource *next; (next = next_without_slot(program)) != NULL;) {
        give_free_slot(job, program, next);
    }
}

/* Names that are never in one variant together can share a slot. */
static void take_slots(gso_job *job, const gso_program *program, gso_variant *variant) {
    const gso_resource *holders[GSO_COUNT_OF(classes)][GESSO_MAX_TEXTURE_SLOTS] = {0};
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        const gso_unit *unit = &variant->units[stage];
        for (size_t i = 0; i < unit->resource_count; i++) {
            gso_resource *resource = &unit->resources[i];
            const gso_resource *shared = find_shared(program, resource);
            resource->slot = shared->slot + resource->part.element;
            resource->united = shared->layout;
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

static void assign(gso_job *job, void *argument) {
    gso_program *program = argument;
    program->resources = NULL;
    program->resource_count = 0;
    for (size_t u = 0; u < gso_unit_count(program); u++) {
        job->variant = program->variants[u / GSO_STAGE_COUNT].macros->name;
        gso_unit *unit = gso_unit_at(program, u);
        sort_by_declaration(unit);
        for (size_t i = 0; i < unit->resource_count; i++) {
            share(job, program, &unit->resources[i]);
        }
    }
    job->variant = NULL;
    give_slots(job, program);
    for (size_t v = 0; v < program->source.variant_count; v++) {
        job->variant = program->variants[v].macros->name;
        take_slots(job, program, &program->variants[v]);
    }
    job->variant = NULL;
}

static bool reads_draw_data(const gso_program *program) {
    bool reads = false;
    for (size_t u = 0; u < gso_unit_count(program); u++) {
        const gso_unit *unit = gso_unit_at(program, u);
        for (size_t i = 0; i < unit->resource_count; i++) {
            reads |= unit->resources[i].class == GSO_CLASS_DRAW_DATA && unit->resources[i].used;
        }
    }
    return reads;
}

/* Draws still pass per-draw data that no stage reads, so its last declaration has to stay. */
static bool is_needless(const gso_resource *resource, const void *draw_data_is_read) {
    return !resource->used &&
           (resource->class != GSO_CLASS_DRAW_DATA || *(const bool *)draw_data_is_read);
}

/* What is never used keeps its slot, so that an edit moves no other, unless it is in the way. */
void gso_assign_slots(gso_job *job, gso_program *program) {
    gso_name_resources(job, program);
    size_t error_count = job->error_count;
    if (!gso_job_try(job, assign, program)) {
        job->error_count = GSO_MIN(job->error_count, error_count);
        bool draw_data_is_read = reads_draw_data(program);
        gso_drop_resources(program, is_needless, &draw_data_is_read);
        assign(job, program);
    }
}
