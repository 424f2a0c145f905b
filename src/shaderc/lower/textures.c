/* Per-draw textures on the merged paths: a layer of an array, or an entry of the texture table. */
#include "shaderc/lower/lower.h"

/* One per-draw texture of the unit. */
typedef struct marked {
    SpvId variable;
    SpvId row; /* the variable that holds the texture row */
    uint32_t component;
} marked;

static uint32_t component_of(const gso_variant *variant, const gso_resource *texture) {
    uint32_t component = 0;
    for (uint32_t slot = 0; slot < texture->slot; slot++) {
        component += variant->per_draw_slots >> slot & 1;
    }
    return component;
}

static SpvId emit_choice(gso_module *module, marked texture) {
    return GSO_EMIT(module, SpvOpCompositeExtract, gso_number_type(module, GSO_SCALAR_UINT, 1),
                    gso_emit_load(module, texture.row), texture.component);
}

static SpvId sampler_type(gso_module *module, bool arrayed) {
    SpvId scalar = gso_number_type(module, GSO_SCALAR_FLOAT, 1);
    SpvId image =
        gso_declare_once(module, SpvOpTypeImage, 0,
                         GSO_WORDS(scalar, SpvDim2D, 0, arrayed, 0, 1, SpvImageFormatUnknown));
    return gso_declare_once(module, SpvOpTypeSampledImage, 0, GSO_WORDS(image));
}

/* An array has no projecting lookups, so this divides. glslang has put the divisor third. */
static SpvId project(gso_module *module, gso_instruction *lookup, SpvId at) {
    lookup->op = lookup->op == SpvOpImageSampleProjImplicitLod ? SpvOpImageSampleImplicitLod
                                                               : SpvOpImageSampleExplicitLod;
    SpvId pair = gso_number_type(module, GSO_SCALAR_FLOAT, 2);
    SpvId divisor = GSO_EMIT(module, SpvOpVectorShuffle, pair, at, at, 2, 2);
    at = GSO_EMIT(module, SpvOpVectorShuffle, pair, at, at, 0, 1);
    return GSO_EMIT(module, SpvOpFDiv, pair, at, divisor);
}

static void add_layer(gso_module *module, gso_instruction *lookup, marked texture) {
    SpvId at = lookup->operands[1];
    if (lookup->op == SpvOpImageSampleProjImplicitLod ||
        lookup->op == SpvOpImageSampleProjExplicitLod) {
        at = project(module, lookup, at);
    }
    bool fetches = lookup->op == SpvOpImageFetch;
    gso_scalar scalar = fetches ? GSO_SCALAR_SINT : GSO_SCALAR_FLOAT;
    SpvId layer = emit_choice(module, texture);
    layer = GSO_EMIT(module, fetches ? SpvOpBitcast : SpvOpConvertUToF,
                     gso_number_type(module, scalar, 1), layer);
    lookup->operands[1] =
        GSO_EMIT(module, SpvOpCompositeConstruct, gso_number_type(module, scalar, 3), at, layer);
}

static bool takes_texture(const gso_instruction *use) {
    return use->op == SpvOpLoad ||
           (use->op >= SpvOpImageSampleImplicitLod && use->op <= SpvOpImageQueryLevels);
}

static void read_layer(gso_module *module, marked texture, uint32_t slot) {
    SpvId type = sampler_type(module, true);
    SpvId array = gso_variable(module, SpvStorageClassUniformConstant, type);
    gso_set_binding(module, array, 1, slot);
    GSO_EACH(use, module->code) {
        if (use->op == SpvOpLoad && use->operands[0] == texture.variable) {
            use->operands[0] = array;
            use->type = type;
        }
        if (!takes_texture(use) || gso_origin(module, use->operands[0])->id != array) {
            continue;
        }
        module->cursor = use;
        if (use->op == SpvOpImage) {
            use->type = gso_definition(module, type)->operands[0];
        } else if (use->op == SpvOpImageQuerySizeLod) {
            SpvId size = gso_emit(module, use->op, gso_number_type(module, GSO_SCALAR_SINT, 3),
                                  use->operands, use->count);
            gso_replace(module, GSO_EMIT(module, SpvOpVectorShuffle, use->type, size, size, 0, 1));
        } else if (use->op != SpvOpLoad && use->op != SpvOpImageQueryLevels &&
                   use->op != SpvOpImageQueryLod) {
            add_layer(module, use, texture);
        }
    }
}

static SpvId declare_table(gso_module *module) {
    gso_require_capability(module, SpvCapabilitySampledImageArrayDynamicIndexing);
    gso_require_capability(module, SpvCapabilityShaderNonUniform);
    gso_require_capability(module, SpvCapabilitySampledImageArrayNonUniformIndexing);
    gso_require_extension(module, "SPV_EXT_descriptor_indexing");

    SpvId type = sampler_type(module, false);
    type = gso_declare(module, SpvOpTypeArray, 0,
                       GSO_WORDS(type, gso_uint(module, GSO_TEXTURE_TABLE_SIZE)));
    SpvId table = gso_variable(module, SpvStorageClassUniformConstant, type);
    gso_set_binding(module, table, GSO_TEXTURE_TABLE_SET, GSO_TEXTURE_TABLE_BINDING);
    return table;
}

static void read_table(gso_module *module, marked texture, SpvId table) {
    GSO_EACH(use, module->code) {
        if (!takes_texture(use) || gso_origin(module, use->operands[0])->id != texture.variable) {
            continue;
        }
        if (use->op == SpvOpLoad || use->op == SpvOpImage) {
            GSO_DECORATE(module, use->id, SpvDecorationNonUniform);
        }
    }
    GSO_EACH(load, module->code) {
        if (load->op == SpvOpLoad && load->operands[0] == texture.variable) {
            module->cursor = load;
            SpvId index = emit_choice(module, texture);
            SpvId pointer = gso_definition(module, texture.variable)->type;
            load->operands[0] = GSO_EMIT(module, SpvOpAccessChain, pointer, table, index);
            GSO_DECORATE(module, index, SpvDecorationNonUniform);
            GSO_DECORATE(module, load->operands[0], SpvDecorationNonUniform);
        }
    }
}

static const char *entry_name(gso_job *job, uint32_t component) {
    return gso_job_format(job, "gso_texture_entry_%u", component);
}

static SpvId size_of_level(gso_module *module, SpvId entry, SpvId level) {
    SpvId pair = gso_number_type(module, GSO_SCALAR_UINT, 2);
    SpvId shifts = gso_declare_once(module, SpvOpConstantComposite, pair,
                                    GSO_WORDS(gso_uint(module, 0), gso_uint(module, 16)));
    SpvId size = GSO_EMIT(module, SpvOpVectorShuffle, pair, entry, entry, 2, 2);
    size = GSO_EMIT(module, SpvOpShiftRightLogical, pair, size, shifts);
    size = GSO_EMIT(module, SpvOpBitwiseAnd, pair, size,
                    gso_constant(module, GSO_SCALAR_UINT, 2, 0xFFFF));
    level = GSO_EMIT(module, SpvOpBitcast, gso_number_type(module, GSO_SCALAR_UINT, 1), level);
    level = GSO_EMIT(module, SpvOpCompositeConstruct, pair, level, level);
    size = GSO_EMIT(module, SpvOpShiftRightLogical, pair, size, level);
    return GSO_EMIT_STANDARD(module, pair, GLSLstd450UMax, size,
                             gso_constant(module, GSO_SCALAR_UINT, 2, 1));
}

/*
 * Loads the texture's entry for gso_make_bindless. Sizes come from there too, since Zink crashes on
 * asking a handle for them.
 */
static void read_handle(gso_module *module, marked texture, const gso_rows *table,
                        gso_instruction *start) {
    SpvId entry =
        gso_variable(module, SpvStorageClassPrivate, gso_number_type(module, GSO_SCALAR_UINT, 4));
    gso_set_name(module, entry, entry_name(module->job, texture.component));
    module->cursor = start;
    GSO_EMIT(module, SpvOpStore, 0, entry,
             gso_emit_row(module, table, 0, emit_choice(module, texture)));
    GSO_EACH(query, module->code) {
        if ((query->op != SpvOpImageQuerySizeLod && query->op != SpvOpImageQueryLevels) ||
            gso_origin(module, query->operands[0])->id != texture.variable) {
            continue;
        }
        module->cursor = query;
        SpvId value = gso_emit_load(module, entry);
        if (query->op == SpvOpImageQuerySizeLod) {
            value = size_of_level(module, value, query->operands[1]);
        } else {
            value = GSO_EMIT(module, SpvOpCompositeExtract,
                             gso_number_type(module, GSO_SCALAR_UINT, 1), value, 3);
        }
        gso_replace(module, GSO_EMIT(module, SpvOpBitcast, query->type, value));
    }
}

void gso_lower_textures(gso_module *module, const gso_target *target, const gso_rows *rows) {
    const gso_unit *unit = target->unit;
    SpvId row =
        gso_variable(module, SpvStorageClassPrivate, gso_number_type(module, GSO_SCALAR_UINT, 4));
    gso_move_to_start(module);
    GSO_EMIT(module, SpvOpStore, 0, row,
             gso_emit_row(module, rows, gso_user_rows(target->program), 0));
    const gso_instruction *row_is_set = module->cursor->previous;

    gso_rows handles = {0};
    SpvId table = 0;
    if (target->path == GSO_PATH_INDEXED && target->language == GSO_LANGUAGE_GLSL) {
        handles.block = gso_declare_rows(module, GSO_TEXTURE_TABLE_BLOCK, GSO_TEXTURE_TABLE_SIZE);
    } else if (target->path == GSO_PATH_INDEXED) {
        table = declare_table(module);
    }
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *resource = &unit->resources[i];
        if (!resource->texture.per_draw) {
            continue;
        }
        marked texture = {resource->variable, row, component_of(target->variant, resource)};
        gso_stop_passing(module, texture.variable);
        if (handles.block) {
            read_handle(module, texture, &handles, row_is_set->next);
        } else if (table) {
            read_table(module, texture, table);
        } else {
            read_layer(module, texture, resource->slot);
        }
    }
}

/* SPIR-V has no bindless handles, so each sampler's declaration becomes a macro. */
const char *gso_make_bindless(gso_module *module, const gso_target *target, const char *glsl) {
    gso_job *job = module->job;
    const gso_unit *unit = target->unit;
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *texture = &unit->resources[i];
        if (!texture->texture.per_draw) {
            continue;
        }
        const char *name = gso_name_of(module, texture->variable, GSO_WHOLE);
        const char *entry = entry_name(job, component_of(target->variant, texture));
        const char *declaration =
            gso_job_format(job, "layout(binding = %u) uniform sampler2D %s;", texture->slot, name);
        glsl = gso_replace_all(job, glsl, declaration,
                               gso_job_format(job, "#define %s sampler2D(%s.xy)", name, entry));
    }
    return gso_add_directives(job, glsl,
                              "#extension GL_ARB_bindless_texture : require\n"
                              "#extension GL_NV_gpu_shader5 : enable\n");
}
