/* Textures and images, as WGSL has them. */
#include "shaderc/lower/lower.h"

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

/* portability.c has let only gradients of zero through, and WGSL compares only at level 0. */
static void drop_gradients(gso_module *module, gso_instruction *lookup) {
    enum { MASK = 3 };
    uint32_t *operands = lookup->operands + MASK;
    if (*operands & SpvImageOperandsGradMask) {
        *operands ^= SpvImageOperandsGradMask | SpvImageOperandsLodMask;
        operands[1] = gso_constant(module, GSO_SCALAR_FLOAT, 1, 0);
        operands[2] = lookup->operands[--lookup->count]; /* the offset, if there is one */
    }
}

void gso_lower_wgsl_textures(gso_module *module, const gso_unit *unit) {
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
    GSO_EACH(lookup, module->code) {
        if (lookup->op == SpvOpImageSampleDrefExplicitLod ||
            lookup->op == SpvOpImageSampleProjDrefExplicitLod) {
            drop_gradients(module, lookup);
        }
    }
}
