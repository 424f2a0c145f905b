/* Textures and images, as WGSL has them. */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/maths.h"

/* The operands of a lookup. The third is the reference, a gather's component, or the mask. */
enum { TEXTURE, COORDINATE, REFERENCE };

static SpvId declare_handle(gso_module *module, SpvId type, uint32_t binding) {
    SpvId variable = gso_variable(module, SpvStorageClassUniformConstant, type);
    gso_set_binding(module, variable, 1, binding);
    return variable;
}

static bool takes_texture(const gso_instruction *use) {
    return use->op >= SpvOpImageSampleImplicitLod && use->op <= SpvOpImage;
}

/* Tint can do this too, but then names the sampler even where only the texture is used. */
static void separate_sampler(gso_module *module, SpvId combined) {
    const gso_instruction *type = gso_pointee(module, combined);
    uint32_t slot = (uint32_t)gso_decoration_of(module, combined, GSO_WHOLE, SpvDecorationBinding);
    SpvId texture = declare_handle(module, type->operands[0], slot);
    SpvId sampler = declare_handle(module, gso_declare_once(module, SpvOpTypeSampler, 0, NULL, 0),
                                   GSO_WGSL_SAMPLER_BINDING_BASE + slot);
    gso_stop_passing(module, combined);
    GSO_EACH(use, module->code) {
        module->cursor = use;
        if (use->op == SpvOpLoad && use->operands[0] == combined) {
            gso_remove(use);
        } else if (takes_texture(use) && gso_origin(module, use->operands[0])->id == combined) {
            SpvId image = gso_emit_load(module, texture);
            if (use->op == SpvOpImage) {
                gso_replace(module, image);
            } else {
                use->operands[0] = GSO_EMIT(module, SpvOpSampledImage, type->id, image,
                                            gso_emit_load(module, sampler));
            }
        }
    }
}

/* The access is a part of its type, and has to be the one that the backend gives its layout. */
static void set_access(gso_module *module, const gso_resource *image) {
    gso_stop_passing(module, image->variable);
    gso_remove_decoration(module, image->variable, SpvDecorationNonReadable);
    if (image->storage.written && !image->storage.loaded) {
        GSO_DECORATE(module, image->variable, SpvDecorationNonReadable);
    }
}

/* ---- Lookups ---- */

static const uint32_t *image_type_of(const gso_module *module, const gso_instruction *lookup) {
    const gso_instruction *type = gso_type_of(module, lookup->operands[TEXTURE]);
    return (type->op == SpvOpTypeImage ? type : gso_definition(module, type->operands[0]))
        ->operands;
}

/* The operand that says which optional ones follow it. */
static uint32_t mask_of(const gso_instruction *lookup) {
    return gso_is_literal(lookup->op, REFERENCE) ? REFERENCE : REFERENCE + 1;
}

static bool has_operand(const gso_instruction *lookup, SpvImageOperandsMask bit) {
    return lookup->count > mask_of(lookup) && lookup->operands[mask_of(lookup)] & bit;
}

/* Tint would ignore the offset, which is the last operand. An array's layer stays as it is. */
static void move_fetch(gso_module *module, gso_instruction *fetch) {
    maths in = maths_of(module, fetch->operands[COORDINATE]);
    SpvId offset = fetch->operands[--fetch->count];
    fetch->operands[mask_of(fetch)] ^= SpvImageOperandsConstOffsetMask;
    if (gso_type_of(module, offset)->id != in.type) {
        offset = GSO_EMIT(module, SpvOpCompositeConstruct, in.type, offset,
                          gso_constant(module, in.scalar, 1, 0));
    }
    fetch->operands[COORDINATE] = binary(in, SpvOpIAdd, fetch->operands[COORDINATE], offset);
}

/* Tint would not divide the reference. glslang has put the divisor third. */
static void project_comparison(gso_module *module, gso_instruction *lookup) {
    SpvId *operands = lookup->operands;
    lookup->op = lookup->op == SpvOpImageSampleProjDrefImplicitLod
                     ? SpvOpImageSampleDrefImplicitLod
                     : SpvOpImageSampleDrefExplicitLod;
    SpvId at = operands[COORDINATE];
    SpvId divisor = gso_emit_part(module, at, 2);
    operands[REFERENCE] =
        binary(maths_of(module, divisor), SpvOpFDiv, operands[REFERENCE], divisor);
    SpvId pair = gso_number_type(module, GSO_SCALAR_FLOAT, 2);
    divisor = GSO_EMIT(module, SpvOpCompositeConstruct, pair, divisor, divisor);
    at = GSO_EMIT(module, SpvOpVectorShuffle, pair, at, at, 0, 1);
    operands[COORDINATE] = GSO_EMIT(module, SpvOpFDiv, pair, at, divisor);
}

/* portability.c has let only gradients of zero through, and WGSL compares only at level 0. */
static void drop_gradients(gso_module *module, gso_instruction *lookup) {
    uint32_t *operands = lookup->operands + mask_of(lookup);
    *operands ^= SpvImageOperandsGradMask | SpvImageOperandsLodMask;
    operands[1] = gso_constant(module, GSO_SCALAR_FLOAT, 1, 0);
    operands[2] = lookup->operands[--lookup->count]; /* the offset, if there is one */
}

/* GLSL takes the nearest layer, where Tint would cut the fraction off. */
static void round_layer(gso_module *module, gso_instruction *lookup) {
    uint32_t axis = image_type_of(module, lookup)[GSO_IMAGE_DIMENSIONS] == SpvDimCube ? 3 : 2;
    SpvId at = lookup->operands[COORDINATE];
    SpvId layer = gso_emit_part(module, at, axis);
    layer = call(maths_of(module, layer), GLSLstd450RoundEven, layer);
    lookup->operands[COORDINATE] =
        GSO_EMIT(module, SpvOpCompositeInsert, gso_type_of(module, at)->id, layer, at, axis);
}

static void lower_lookup(gso_module *module, gso_instruction *lookup) {
    if (lookup->op == SpvOpImageFetch) {
        if (has_operand(lookup, SpvImageOperandsConstOffsetMask)) {
            move_fetch(module, lookup);
        }
        return;
    }
    if (lookup->op == SpvOpImageSampleProjDrefImplicitLod ||
        lookup->op == SpvOpImageSampleProjDrefExplicitLod) {
        project_comparison(module, lookup);
    }
    if (lookup->op == SpvOpImageSampleDrefExplicitLod &&
        has_operand(lookup, SpvImageOperandsGradMask)) {
        drop_gradients(module, lookup);
    }
    if (image_type_of(module, lookup)[GSO_IMAGE_ARRAYED]) {
        round_layer(module, lookup);
    }
}

void gso_lower_wgsl_textures(gso_module *module, const gso_unit *unit) {
    GSO_EACH(lookup, module->code) {
        module->cursor = lookup;
        if (lookup->op >= SpvOpImageSampleImplicitLod && lookup->op <= SpvOpImageDrefGather) {
            lower_lookup(module, lookup);
        }
    }
    for (size_t i = 0; i < unit->resource_count; i++) {
        if (unit->resources[i].used && unit->resources[i].storage.image_kind) {
            set_access(module, &unit->resources[i]);
        }
    }
    const bool *used = gso_find_used(module);
    size_t id_count = module->id_count;
    GSO_EACH(global, module->globals) {
        if (global->id < id_count && used[global->id] && global->op == SpvOpVariable &&
            gso_pointee(module, global->id)->op == SpvOpTypeSampledImage) {
            separate_sampler(module, global->id);
        }
    }
}
