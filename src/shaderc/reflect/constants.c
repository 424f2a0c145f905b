/* Lists each variant's specialisation constants. Stages and variants match them by name. */
#include "shaderc/reflect/shader.h"

uint32_t gso_constant_index(const gso_variant *variant, const char *name) {
    uint32_t index = 0;
    while (index < variant->constants.count &&
           strcmp(variant->constants.items[index].name, name) != 0) {
        index++;
    }
    return index;
}

static void add_constant(gso_job *job, gso_variant *variant, const gso_unit *unit,
                         const gso_named_constant *added) {
    gso_place place = gso_find_declaration(&unit->tokens, added->name)->place;
    gso_named_constants *all = &variant->constants;
    bool is_own = unit == &variant->units[unit->stage];
    uint32_t index = gso_constant_index(variant, added->name);
    if (index == GESSO_MAX_CONSTANTS) {
        gso_job_fail(job, place, "'%s' is one too many: a shader can have at most %d constants",
                     added->name, GESSO_MAX_CONSTANTS);
    }
    if (index == all->count) {
        *GSO_APPEND(job, all->items, all->count) = *added;
        all->items[index].place = place;
        all->items[index].facts.is_length = false;
    }
    gso_blob_constant *known = &all->items[index].facts;
    if (added->is_half) {
        gso_job_note(job, place, "the constant '%s' must be a bool, int, uint or float",
                     added->name);
    } else if (known->scalar != added->facts.scalar || known->is_bool != added->facts.is_bool) {
        gso_job_note(job, place,
                     "the constant '%s' must have the same type in every stage and variant",
                     added->name);
    } else if (is_own && known->value != added->facts.value) {
        gso_job_note(job, place, "the constant '%s' must have the same default in both stages",
                     added->name);
    } else if (is_own && added->is_in_length) {
        gso_job_note(job, place,
                     "the constant '%s' is part of an array's length, which Gesso lays out before "
                     "it has a value; make the constant the whole length",
                     added->name);
    }
    known->is_length |= is_own && added->facts.is_length;
}

static void add_constants(gso_job *job, gso_variant *variant, const gso_variant *from) {
    for (const gso_unit *unit = from->units; unit < from->units + GSO_STAGE_COUNT; unit++) {
        for (size_t i = 0; i < unit->constants.count; i++) {
            add_constant(job, variant, unit, &unit->constants.items[i]);
        }
    }
}

/* Variants share the header, so each also takes the constants that only others have. */
void gso_link_constants(gso_job *job, gso_program *program) {
    const gso_variant *end = program->variants + program->source.variant_count;
    for (gso_variant *variant = program->variants; variant < end; variant++) {
        job->variant = variant->macros->name;
        add_constants(job, variant, variant);
        for (const gso_variant *other = program->variants; other < end; other++) {
            job->variant = other->macros->name;
            add_constants(job, variant, other);
        }
    }
    job->variant = NULL;
}
