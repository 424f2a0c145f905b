/*
 * Per-draw textures on the merged paths: a layer of an array, or an entry of the texture table.
 * Then a program's own table, which takes the same form.
 */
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

static SpvId declare_table(gso_module *module, uint32_t size) {
    gso_require_capability(module, SpvCapabilitySampledImageArrayDynamicIndexing);
    gso_require_capability(module, SpvCapabilityShaderNonUniform);
    gso_require_capability(module, SpvCapabilitySampledImageArrayNonUniformIndexing);
    gso_require_extension(module, "SPV_EXT_descriptor_indexing");

    SpvId type = sampler_type(module, false);
    type = gso_declare(module, SpvOpTypeArray, 0, GSO_WORDS(type, gso_uint(module, size)));
    SpvId table = gso_variable(module, SpvStorageClassUniformConstant, type);
    gso_set_binding(module, table, GSO_TEXTURE_TABLE_SET, GSO_TEXTURE_TABLE_BINDING);
    return table;
}

static void mark_non_uniform(gso_module *module, SpvId variable) {
    GSO_EACH(use, module->code) {
        if (!takes_texture(use) || gso_origin(module, use->operands[0])->id != variable) {
            continue;
        }
        if (use->op == SpvOpLoad || use->op == SpvOpImage) {
            GSO_DECORATE(module, use->id, SpvDecorationNonUniform);
        }
    }
}

static void read_table(gso_module *module, marked texture, SpvId table) {
    mark_non_uniform(module, texture.variable);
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

/* Sizes come from the texture's entry, since Zink crashes on asking a handle for them. */
static void answer_queries(gso_module *module, SpvId variable, SpvId entry) {
    GSO_EACH(query, module->code) {
        if ((query->op != SpvOpImageQuerySizeLod && query->op != SpvOpImageQueryLevels) ||
            gso_origin(module, query->operands[0])->id != variable) {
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

/* Loads the texture's entry for gso_make_bindless. */
static void read_handle(gso_module *module, marked texture, const gso_rows *table,
                        gso_instruction *start) {
    SpvId entry =
        gso_variable(module, SpvStorageClassPrivate, gso_number_type(module, GSO_SCALAR_UINT, 4));
    gso_set_name(module, entry, entry_name(module->job, texture.component));
    module->cursor = start;
    GSO_EMIT(module, SpvOpStore, 0, entry,
             gso_emit_row(module, table, 0, emit_choice(module, texture)));
    answer_queries(module, texture.variable, entry);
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
        table = declare_table(module, GSO_TEXTURE_TABLE_SIZE);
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

static const char bindless_extensions[] = "#extension GL_ARB_bindless_texture : require\n"
                                          "#extension GL_NV_gpu_shader5 : enable\n";

/* SPIR-V has no bindless handles, so each sampler's declaration becomes a macro. */
static const char *define_sampler(gso_module *module, const char *glsl, SpvId variable,
                                  uint32_t binding, const char *entry) {
    gso_job *job = module->job;
    const char *name = gso_name_of(module, variable, GSO_WHOLE);
    return gso_replace_all(
        job, glsl, gso_job_format(job, "layout(binding = %u) uniform sampler2D %s;", binding, name),
        gso_job_format(job, "#define %s sampler2D(%s.xy)", name, entry));
}

const char *gso_make_bindless(gso_module *module, const gso_target *target, const char *glsl) {
    const gso_unit *unit = target->unit;
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *texture = &unit->resources[i];
        if (texture->texture.per_draw) {
            glsl = define_sampler(module, glsl, texture->variable, texture->slot,
                                  entry_name(module->job, component_of(target->variant, texture)));
        }
    }
    return gso_add_directives(module->job, glsl, bindless_extensions);
}

/* ---- A program's own table ---- */

/* In GLSL each place that indexes the table has a sampler of its own, known by this binding. */
enum { MEMBER_BINDING = GESSO_MAX_TEXTURE_SLOTS };

static SpvId clamp_to_table(gso_module *module, SpvId index, SpvId measure) {
    SpvId sint = gso_number_type(module, GSO_SCALAR_SINT, 1);
    SpvId uint = gso_number_type(module, GSO_SCALAR_UINT, 1);
    SpvId zero = gso_zero(module, sint);
    SpvId image = GSO_EMIT(module, SpvOpImage, gso_pointee(module, measure)->operands[0],
                           gso_emit_load(module, measure));
    SpvId size = GSO_EMIT(module, SpvOpImageQuerySizeLod,
                          gso_number_type(module, GSO_SCALAR_SINT, 2), image, zero);
    SpvId last =
        GSO_EMIT(module, SpvOpISub, uint, gso_emit_part(module, size, 0), gso_uint(module, 1));
    if (gso_type_of(module, index)->id == sint) {
        index = GSO_EMIT(module, SpvOpBitcast, uint,
                         GSO_EMIT_STANDARD(module, sint, GLSLstd450SMax, index, zero));
    }
    return GSO_EMIT_STANDARD(module, uint, GLSLstd450UMin, index, last);
}

/* Replaces the access chain at the cursor by a sampler, for gso_make_table_bindless. */
static void read_member_handle(gso_module *module, const gso_rows *handles, SpvId index) {
    SpvId member =
        gso_variable(module, SpvStorageClassUniformConstant, sampler_type(module, false));
    SpvId entry =
        gso_variable(module, SpvStorageClassPrivate, gso_number_type(module, GSO_SCALAR_UINT, 4));
    gso_set_binding(module, member, 1, MEMBER_BINDING);
    gso_set_name(module, entry, entry_name(module->job, member));
    GSO_EMIT(module, SpvOpStore, 0, entry, gso_emit_row(module, handles, 0, index));
    gso_instruction *chain = module->cursor;
    GSO_EACH(load, module->code) {
        if (load->op == SpvOpLoad && load->operands[0] == chain->id) {
            load->operands[0] = member;
        }
    }
    gso_remove(chain);
    answer_queries(module, member, entry);
}

void gso_lower_table(gso_module *module, const gso_target *target, const gso_resource *table) {
    SpvId measure =
        gso_variable(module, SpvStorageClassUniformConstant, sampler_type(module, false));
    gso_set_binding(module, measure, 1, table->slot);
    gso_require_capability(module, SpvCapabilityImageQuery);
    gso_rows handles = {0};
    SpvId array = 0;
    if (target->language == GSO_LANGUAGE_GLSL) {
        handles.block =
            gso_declare_rows(module, GSO_FIRST_TABLE_BLOCK + table->slot, GSO_MAX_TABLE_TEXTURES);
    } else {
        array = declare_table(module, GSO_MAX_TABLE_TEXTURES);
        mark_non_uniform(module, table->variable);
    }
    GSO_EACH(chain, module->code) {
        if (chain->op != SpvOpAccessChain || chain->operands[0] != table->variable) {
            continue;
        }
        module->cursor = chain;
        SpvId index = clamp_to_table(module, chain->operands[1], measure);
        if (!array) {
            read_member_handle(module, &handles, index);
            continue;
        }
        chain->operands[0] = array;
        chain->operands[1] = index;
        GSO_DECORATE(module, index, SpvDecorationNonUniform);
        GSO_DECORATE(module, chain->id, SpvDecorationNonUniform);
    }
}

const char *gso_make_table_bindless(gso_module *module, const char *glsl) {
    bool found = false;
    GSO_EACH(global, module->globals) {
        if (gso_is_variable(global, SpvStorageClassUniformConstant) &&
            gso_decoration_of(module, global->id, GSO_WHOLE, SpvDecorationBinding) ==
                MEMBER_BINDING) {
            glsl = define_sampler(module, glsl, global->id, MEMBER_BINDING,
                                  entry_name(module->job, global->id));
            found = true;
        }
    }
    return found ? gso_add_directives(module->job, glsl, bindless_extensions) : glsl;
}
