/* Offsets in texels that an API cannot take, which therefore move into the coordinate. */
#include "shaderc/lower/lower.h"

/* A gather's component is where a comparison's reference is. */
enum { TEXTURE, COORDINATE, REFERENCE, MASK, GATHER_OFFSET };
enum { LEAST_OFFSET = -8, MOST_OFFSET = 7 }; /* that every device takes */

static SpvId first_two(gso_module *module, gso_scalar scalar, SpvId vector) {
    return GSO_EMIT(module, SpvOpVectorShuffle, gso_number_type(module, scalar, 2), vector, vector,
                    0, 1);
}

/* Of level 0. */
static SpvId width_and_height(gso_module *module, SpvId texture) {
    const gso_instruction *type = gso_definition(module, gso_type_of(module, texture)->operands[0]);
    uint32_t axes = 2 + type->operands[GSO_IMAGE_ARRAYED];
    SpvId image = GSO_EMIT(module, SpvOpImage, type->id, texture);
    gso_require_capability(module, SpvCapabilityImageQuery);
    SpvId size =
        GSO_EMIT(module, SpvOpImageQuerySizeLod, gso_number_type(module, GSO_SCALAR_SINT, axes),
                 image, gso_constant(module, GSO_SCALAR_SINT, 1, 0));
    return first_two(module, GSO_SCALAR_SINT, size);
}

void gso_fold_offset(gso_module *module, gso_instruction *lookup) {
    uint32_t *operands = lookup->operands;
    SpvId offset = operands[--lookup->count];
    operands[MASK] &= ~(uint32_t)(SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask);
    lookup->count -= operands[MASK] == 0;

    module->cursor = lookup;
    SpvId pair = gso_number_type(module, GSO_SCALAR_FLOAT, 2);
    SpvId size =
        GSO_EMIT(module, SpvOpConvertSToF, pair, width_and_height(module, operands[TEXTURE]));
    SpvId shift =
        GSO_EMIT(module, SpvOpFDiv, pair, GSO_EMIT(module, SpvOpConvertSToF, pair, offset), size);
    SpvId at = operands[COORDINATE];
    SpvId moved = GSO_EMIT(module, SpvOpFAdd, pair, first_two(module, GSO_SCALAR_FLOAT, at), shift);
    const gso_instruction *type = gso_type_of(module, at);
    const uint32_t shuffle[] = {moved, at, 0, 1, 4, 5};
    operands[COORDINATE] =
        gso_emit(module, SpvOpVectorShuffle, type->id, shuffle, 2 + gso_part_count(module, type));
}

static bool is_gather_with_offset(const gso_instruction *use) {
    return (use->op == SpvOpImageGather || use->op == SpvOpImageDrefGather) &&
           use->count > GATHER_OFFSET;
}

/* Each of the four results is the last texel of a gather at that offset. */
static SpvId gather_each(gso_module *module, gso_instruction *use, const void *unused) {
    (void)unused;
    const uint32_t *operands = use->operands;
    if (!is_gather_with_offset(use) || operands[MASK] != SpvImageOperandsConstOffsetsMask) {
        return 0;
    }
    SpvId texels[4];
    for (uint32_t i = 0; i < GSO_COUNT_OF(texels); i++) {
        SpvId offset = gso_emit_part(module, operands[GATHER_OFFSET], i);
        SpvId gathered =
            GSO_EMIT(module, use->op, use->type, operands[TEXTURE], operands[COORDINATE],
                     operands[REFERENCE], SpvImageOperandsConstOffsetMask, offset);
        texels[i] = gso_emit_part(module, gathered, 3);
    }
    return gso_emit(module, SpvOpCompositeConstruct, use->type, texels, GSO_COUNT_OF(texels));
}

static bool is_short_constant(gso_module *module, SpvId offset) {
    const gso_instruction *constant = gso_definition(module, offset);
    bool fits = constant->op == SpvOpConstantComposite;
    for (uint32_t axis = 0; fits && axis < constant->count; axis++) {
        uint32_t bits = 0;
        fits = gso_constant_value(module, constant->operands[axis], &bits) &&
               (int32_t)bits >= LEAST_OFFSET && (int32_t)bits <= MOST_OFFSET;
    }
    return fits;
}

void gso_lower_gather_offsets(gso_module *module) {
    gso_instruction *extended = gso_capability(module, SpvCapabilityImageGatherExtended);
    if (extended) {
        gso_remove(extended);
    }
    gso_replace_each(module, gather_each, NULL);
    GSO_EACH(use, module->code) {
        if (is_gather_with_offset(use) &&
            !is_short_constant(module, use->operands[GATHER_OFFSET])) {
            gso_fold_offset(module, use);
        } else if (is_gather_with_offset(use)) {
            use->operands[MASK] = SpvImageOperandsConstOffsetMask;
        }
    }
}
