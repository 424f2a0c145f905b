#include "shaderc/lower/lower.h"

#include "shaderc/lower/define.h"

/*
 * The user's names could be keywords of another language, and lower precision would make the
 * picture differ. A binding is all that a backend goes by.
 */
static void strip(gso_module *module) {
    GSO_EACH(name, module->names) {
        gso_remove(name);
    }
    GSO_EACH(decoration, module->decorations) {
        if (decoration->operands[decoration->op == SpvOpDecorate ? 1 : 2] ==
            SpvDecorationRelaxedPrecision) {
            gso_remove(decoration);
        }
    }
}

static void number_constants(gso_module *module, const gso_variant *variant,
                             gso_named_constants constants) {
    for (size_t i = 0; i < constants.count; i++) {
        if (constants.items[i].bits) {
            GSO_DECORATE(module, constants.items[i].bits, SpvDecorationSpecId,
                         gso_constant_index(variant, constants.items[i].name));
        }
    }
}

static void make_read_only(gso_module *module, const gso_layout *block) {
    const gso_member *members = gso_members_of(module, block->type);
    for (uint32_t i = 0; i < block->count; i++) {
        if (!members[i].read_only) {
            GSO_DECORATE_MEMBER(module, block->type, i, SpvDecorationNonWritable);
        }
    }
}

/* See GSO_FRAGMENT_OUTPUTS. */
static uint32_t output_register(const gso_unit *unit, uint32_t slot) {
    uint32_t number = GSO_FRAGMENT_OUTPUTS;
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *other = &unit->resources[i];
        number -= other->used && gso_is_exclusive(&other->storage) && other->slot >= slot;
    }
    return number;
}

static void bind_resource(gso_module *module, const gso_target *target,
                          const gso_resource *resource) {
    uint32_t binding = resource->slot;
    if (resource->class == GSO_CLASS_STORAGE) {
        bool shares_with_textures = target->language == GSO_LANGUAGE_SPIRV ||
                                    target->language == GSO_LANGUAGE_WGSL ||
                                    (target->language == GSO_LANGUAGE_HLSL && resource->layout &&
                                     !resource->storage.written);
        binding += shares_with_textures ? GSO_STORAGE_BINDING_BASE : 0;
        if (target->language == GSO_LANGUAGE_HLSL && target->stage == GSO_STAGE_FRAGMENT &&
            resource->used && !shares_with_textures) {
            binding = output_register(target->unit, resource->slot);
        }
        if (resource->layout && !resource->storage.written) {
            make_read_only(module, resource->layout);
        }
    }
    gso_set_binding(module, resource->variable, resource->class != GSO_CLASS_UNIFORM, binding);
}

static SpvId declare_carrier(gso_module *module, const gso_target *target, SpvStorageClass storage,
                             uint32_t location, bool is_index) {
    gso_port port = {.scalar = GSO_SCALAR_UINT,
                     .components = is_index ? 1 : 4,
                     .interpolation = 1U << SpvDecorationFlat};
    return gso_declare_port(module, target, storage, location, &port);
}

static gso_rows merged_rows(gso_module *module, const gso_target *target) {
    const gso_merge_plan *plan = &target->variant->plan;
    bool vertex = target->unit->stage == GSO_STAGE_VERTEX;
    const uint32_t *locations = vertex ? plan->attributes : plan->varyings;
    gso_rows rows = {.rows_per_draw =
                         gso_user_rows(target->program) + (target->variant->per_draw_slots != 0)};
    if (vertex ? plan->merging == GSO_MERGE_TABLE : plan->fragment_reads_table) {
        rows.block = gso_declare_rows(module, GSO_SLOT_DRAW_DATA, GSO_TABLE_ROWS);
        rows.draw_index = declare_carrier(module, target, SpvStorageClassInput, locations[0], true);
        return rows;
    }
    for (uint32_t row = 0; row < GSO_MAX_ROWS; row++) {
        if (locations[row] != GSO_NO_LOCATION) {
            rows.inputs[row] =
                declare_carrier(module, target, SpvStorageClassInput, locations[row], false);
        }
    }
    gso_gather_rows(module, &rows, target->unit->rows.indexed);
    return rows;
}

static void pass_rows_on(gso_module *module, const gso_target *target, const gso_rows *rows) {
    const gso_merge_plan *plan = &target->variant->plan;
    gso_move_to_start(module);
    for (uint32_t row = 0; row < GSO_MAX_ROWS; row++) {
        if (plan->varyings[row] == GSO_NO_LOCATION) {
            continue;
        }
        SpvId output = declare_carrier(module, target, SpvStorageClassOutput, plan->varyings[row],
                                       plan->fragment_reads_table);
        SpvId value = plan->fragment_reads_table ? gso_emit_load(module, rows->draw_index)
                                                 : gso_emit_row(module, rows, row, 0);
        GSO_EMIT(module, SpvOpStore, 0, output, value);
    }
}

static gso_rows lower_draw_data(gso_module *module, const gso_target *target) {
    if (target->path == GSO_PATH_DIRECT) {
        uint32_t count = gso_user_rows(target->program);
        return (gso_rows){.block = count ? gso_declare_rows(module, GSO_SLOT_DRAW_DATA, count) : 0};
    }
    gso_rows rows = merged_rows(module, target);
    if (target->unit->stage == GSO_STAGE_VERTEX) {
        pass_rows_on(module, target, &rows);
    }
    return rows;
}

static void define(gso_module *module, const gso_target *target) {
    const uint32_t *group_size = target->variant->group_size;
    gso_widen_halves(module);
    const gso_bounds *bounds = gso_find_bounds(module, group_size);
    gso_define_maths(module, bounds);
    gso_clamp_indices(module, bounds);
    gso_define_discard(module, bounds, target);
    gso_zero_variables(module, group_size);
}

gso_module *gso_lower(gso_job *job, const gso_target *target) {
    const gso_unit *unit = target->unit;
    gso_module *module = gso_module_parse(job, &target->program->source, unit->spirv);
    gso_named_constants constants = gso_expand_constants(module);
    gso_split_textures(module);
    gso_flatten_cube_images(module);
    number_constants(module, target->variant, constants);
    strip(module);
    gso_simplify(module, target->language);
    define(module, target);
    gso_lower_gather_offsets(module);
    gso_lower_packing(module, target->language);
    gso_lower_ports(module, target);
    gso_lower_builtins(module, target);
    /* In the others, globals start at zero anyway. */
    if (target->language != GSO_LANGUAGE_HLSL && target->language != GSO_LANGUAGE_WGSL) {
        gso_zero_globals(module);
    }

    gso_rows draw_data = lower_draw_data(module, target);
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *resource = &unit->resources[i];
        if (resource->class == GSO_CLASS_DRAW_DATA) {
            gso_read_from_rows(module, resource, &draw_data);
        } else if (resource->texture.table) {
            gso_lower_table(module, target, resource);
        } else {
            bind_resource(module, target, resource);
        }
    }
    if (unit->has_per_draw_texture && target->path != GSO_PATH_DIRECT) {
        gso_lower_textures(module, target, &draw_data);
    }
    return module;
}
