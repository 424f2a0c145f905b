/*
 * Turns cube images into 2D array images, which every backend has. The third coordinate of both
 * counts faces, so only their sizes differ.
 */
#include "shaderc/spirv/module.h"

#include <string.h>

enum { FACES = 6 };

static bool is_cube_image(const gso_instruction *type) {
    return type->op == SpvOpTypeImage && type->operands[GSO_IMAGE_DIMENSIONS] == SpvDimCube &&
           type->operands[GSO_IMAGE_SAMPLED] != 1;
}

static SpvId measure_as_array(gso_module *module, gso_instruction *query, const void *unused) {
    (void)unused;
    if (query->op != SpvOpImageQuerySize ||
        !is_cube_image(gso_type_of(module, query->operands[0]))) {
        return 0;
    }
    SpvId type = gso_number_type(module, GSO_SCALAR_SINT, 3);
    SpvId size = GSO_EMIT(module, SpvOpImageQuerySize, type, query->operands[0]);
    if (query->type != type) {
        return GSO_EMIT(module, SpvOpVectorShuffle, query->type, size, size, 0, 1);
    }
    SpvId cubes =
        GSO_EMIT(module, SpvOpSDiv, gso_number_type(module, GSO_SCALAR_SINT, 1),
                 gso_emit_part(module, size, 2), gso_constant(module, GSO_SCALAR_SINT, 1, FACES));
    return GSO_EMIT(module, SpvOpCompositeInsert, type, cubes, size, 2);
}

static gso_instruction *twin_of(const gso_module *module, const gso_instruction *type) {
    GSO_EACH(other, module->globals) {
        if (other != type && other->op == SpvOpTypeImage && other->count == type->count &&
            memcmp(other->operands, type->operands, type->count * sizeof *type->operands) == 0) {
            return other;
        }
    }
    return NULL;
}

/* SPIR-V lets no image type be declared twice. */
static void merge_types(gso_module *module, gso_instruction *old, gso_instruction *kept) {
    gso_instruction *scalar = gso_definition(module, kept->operands[GSO_IMAGE_SCALAR]);
    if (scalar->next != kept) {
        gso_move_before(kept, scalar->next);
    }
    GSO_EACH(user, module->globals) {
        uint32_t part = user->op == SpvOpTypePointer;
        if ((part || user->op == SpvOpTypeArray) && user->operands[part] == old->id) {
            user->operands[part] = kept->id;
        }
    }
    GSO_EACH(user, module->code) {
        user->type = user->type == old->id ? kept->id : user->type;
    }
    module->definitions[old->id] = NULL;
    gso_remove(old);
}

void gso_flatten_cube_images(gso_module *module) {
    gso_replace_each(module, measure_as_array, NULL);
    GSO_EACH(type, module->globals) {
        if (is_cube_image(type)) {
            type->operands[GSO_IMAGE_DIMENSIONS] = SpvDim2D;
            type->operands[GSO_IMAGE_ARRAYED] = true;
            gso_instruction *twin = twin_of(module, type);
            if (twin) {
                merge_types(module, type, twin);
            }
        }
    }
    gso_instruction *needless = gso_capability(module, SpvCapabilityImageCubeArray);
    if (needless) {
        gso_remove(needless);
    }
}
