/* GLSL 430 and ESSL lack `offset` and `align`, so members are put in order, with padding. */
#include "shaderc/lower/lower.h"

enum { WORD_BYTES = 4 };

typedef struct padded_block {
    gso_module *module;
    SpvId type;
    SpvId *members; /* their types */
    size_t count;
    uint32_t end;
} padded_block;

static uint32_t alignment_of(const gso_layout *layout, bool std140) {
    return std140 && layout->shape >= GSO_SHAPE_MATRIX ? GSO_ROW_BYTES : layout->alignment;
}

/* With the padding that the rules put after it. */
static uint32_t extent_of(const gso_layout *layout, bool std140) {
    size_t multiple = layout->shape >= GSO_SHAPE_MATRIX ? alignment_of(layout, std140) : 1;
    return (uint32_t)gso_align(layout->size, multiple);
}

static bool follows_std430(const gso_layout *layout) {
    if (layout->shape == GSO_SHAPE_MATRIX) {
        return layout->matrix_stride == layout->alignment;
    }
    if (layout->shape == GSO_SHAPE_ARRAY) {
        return layout->stride == gso_align(layout->element->size, layout->alignment) &&
               follows_std430(layout->element);
    }
    bool follows = true;
    uint32_t end = 0;
    for (uint32_t i = 0; layout->shape == GSO_SHAPE_STRUCT && i < layout->count; i++) {
        gso_field field = layout->fields[i];
        follows &=
            field.offset == gso_align(end, field.layout->alignment) && follows_std430(field.layout);
        end = field.offset + extent_of(field.layout, false);
    }
    return follows;
}

static bool is_std140(const gso_resource *block) {
    bool std140 = block->class == GSO_CLASS_UNIFORM;
    for (uint32_t i = 0; i < block->layout->count; i++) {
        std140 |= !follows_std430(block->layout->fields[i].layout);
    }
    return std140;
}

/* Gives the index of each field, from the lowest offset to the highest. */
static uint32_t *order_fields(gso_job *job, const gso_layout *layout) {
    uint32_t *order = GSO_NEW(job, uint32_t, layout->count);
    for (uint32_t i = 0; i < layout->count; i++) {
        uint32_t at = i;
        for (; at > 0 && layout->fields[order[at - 1]].offset > layout->fields[i].offset; at--) {
            order[at] = order[at - 1];
        }
        order[at] = i;
    }
    return order;
}

static void pad_to(padded_block *block, uint32_t offset, bool read_only) {
    gso_module *module = block->module;
    while (block->end < offset) {
        uint32_t rows = block->end % GSO_ROW_BYTES ? 0 : (offset - block->end) / GSO_ROW_BYTES;
        SpvId type = gso_number_type(module, GSO_SCALAR_UINT, rows ? 4 : 1);
        if (rows) {
            type = gso_declare(module, SpvOpTypeArray, 0, GSO_WORDS(type, gso_uint(module, rows)));
            GSO_DECORATE(module, type, SpvDecorationArrayStride, GSO_ROW_BYTES);
        }
        uint32_t member = (uint32_t)block->count;
        GSO_DECORATE_MEMBER(module, block->type, member, SpvDecorationOffset, block->end);
        if (read_only) {
            GSO_DECORATE_MEMBER(module, block->type, member, SpvDecorationNonWritable);
        }
        *GSO_APPEND(module->job, block->members, block->count) = type;
        block->end += rows ? rows * GSO_ROW_BYTES : WORD_BYTES;
    }
}

static void renumber_uses(gso_module *module, SpvId variable, const uint32_t *places) {
    GSO_EACH(use, module->code) {
        uint32_t member = 0;
        if (use->op == SpvOpArrayLength && use->operands[0] == variable) {
            use->operands[1] = places[use->operands[1]];
        } else if (use->op == SpvOpAccessChain && use->operands[0] == variable &&
                   gso_constant_value(module, use->operands[1], &member)) {
            use->operands[1] = gso_uint(module, places[member]);
        }
    }
}

static void move_to_end(gso_module *module, SpvId id) {
    const gso_instruction *old = gso_definition(module, id);
    gso_redeclare(module, id, old->type, old->operands, old->count);
}

static void pad_block(gso_module *module, const gso_resource *resource) {
    const gso_layout *layout = resource->layout;
    const gso_instruction *last_decoration = module->decorations.previous;
    const uint32_t *order = order_fields(module->job, layout);
    uint32_t *places = GSO_NEW(module->job, uint32_t, layout->count);
    bool std140 = is_std140(resource);
    bool read_only = resource->class == GSO_CLASS_STORAGE && !resource->storage.written;

    padded_block block = {.module = module, .type = layout->type};
    for (uint32_t i = 0; i < layout->count; i++) {
        gso_field field = layout->fields[order[i]];
        if (gso_align(block.end, alignment_of(field.layout, std140)) < field.offset) {
            pad_to(&block, field.offset, read_only);
        }
        places[order[i]] = (uint32_t)block.count;
        *GSO_APPEND(module->job, block.members, block.count) = field.layout->type;
        block.end = field.offset + extent_of(field.layout, std140);
    }
    for (const gso_instruction *old = last_decoration; old != &module->decorations;
         old = old->previous) {
        if (old->op == SpvOpMemberDecorate && old->operands[0] == block.type) {
            old->operands[1] = places[old->operands[1]];
        }
    }
    renumber_uses(module, resource->variable, places);

    gso_instruction *type = gso_definition(module, block.type);
    type->operands = block.members;
    type->count = (uint32_t)block.count;
    move_to_end(module, block.type);
    move_to_end(module, gso_definition(module, resource->variable)->type);
    move_to_end(module, resource->variable);
}

void gso_pad_blocks(gso_module *module, const gso_unit *unit) {
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *resource = &unit->resources[i];
        if (resource->layout && gso_is_used(module, resource->variable)) {
            pad_block(module, resource);
        }
    }
}
