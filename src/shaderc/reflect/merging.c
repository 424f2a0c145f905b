/* Finds the rows that each stage reads on the merged paths, and the locations that carry them. */
#include "shaderc/lower/rows.h"

#include <string.h>

/* Gives each row the lowest free location, or none at all if they do not fit. */
static bool place_rows(uint32_t rows, const gso_port *ports, uint32_t limit,
                       uint32_t locations[GSO_MAX_ROWS]) {
    uint32_t next = 0;
    for (uint32_t row = 0; row < GSO_MAX_ROWS; row++) {
        locations[row] = GSO_NO_LOCATION;
        if (!(rows & (1U << row))) {
            continue;
        }
        while (next < limit && ports[next].used) {
            next++;
        }
        if (next == limit) {
            place_rows(0, ports, limit, locations);
            return false;
        }
        locations[row] = next++;
    }
    return true;
}

static void plan_locations(gso_variant *variant) {
    enum { INDEX_ONLY = 1 };
    const gso_unit *vertex = &variant->units[GSO_STAGE_VERTEX];
    const gso_unit *fragment = &variant->units[GSO_STAGE_FRAGMENT];
    gso_merge_plan *plan = &variant->plan;
    plan->possible = vertex->module && !(fragment->module &&
                                         gso_find_builtin(fragment->module, SpvBuiltInPrimitiveId));

    uint32_t varyings = GSO_MAX_VARYINGS - gso_builtin_registers(variant);
    /* Even with a table, varyings are cheaper than a lookup for each fragment. */
    plan->fragment_reads_table =
        !place_rows(fragment->rows.read, vertex->outputs, varyings, plan->varyings);
    if (plan->fragment_reads_table) {
        plan->possible &= place_rows(INDEX_ONLY, vertex->outputs, varyings, plan->varyings);
    }
    if (plan->fragment_reads_table ||
        !place_rows(vertex->rows.read | fragment->rows.read, vertex->inputs,
                    GESSO_MAX_VERTEX_ATTRIBUTES, plan->attributes)) {
        plan->merging = GSO_MERGE_TABLE;
        plan->possible &=
            place_rows(INDEX_ONLY, vertex->inputs, GESSO_MAX_VERTEX_ATTRIBUTES, plan->attributes);
    }
    if (!plan->possible) {
        plan->merging = GSO_MERGE_ATTRIBUTES;
        place_rows(0, vertex->inputs, 0, plan->attributes);
    }
}

uint32_t gso_user_rows(const gso_program *program) {
    return program->draw_data ? gso_row_count(program->draw_data) : 0;
}

/* Returns whether the unit declares the name. */
static bool apply_mark(gso_job *job, gso_variant *variant, gso_unit *unit, gso_mark mark) {
    for (size_t i = 0; i < unit->resource_count; i++) {
        gso_resource *resource = &unit->resources[i];
        gso_blob_texture *texture = &resource->texture;
        if (strcmp(resource->name, mark.name) != 0) {
            continue;
        }
        if (texture->kind != GESSO_TEXTURE_2D || texture->scalar != GSO_SCALAR_FLOAT ||
            texture->shadow || texture->multisampled || texture->table || resource->part.length) {
            gso_job_fail(job, mark.place, "'%s' must be a plain sampler2D to be per_draw",
                         mark.name);
        }
        texture->per_draw = resource->used;
        unit->has_per_draw_texture |= resource->used;
        variant->per_draw_slots |= (uint32_t)resource->used << resource->slot;
        return true;
    }
    return false;
}

static void mark_textures(gso_job *job, gso_program *program, gso_mark mark) {
    if (program->source.stage_lines[GSO_STAGE_COMPUTE]) {
        gso_job_fail(job, mark.place, "dispatches never merge, so per_draw has no use in compute");
    }
    bool declared = false;
    for (size_t v = 0; v < program->source.variant_count; v++) {
        gso_variant *variant = &program->variants[v];
        job->variant = variant->macros->name;
        for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
            declared |= apply_mark(job, variant, &variant->units[stage], mark);
        }
    }
    job->variant = NULL;
    if (!declared) {
        gso_job_fail(job, mark.place, "'%s' is marked per_draw, but no sampler2D has that name",
                     mark.name);
    }
}

static void find_rows(const gso_program *program, gso_unit *unit) {
    for (size_t i = 0; i < unit->resource_count; i++) {
        if (unit->resources[i].class == GSO_CLASS_DRAW_DATA) {
            unit->rows = gso_find_rows(unit->module, &unit->resources[i]);
        }
    }
    unit->rows.read |= (uint32_t)unit->has_per_draw_texture << gso_user_rows(program);
}

/* Vulkan has one set for a table, which per_draw textures would need too. */
static void check_tables(gso_job *job, const gso_variant *variant, const gso_unit *unit,
                         uint32_t *slots) {
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *resource = &unit->resources[i];
        if (!resource->texture.table) {
            continue;
        }
        if ((*slots | variant->per_draw_slots) & ~(1U << resource->slot)) {
            gso_job_fail(
                job, resource->declaration->place,
                "'%s' is a table, so the shader can have no other, and no per_draw texture",
                resource->name);
        }
        *slots |= 1U << resource->slot;
    }
}

void gso_plan_merging(gso_job *job, gso_program *program) {
    for (size_t i = 0; i < program->source.per_draw_count; i++) {
        mark_textures(job, program, program->source.per_draw[i]);
    }
    for (size_t v = 0; v < program->source.variant_count; v++) {
        gso_variant *variant = &program->variants[v];
        uint32_t table_slots = 0;
        for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
            check_tables(job, variant, &variant->units[stage], &table_slots);
            find_rows(program, &variant->units[stage]);
        }
        plan_locations(variant);
        variant->plan.possible &= !program->source.no_merge;
        variant->per_draw_slots = variant->plan.possible ? variant->per_draw_slots : 0;
    }
}
